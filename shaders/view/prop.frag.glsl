in vec3 point;
in vec3 outwards;
in vec3 albedo;
out vec4 result;

void main() {
  vec3 normal = facetNormal(point, eye - point);
  vec3 rounded = outwards / max(length(outwards), 1e-6);
  if (dot(rounded, normal) > 0.9) normal = rounded;
  result = vec4(hazed(lit(albedo, normal, sunlightAt(point, normal), 1.25), point), 1.0);
}
