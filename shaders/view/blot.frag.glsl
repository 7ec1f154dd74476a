flat in vec4 ink;
// How much flatter than round it is, and how sharp its edge.
flat in vec2 squash;
out vec4 result;

void main() {
  vec2 at = (gl_PointCoord * 2.0 - 1.0) * vec2(1.0, squash.x);
  result = vec4(ink.rgb, 1.0) * ink.a * clamp((1.0 - dot(at, at)) * squash.y, 0.0, 1.0);
}
