uniform float landBase;
uniform float snowline;
// Far below everything where there is no sea.
uniform float seaLevel;
in vec3 point;
in vec4 shape;
in vec4 covering;
out vec4 result;

// Rock breaks into leaning slabs. Each has four random values of its own.
vec4 slabAt(vec3 place) {
  vec2 across = TWIST * place.xz + place.y * vec2(0.3, -0.2);
  float bed = floor(place.y + place.x * 0.35 - place.z * 0.2);
  return noiseAt(floor(across + bed * 0.37) + bed * vec2(17.0, 29.0)) - 0.5;
}

void main() {
  float pixel = length(fwidth(point));
  vec4 broad = noiseAt(TWIST * point.xz / 34.0) - 0.5;
  vec4 middling = (noiseAt(point.xz / 7.0 + broad.xy + point.y * 0.11) - 0.5) * fade(3.0, 14.0, pixel);
  vec4 fine = (noiseAt(TWIST * point.xz / 1.5 + point.y * 0.45) - 0.5) * fade(0.6, 3.0, pixel);
  vec3 normal = normalize(vec3(shape.x, 1.0, shape.y));
  float outside = length(max(abs(point.xz) - worldSize.xz * 0.5, 0.0));
  float altitude = (point.y - landBase) / (snowline - landBase + outside * 0.11);
  float steepness = 1.0 - normal.y;
  float crest = shape.z;

  vec3 colour = mix(vec3(0.36, 0.54, 0.25), vec3(0.58, 0.66, 0.3), clamp(0.45 + broad.x * 0.9 + middling.x * 0.35 + crest * 0.3, 0.0, 1.0));
  colour = mix(colour, vec3(0.6, 0.58, 0.38), smoothstep(0.25, 0.8, altitude + middling.y * 0.2) * 0.7);
  colour *= 1.0 + fine.x * 0.07;
  colour = mix(colour, vec3(0.25, 0.38, 0.2) * (1.0 + fine.y * 0.25), smoothstep(0.1, 0.9, covering.y * (1.0 + middling.z * 1.2 + fine.z * 0.5)) * 0.85);

  float bank = smoothstep(0.1, 0.34, covering.w * (1.0 + middling.y * 1.4 + broad.z));
  bank = max(bank, smoothstep(0.0, 0.2, covering.x));
  float beach = fade(1.0, 1.7, point.y - seaLevel + middling.y * 0.9 + fine.x * 0.3);
  vec3 sand = mix(vec3(0.72, 0.68, 0.56), vec3(0.93, 0.86, 0.67), beach);
  float damp = smoothstep(0.35, 0.6, covering.w);
  colour = mix(colour, sand * (1.0 + fine.y * 0.08 - damp * 0.14), max(bank, beach));

  // Grass holds on to steeper ground lower down. Crests are bare, and scree and snow gather in the gullies between them.
  vec4 slab = vec4(0.0);
  if (steepness + altitude * 0.34 > 0.3) {
    slab = slabAt(point / vec3(6.0, 9.0, 6.0) + middling.xyz * 0.5) * fade(1.5, 5.0, pixel);
    slab += slabAt(point / vec3(1.7, 2.2, 1.7) + middling.wzy * 0.9 + fine.xyz * 0.15) * 0.55 * fade(0.3, 1.2, pixel);
  }
  float rock = smoothstep(0.24, 0.28, slab.z * 0.05 + steepness + (altitude - 0.55) * 0.34 + crest * 0.04 + middling.z * 0.1 + fine.z * 0.06);
  float strata = (noiseAt(vec2(point.y * 0.5 + broad.w * 4.0, point.x * 0.02)).x - 0.5) * fade(1.0, 4.0, pixel);
  vec3 stone = mix(vec3(0.4, 0.39, 0.4), vec3(0.64, 0.58, 0.52), 0.5 + middling.w * 0.4 + fine.w * 0.25 + slab.w * 0.3 + strata * 0.35);
  colour = mix(colour, mix(stone, vec3(0.66, 0.64, 0.6), smoothstep(0.1, 0.7, -crest) * 0.5), rock);
  float snow = smoothstep(0.98, 1.02, altitude + middling.x * 0.2 + fine.x * 0.1 + slab.z * 0.12 - steepness * 0.32 - crest * 0.2 + 0.24);
  snow *= fade(0.2, 0.6, covering.y * step(outside, 0.0));
  colour = mix(colour, vec3(0.95, 0.96, 0.99), snow);

  float road = smoothstep(0.35, 0.65, covering.z);
  float verge = smoothstep(0.2, 0.4, covering.z) * (1.0 - road);
  colour = mix(colour * (1.0 - verge * 0.15), vec3(0.72, 0.66, 0.56) * (0.82 + 0.18 * covering.z + fine.z * 0.08), road);

  vec2 bump = mix(middling.xy * 0.06 + fine.zw * 0.055, middling.xy * 0.3 + fine.zw * 0.15 + slab.xy * 0.6, rock * (1.0 - snow * 0.6)) * (1.0 - road);
  vec3 bumpy = normalize(normal + vec3(bump.x, 0.0, bump.y));
  float openness = clamp(1.0 + crest * 0.35 + shape.w * 0.25, 0.5, 1.2);
  result = vec4(hazed(lit(colour, bumpy, sunlightAt(point, normal), openness), point), 1.0);
}
