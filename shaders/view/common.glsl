// What every shader of the viewport shares. Colours come in and go out as sRGB, and are lit as their squares.
uniform mat4 viewProjection;
uniform vec3 eye;
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 worldSize;
uniform float extent;
uniform float time;
// 0 for the camera that looks straight down, and 1 for the others.
uniform float perspective;

const float TAU = 6.2831853;
const vec3 SUNLIGHT = vec3(1.0, 0.9, 0.72) * 1.12;

float fade(float full, float gone, float value) {
  return 1.0 - smoothstep(full, gone, value);
}

vec3 lit(vec3 colour, vec3 normal, float sunlit, float openness) {
  vec3 ambient = mix(vec3(0.2, 0.2, 0.17), vec3(0.3, 0.38, 0.52), normal.y * 0.5 + 0.5);
  return colour * sqrt(ambient * openness + SUNLIGHT * sunlit * max(dot(normal, SUN), 0.0));
}

vec3 skyColour(vec3 direction) {
  float height = max(direction.y, 0.0);
  return mix(zenith, horizon, exp(-height * 5.0));
}

// The air turns things blue with distance, and the far rim of the land melts into the horizon.
vec3 hazed(vec3 colour, vec3 point) {
  float beyond = max(distance(point, eye) - length(eye) * 0.7, 0.0) * perspective / extent;
  vec3 air = mix(horizon, zenith, 0.14 + 0.2 * smoothstep(0.0, 0.3, point.y / extent));
  colour = mix(colour, air, 1.0 - exp(-beyond * 0.36));
  return mix(colour, horizon, smoothstep(HORIZON * 0.55, HORIZON * 0.98, length(point.xz) / extent));
}
