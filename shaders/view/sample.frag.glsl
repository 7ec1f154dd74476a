in vec4 value;
out vec4 result;

void main() {
  result = value;
  // The first column ends in the id, which interpolation may have blurred.
  if (gl_FragCoord.x < 1.0) result.w = round(value.w);
}
