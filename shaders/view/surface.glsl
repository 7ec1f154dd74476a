uniform sampler2D heights;

// The height of the land, or of the water on it.
float surfaceAt(vec2 point) {
  float side = float(textureSize(heights, 0).x);
  vec2 lanes = textureLod(heights, ((point / worldSize.xz + 0.5) * (side - 1.0) + 0.5) / side, 0.0).xy;
  return lanes.x + lanes.y;
}
