uniform float snowline;
in vec3 point;
in vec4 shape;
in vec4 covering;
out vec4 result;

void main() {
  float pixel = length(fwidth(point));
  vec4 broad = noiseAt(TWIST * point.xz / 34.0) - 0.5;
  vec4 middling = (noiseAt(point.xz / 7.0 + broad.xy + point.y * 0.11) - 0.5) * fade(3.0, 14.0, pixel);
  vec4 fine = (noiseAt(TWIST * point.xz / 1.5 + point.y * 0.45) - 0.5) * fade(0.6, 3.0, pixel);
  vec3 normal = normalize(shape.xyz);
  float outside = length(max(abs(point.xz) - worldSize.xz * 0.5, 0.0));
  float altitude = point.y / (snowline + outside * 0.11);
  float steepness = 1.0 - normal.y;

  vec3 colour = mix(vec3(0.38, 0.54, 0.26), vec3(0.58, 0.65, 0.31), clamp(0.45 + broad.x * 0.9 + middling.x * 0.35, 0.0, 1.0));
  colour = mix(colour, vec3(0.6, 0.58, 0.38), smoothstep(0.25, 0.8, altitude + middling.y * 0.2) * 0.7);
  colour *= 1.0 + fine.x * 0.07;
  colour = mix(colour, vec3(0.25, 0.38, 0.2) * (1.0 + fine.y * 0.25), smoothstep(0.1, 0.9, covering.y + middling.z * 0.3) * 0.85);

  float rock = smoothstep(0.2, 0.3, steepness + max(altitude - 0.45, 0.0) * 0.3 + middling.z * 0.1 + fine.z * 0.05);
  colour = mix(colour, mix(vec3(0.46, 0.44, 0.43), vec3(0.64, 0.59, 0.53), 0.5 + middling.w * 0.7 + fine.w * 0.4), rock);
  float snow = smoothstep(0.97, 1.03, altitude + middling.x * 0.22 + fine.x * 0.08 - steepness * 0.3 - shape.w * 0.1 + 0.12);
  colour = mix(colour, vec3(0.95, 0.96, 0.99), snow);

  float sand = smoothstep(0.08, 0.3, covering.w * (1.0 + middling.y * 1.4 + broad.z));
  colour = mix(colour, vec3(0.8, 0.74, 0.57) * (1.0 + fine.y * 0.08 - smoothstep(0.35, 0.6, covering.w) * 0.16), sand * (1.0 - rock));
  float road = smoothstep(0.3, 0.7, covering.z);
  colour = mix(colour, vec3(0.68, 0.62, 0.52) * (0.86 + 0.14 * covering.z + fine.z * 0.08), road);

  vec2 bump = (middling.xy * 0.7 + fine.zw * 0.5) * mix(0.1, 0.75, rock * (1.0 - snow * 0.6)) * (1.0 - road);
  vec3 bumpy = normalize(normal + vec3(bump.x, 0.0, bump.y));
  float openness = clamp(1.0 + shape.w * 0.45, 0.55, 1.15);
  result = vec4(hazed(lit(colour, bumpy, sunlightAt(point, normal), openness), point), 1.0);
}
