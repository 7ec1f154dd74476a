// The floor of a world with no terrain: a ruled plate that fades into its surroundings.
uniform vec3 floorColour;
uniform vec3 lineColour;
in vec3 point;
out vec4 result;

float ruled(float spacing, vec2 pixel) {
  vec2 gap = abs(fract(point.xz / spacing + 0.5) - 0.5) * spacing / pixel;
  vec2 line = clamp(1.2 - gap, 0.0, 1.0) * smoothstep(3.0, 14.0, spacing / pixel);
  return max(line.x, line.y);
}

void main() {
  vec2 pixel = fwidth(point.xz);
  vec2 outside = abs(point.xz) - worldSize.xz * 0.5;
  vec2 within = clamp(0.5 - outside / pixel, 0.0, 1.0);
  float plate = within.x * within.y;
  float glow = exp(-length(max(outside, 0.0)) / extent * 2.2);
  float spacing = pow(10.0, floor(log(extent * 0.4) / log(10.0)));
  float lines = max(ruled(spacing, pixel) * 0.2, ruled(spacing / 5.0, pixel) * 0.07);
  vec3 colour = mix(horizon, floorColour, mix(glow * 0.3, 1.0, plate));
  colour = mix(colour, lineColour, lines * mix(glow * 0.55, 1.0, plate));
  result = vec4(colour * mix(vec3(0.8, 0.82, 0.87), vec3(1.0), sunlightAt(point, vec3(0.0, 1.0, 0.0))), 1.0);
}
