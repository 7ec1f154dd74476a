in vec4 tint;
in vec4 place;
out vec4 result;

void main() {
  float away = length(vec2(place.x - clamp(place.x, 0.0, place.z), place.y));
  result = vec4(tint.rgb, 1.0) * tint.a * clamp(place.w + 0.5 - away, 0.0, 1.0);
}
