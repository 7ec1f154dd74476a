in vec3 position;
in vec4 paint;
// Where a full beat takes the vertex, and how late in radians.
in vec4 swing;
// Where it goes at both ends of a beat, so that a wing turns rather than stretches.
in vec3 fold;
// Where it is when the body stands at rest.
in vec3 perched;
out vec3 local;
out vec3 centre;
out vec3 albedo;

void main() {
  centre = agentCentre();
  vec4 clip = viewProjection * vec4(centre, 1.0);
  float phase = beat(swing.w, effort());
  vec3 held = mix(position, perched + vec3(0.0, perch.y, 0.0), stillness() * perch.x);
  local = agentAxes() * (held + swing.xyz * phase + fold * phase * phase);
  albedo = mix(agentColour(clip, 0.45), paint.rgb, paint.a);
  bool isMesh = place.w >= 0.0 && size * pixelScale >= meshPixels * clip.w;
  gl_Position = isMesh ? viewProjection * vec4(centre + local * agentSize(), 1.0) : CULLED;
}
