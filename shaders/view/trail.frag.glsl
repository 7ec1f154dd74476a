in vec4 ink;
in vec4 stretch;
in float side;
out vec4 result;

void main() {
  vec2 at = (gl_PointCoord - 0.5) * side;
  vec2 gap = abs(vec2(dot(at, stretch.xy), at.x * stretch.y - at.y * stretch.x));
  vec2 inside = clamp(stretch.zw + 0.5 - gap, vec2(0.0), min(stretch.zw * 2.0, 1.0));
  result = vec4(ink.rgb, 1.0) * ink.a * inside.x * inside.y;
}
