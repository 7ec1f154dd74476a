in vec3 local;
in vec3 centre;
in vec3 albedo;
// Below 1 for a ghost, which is seen through.
uniform float presence;
out vec4 result;

void main() {
  vec3 normal = facetNormal(local, eye - centre);
  // Even black feathers have a sheen, and some sun shines through thin wings and fins.
  vec3 colour = lit(mix(albedo, vec3(1.0), 0.1 * max(dot(normal, SUN), 0.0)), normal, 0.8, 1.45 + max(-dot(normal, SUN), 0.0) * 0.8);
  // A ghost glows, so that its shaded side does not look solid.
  if (presence < 1.0) colour = mix(colour, albedo, 0.6);
  result = vec4(veiled(colour, centre + local), 1.0) * presence;
}
