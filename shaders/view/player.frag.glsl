uniform vec3 colour;
in vec2 local;
out vec4 result;

void main() {
  float spread = length(local);
  float pixel = fwidth(spread);
  float ring = clamp(1.5 - abs(spread - 1.0) / pixel, 0.0, 1.0) * 0.75;
  float bubble = step(spread, 1.0) * (0.04 + 0.18 * pow(spread, 6.0));
  float core = clamp((0.07 - spread) / pixel + 0.5, 0.0, 1.0) + exp(-spread * 9.0) * 0.5;
  result = vec4(colour, 1.0) * min(max(ring, bubble + core), 1.0);
}
