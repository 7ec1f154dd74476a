in vec4 paint;
out vec3 local;
out vec3 centre;
out vec3 bent;
out vec3 albedo;

void main() {
  centre = agentCentre();
  vec4 clip = viewProjection * vec4(centre, 1.0);
  gl_Position = CULLED;
  if (!isMesh(clip)) return;
  mat2x3 vertex = posed();
  local = vertex[0];
  bent = vertex[1];
  albedo = mix(agentColour(clip, 0.45), paint.rgb, paint.a);
  gl_Position = viewProjection * vec4(agentPlace() + local * agentSize(), 1.0);
}
