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

// Under a sky it is open ground: grass, or rippled sand.
vec3 openGround(vec2 pixel) {
  vec2 place = point.xz * 70.0 / extent;
  vec4 broad = noiseAt(TWIST * place / 9.0) - 0.5;
  float sharpness = fade(0.15, 0.6, length(pixel) * 70.0 / extent);
  float ripples = sin(place.y * 4.0 + place.x * 1.5 + broad.y * 14.0) * float(skySetting == UNDER_WATER);
  vec3 colour = floorColour * (0.9 + broad.x * 0.2 + (ripples * 0.04 + (noiseAt(place * 2.0).x - 0.5) * 0.06) * sharpness);
  vec3 up = vec3(0.0, 1.0, 0.0);
  return veiled(lit(colour, up, sunlightAt(point, up), 1.0), point);
}

void main() {
  vec2 pixel = fwidth(point.xz);
  if (skySetting != NO_SKY) {
    result = vec4(openGround(pixel), 1.0);
    return;
  }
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
