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
// What a Sky and Water node sets, as src/viewport/sky.ts describes it. Seen from above, haze starts at `hazeTop`.
uniform float skySetting;
uniform float haze;
uniform float hazeTop;
uniform vec3 skyLight;

const float NO_SKY = 0.0;
const float DUSK = 2.0;
const float UNDER_WATER = 3.0;
// Where the sun is going down.
const vec3 SUNSET = vec3(-0.42, 0.0, -0.9075);
const float TAU = 6.2831853;
const vec3 SUNLIGHT = vec3(1.0, 0.9, 0.72) * 1.12;

float fade(float full, float gone, float value) {
  return 1.0 - smoothstep(full, gone, value);
}

vec3 lit(vec3 colour, vec3 normal, float sunlit, float openness) {
  vec3 ambient = mix(vec3(0.2, 0.2, 0.17), vec3(0.3, 0.38, 0.52), normal.y * 0.5 + 0.5);
  float direct = skySetting == DUSK ? 0.25 : 1.0;
  return colour * skyLight * sqrt(ambient * openness + SUNLIGHT * direct * sunlit * max(dot(normal, SUN), 0.0));
}

vec3 duskColour(vec3 direction) {
  float height = max(direction.y, 0.0);
  float sunward = max(dot(direction, SUNSET), 0.0);
  vec3 colour = mix(horizon, zenith, smoothstep(-0.1, 0.85, height));
  colour = mix(colour, vec3(1.0, 0.8, 0.6), pow(sunward, 3.0) * exp(-height * 2.6) * 0.8);
  return mix(colour, vec3(1.0, 0.72, 0.34), pow(sunward, 9.0) * exp(-height * 11.0) * 0.85);
}

// Bright towards the surface and dark below, with shafts that fan out from the sun.
vec3 waterColour(vec3 direction) {
  vec3 colour = mix(horizon, zenith, pow(smoothstep(-0.25, 0.95, direction.y), 1.5));
  colour *= 1.0 - 0.45 * fade(-0.7, 0.05, direction.y);
  float around = atan(direction.x + direction.y * 0.4, direction.z + 1e-6);
  float shafts = sin(around * 23.0) * sin(around * 9.0 + 1.0) + 0.5 * sin(around * 53.0 + 2.0) * sin(around * 14.0);
  return colour + zenith * 0.11 * smoothstep(-0.2, 1.3, shafts) * smoothstep(-0.3, 0.35, direction.y) * fade(0.6, 0.9, direction.y);
}

// The net of light that waves throw on whatever is below them, from 0 to 1.
float caustics(vec2 place) {
  vec2 bent = place + 0.7 * sin(place.yx * 0.83 + time * 0.9) + 0.35 * sin(place.yx * 1.9 - place * 0.6 - time * 1.3);
  float waves = sin(bent.x) + sin(dot(bent, vec2(-0.55, 0.93))) + sin(dot(bent, vec2(-0.47, -0.81)) + 1.0);
  return exp(-abs(waves + 0.6) * 2.6);
}

vec3 skyColour(vec3 direction) {
  if (skySetting == DUSK) return duskColour(direction);
  if (skySetting == UNDER_WATER) return waterColour(direction);
  float height = max(direction.y, 0.0);
  return mix(zenith, horizon, exp(-height * 5.0));
}

// How much of a point's own colour reaches the eye. The way to the world is clear, so zooming out does not lose it.
float clearness(vec3 point) {
  if (skySetting == NO_SKY) return 1.0;
  float outside = length(max(abs(eye - vec3(0.0, worldSize.y * 0.5, 0.0)) - worldSize * 0.5, 0.0));
  return exp(-haze * max(mix(hazeTop - point.y, distance(point, eye) - outside, perspective), 0.0));
}

// A lit colour, as it is seen through the graph's own air or water.
vec3 veiled(vec3 colour, vec3 point) {
  if (skySetting == NO_SKY) return colour;
  if (skySetting == UNDER_WATER) colour *= 0.9 + 0.4 * caustics((point.xz + point.y * 0.4) * 80.0 / extent);
  vec3 behind = perspective > 0.0 ? skyColour(normalize(point - eye)) : horizon;
  return mix(behind, colour, clearness(point) * fade(HORIZON * 0.55, HORIZON * 0.98, length(point.xz) / extent));
}

// With no sky of the graph's own, the air turns things blue with distance, and the far rim of the land melts into the horizon.
vec3 hazed(vec3 colour, vec3 point) {
  if (skySetting != NO_SKY) return veiled(colour, point);
  float beyond = max(distance(point, eye) - length(eye) * 0.7, 0.0) * perspective / extent;
  vec3 air = mix(horizon, zenith, 0.14 + 0.2 * smoothstep(0.0, 0.3, point.y / extent));
  colour = mix(colour, air, 1.0 - exp(-beyond * 0.36));
  return mix(colour, horizon, smoothstep(HORIZON * 0.55, HORIZON * 0.98, length(point.xz) / extent));
}
