uniform sampler2D picture;
uniform float alphaCutoff;
// 1 for a part that is shaded smoothly, and 0 for one in facets.
uniform float smoothness;
in vec3 local;
in vec3 centre;
in vec3 bent;
in vec3 albedo;
in vec2 onPicture;
out vec4 result;

void main() {
  vec4 texel = texture(picture, onPicture);
  vec3 normal = facetNormal(local, eye - centre);
  if (texel.a < alphaCutoff) discard;
  if (smoothness > 0.0 && dot(bent, bent) > 0.01) normal = normalize(dot(bent, normal) < 0.0 ? -bent : bent);
  // Lit as the built-in bodies are.
  vec3 colour = mix(albedo * texel.rgb, vec3(1.0), 0.1 * max(dot(normal, SUN), 0.0));
  result = vec4(veiled(lit(colour, normal, 0.8, 1.45 + max(-dot(normal, SUN), 0.0) * 0.8), centre), 1.0);
}
