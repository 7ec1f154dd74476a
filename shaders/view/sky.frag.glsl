uniform mat3 screenToDirection;
uniform float cloudiness;
in vec2 screen;
out vec4 result;

float cloudAt(vec2 point) {
  return noiseAt(point).x * 0.52 + noiseAt(TWIST * point * 2.1).y * 0.27 + noiseAt(point * 4.7).z * 0.14 +
    noiseAt(TWIST * point * 10.3).w * 0.07;
}

vec3 withClouds(vec3 colour, vec3 direction) {
  // Thick haze hides them.
  float above = smoothstep(0.01, 0.12, direction.y) * cloudiness * exp(-haze * extent * 0.3);
  vec2 overhead = direction.xz / (max(direction.y, 0.0) + 0.16) * 1.5 + vec2(17.0, 3.0);
  if (skySetting == DUSK) {
    // Long thin clouds, lit from below.
    float density = cloudAt(overhead * vec2(0.55, 1.7));
    vec3 glow = mix(vec3(1.0, 0.72, 0.56), vec3(0.86, 0.6, 0.62), smoothstep(0.1, 0.6, direction.y));
    vec3 cloud = mix(glow, mix(horizon, zenith, 0.5), smoothstep(0.58, 0.85, density));
    float fromSun = distance(direction, SUNSET + vec3(0.0, 0.105, 0.0));
    float sun = max(fade(0.016, 0.021, fromSun), 0.5 * exp(-fromSun * 22.0));
    return mix(mix(colour, vec3(1.0, 0.96, 0.8), sun), cloud, smoothstep(0.46, 0.68, density) * above * 0.7);
  }
  colour += vec3(1.0, 0.85, 0.55) * above * pow(max(dot(direction, SUN), 0.0), 10.0) * 0.3;
  float density = cloudAt(overhead);
  vec3 cloud = mix(vec3(1.0, 0.99, 0.96), vec3(0.8, 0.84, 0.91), smoothstep(0.6, 0.85, density));
  return mix(colour, cloud, smoothstep(0.5, 0.68, density) * above * 0.9);
}

// The waves, seen from below.
vec3 withSurface(vec3 colour, vec3 direction) {
  vec2 overhead = direction.xz / max(direction.y, 0.05);
  return colour + zenith * 0.3 * caustics(overhead * 9.0) * smoothstep(0.12, 0.6, direction.y);
}

void main() {
  vec3 direction = normalize(screenToDirection * vec3(screen, 1.0));
  vec3 colour = skyColour(direction);
  colour = skySetting == UNDER_WATER ? withSurface(colour, direction) : withClouds(colour, direction);
  // A little grain keeps the gradient from banding.
  result = vec4(colour + (noiseAt(floor(gl_FragCoord.xy)).x - 0.5) / 160.0, 1.0);
}
