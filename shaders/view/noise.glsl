uniform sampler2D noise;

// Four smooth random values, which change over about one unit.
vec4 noiseAt(vec2 point) {
  vec2 part = fract(point);
  return textureLod(noise, (floor(point) + part * part * (3.0 - 2.0 * part) + 0.5) / 128.0, 0.0);
}

const mat2 TWIST = mat2(0.8, 0.6, -0.6, 0.8);
