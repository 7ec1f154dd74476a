in vec4 ink;
// Below 1 for a ghost, which is seen through.
uniform float presence;
out vec4 result;

void main() {
  vec2 at = gl_PointCoord * 2.0 - 1.0;
  result = vec4(ink.rgb, 1.0) * ink.a * presence * clamp((1.0 - dot(at, at)) * 3.0, 0.0, 1.0);
}
