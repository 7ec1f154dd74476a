// A colour, and how much of it covers the mesh's own.
uniform vec4 tint;
in vec3 point;
in vec3 outwards;
out vec4 result;

void main() {
  vec3 facet = facetNormal(point, eye - point);
  vec4 paint = paintOrDiscard();
  // Both sides of a triangle are drawn, so its normal is turned to the one that is seen.
  vec3 normal = length(outwards) < 0.1 ? facet : normalize(dot(outwards, facet) < 0.0 ? -outwards : outwards);
  // Walls in the shade differ a little by the way that they face, or a room would be one flat colour.
  float openness = 1.25 + 0.3 * dot(normal, vec3(0.45, 0.0, 0.9));
  vec3 colour = lit(mix(paint.rgb, tint.rgb, tint.a), normal, sunlightAt(point, facet), openness);
  result = vec4(hazed(colour, point), 1.0) * (opacities.y < 1.0 ? paint.a : 1.0);
}
