uniform mat3 screenToDirection;
uniform float cloudiness;
in vec2 screen;
out vec4 result;

float cloudAt(vec2 point) {
  return noiseAt(point).x * 0.52 + noiseAt(TWIST * point * 2.1).y * 0.27 + noiseAt(point * 4.7).z * 0.14 +
    noiseAt(TWIST * point * 10.3).w * 0.07;
}

void main() {
  vec3 direction = normalize(screenToDirection * vec3(screen, 1.0));
  vec3 colour = skyColour(direction);
  float above = smoothstep(0.01, 0.12, direction.y) * cloudiness;
  colour += vec3(1.0, 0.85, 0.55) * above * pow(max(dot(direction, SUN), 0.0), 10.0) * 0.3;
  float density = cloudAt(direction.xz / (max(direction.y, 0.0) + 0.16) * 1.5 + vec2(17.0, 3.0));
  vec3 cloud = mix(vec3(1.0, 0.99, 0.96), vec3(0.8, 0.84, 0.91), smoothstep(0.6, 0.85, density));
  colour = mix(colour, cloud, smoothstep(0.5, 0.68, density) * above * 0.9);
  // A little grain keeps the gradient from banding.
  result = vec4(colour + (noiseAt(floor(gl_FragCoord.xy)).x - 0.5) / 160.0, 1.0);
}
