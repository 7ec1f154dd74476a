uniform sampler2D sunDepth;
uniform mat4 sunProjection;

// How much of the sun reaches a point: nine samples of the shadow map, weighted so that edges slide smoothly.
float sunlightAt(vec3 point, vec3 normal) {
  float side = float(textureSize(sunDepth, 0).x);
  vec3 seen = (sunProjection * vec4(point + normal * extent * 4.0 / side, 1.0)).xyz * 0.5 + 0.5;
  vec2 texel = clamp(seen.xy * side, 1.5, side - 1.5);
  vec2 part = fract(texel);
  vec3 across = vec3(1.0 - part.x, 1.0, part.x);
  vec3 down = vec3(1.0 - part.y, 1.0, part.y);
  float sum = 0.0;
  for (int row = 0; row < 3; row++) {
    ivec2 middle = ivec2(texel) + ivec2(0, row - 1);
    vec3 depths = vec3(
      texelFetch(sunDepth, middle - ivec2(1, 0), 0).x,
      texelFetch(sunDepth, middle, 0).x,
      texelFetch(sunDepth, middle + ivec2(1, 0), 0).x
    );
    sum += dot(step(min(seen.z - 0.0006, 1.0), depths), across) * down[row];
  }
  return mix(sum / 4.0, 1.0, smoothstep(0.44, 0.5, max(abs(seen.x - 0.5), abs(seen.y - 0.5))));
}
