uniform sampler2D picture;
// This pass draws from the first opacity up to the second.
uniform vec2 opacities;
in vec2 spot;
in vec4 albedo;

vec4 paintOrDiscard() {
  vec4 paint = albedo * texture(picture, spot);
  if (paint.a < opacities.x || paint.a >= opacities.y) discard;
  return paint;
}
