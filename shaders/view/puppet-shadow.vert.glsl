// The pose, laid along the sun's rays on the ground or on whatever the agent walks on.
uniform float isGrounded;
out float opacity;

void main() {
  vec3 centre = agentCentre();
  gl_Position = CULLED;
  if (!isMesh(viewProjection * vec4(centre, 1.0))) return;
  vec3 origin = agentPlace();
  vec3 offset = posed()[0] * agentSize();
  float aboveLand = origin.y - surfaceAt(origin.xz);
  float altitude = aboveLand * (1.0 - isGrounded);
  // Further up it keeps as near its agent as a blot does.
  float near = min(max(altitude, 0.0), agentSize());
  vec2 below = origin.xz + offset.xz - SUN.xz * (max(offset.y + near, 0.0) / SUN.y + max(altitude - near, 0.0) * 0.5);
  bool isOnFloor = isGrounded > 0.0 && abs(aboveLand) > agentSize() * 0.15;
  vec3 point = vec3(below.x, isOnFloor ? origin.y : surfaceAt(below), below.y);
  // It is brought forward out of the ground, which its flat triangles do not quite follow.
  vec3 toEye = normalize(mix(vec3(0.0, 1.0, 0.0), eye - point, perspective));
  opacity = 0.9 * clearness(point) / (1.0 + max(altitude / size - 0.5, 0.0) * 0.3);
  if (altitude > -size * 0.3) gl_Position = viewProjection * vec4(point + toEye * agentSize() * 0.25, 1.0);
}
