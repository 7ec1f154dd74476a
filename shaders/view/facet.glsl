// The normal of the flat face under this pixel, on the side that is seen.
vec3 facetNormal(vec3 point, vec3 toEye) {
  vec3 normal = normalize(cross(normalize(dFdx(point)), normalize(dFdy(point))));
  return dot(normal, toEye) < 0.0 ? -normal : normal;
}
