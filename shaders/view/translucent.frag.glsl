in vec4 tint;
out vec4 result;

void main() {
  result = vec4(tint.rgb, 1.0) * tint.a;
}
