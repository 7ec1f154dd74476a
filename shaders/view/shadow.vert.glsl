// A soft blot on the ground, which spreads and fades as its agent climbs.
// The length in canvas pixels from which an agent casts the shadow of its pose instead.
uniform float posedPixels;
// Fainter blots than this are not worth their pixels.
uniform float faintestShadow;
out float opacity;
out float squash;

void main() {
  vec3 centre = agentCentre();
  float altitude = centre.y - surfaceAt(centre.xz);
  vec2 below = centre.xz - SUN.xz * max(altitude, 0.0) * 0.5;
  vec3 point = vec3(below.x, surfaceAt(below), below.y);
  float radius = agentSize() * reach * mix(0.6, 0.33, stillness() * perch.x) + altitude * 0.015;
  vec3 toEye = normalize(mix(vec3(0.0, 1.0, 0.0), eye - point, perspective));
  // The blot is flat on the screen, so it is brought forward out of the ground.
  vec4 clip = viewProjection * vec4(point + toEye * radius * 1.2, 1.0);
  float pixels = 2.0 * radius * pixelScale / clip.w;
  opacity = 0.85 / (1.0 + max(altitude / size - 0.5, 0.0) * 0.3) * min(pixels / 3.0, 1.0) * clearness(point);
  opacity *= smoothstep(faintestShadow, faintestShadow * 1.4, opacity);
  squash = 1.0 / max(toEye.y, 0.25);
  gl_PointSize = clamp(pixels, 2.0, 160.0);
  bool isPosed = size * pixelScale >= posedPixels * (viewProjection * vec4(centre, 1.0)).w;
  gl_Position = place.w >= 0.0 && !isPosed && opacity > 0.0 && altitude > -size * 0.3 ? clip : CULLED;
}
