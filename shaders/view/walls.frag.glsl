// A building's walls, with a row of windows on each storey and a door in the middle.
in vec3 point;
in vec3 albedo;
in vec3 own;
in vec3 size;
out vec4 result;

const vec2 BAY = vec2(2.1, 2.9);

// How much of a pixel lies within a box round the origin.
float within(vec2 place, vec2 reach, vec2 pixel) {
  vec2 cover = clamp((reach - abs(place)) / pixel + 0.5, 0.0, 1.0);
  return cover.x * cover.y;
}

void main() {
  vec3 normal = facetNormal(point, eye - point);
  bool isEnd = abs(own.x) > abs(own.z);
  // The size is interpolated, so without the thousandth a wall of exactly whole bays would flicker between two counts.
  vec2 bays = max(floor(vec2((isEnd ? size.z : size.x) * 2.0, size.y) / BAY + vec2(0.001, 0.501)), 1.0);
  vec2 along = vec2((isEnd ? own.z : own.x) * 0.5 + 0.5, own.y) * bays;
  vec2 pixel = max(vec2(length(fwidth(point.xz)), fwidth(point.y)) / BAY, 1e-4);
  vec2 inBay = fract(along) - 0.5;
  bool isDoor = !isEnd && floor(along) == vec2(floor(bays.x / 2.0), 0.0);
  vec2 reach = isDoor ? vec2(0.22, 0.36) : vec2(0.18, 0.2);
  inBay.y += isDoor ? 0.14 : -0.03;

  // Windows smaller than a pixel fade to their mean, so that far walls do not sparkle.
  float sharpness = fade(0.25, 0.6, max(pixel.x, pixel.y));
  float opening = mix(0.14, within(inBay, reach, pixel), sharpness);
  vec3 colour = mix(albedo, vec3(0.97, 0.95, 0.9), within(inBay, reach + 0.045, pixel) * sharpness * 0.7);
  colour = mix(colour, isDoor ? vec3(0.36, 0.24, 0.18) : vec3(0.2, 0.27, 0.35), opening);
  float openness = mix(1.25, 1.75, smoothstep(0.0, 5.0, own.y * size.y));
  colour = lit(colour, normal, sunlightAt(point, normal), openness);
  if (skySetting == DUSK && !isDoor) {
    // Lamps are on in one room in four.
    float room = dot(floor(along), vec2(0.37, 0.61)) + dot(floor(size * 4.0 + 0.37), vec3(0.13, 0.29, 0.47));
    colour = mix(colour, vec3(1.0, 0.8, 0.42), opening * step(0.75, fract(sin(room * 12.9) * 43.7)));
  }
  result = vec4(hazed(colour, point), 1.0);
}
