// The land and the sky as seen in a mirror at one level. Water at other levels shows only the sky's gradient.
uniform sampler2D mirror;
uniform float mirrorLevel;
uniform vec2 canvasSize;
in vec3 point;
in vec4 covering;
in vec2 fall;
out vec4 result;

// Noise that drifts at a velocity. Two copies take turns, so that neither is ever stretched far.
vec4 drifting(vec2 place, vec2 velocity) {
  float phase = fract(time * 0.5);
  vec4 first = noiseAt(place - velocity * phase * 2.0);
  vec4 second = noiseAt(place - velocity * fract(phase + 0.5) * 2.0 + 37.0);
  return mix(first, second, abs(phase * 2.0 - 1.0)) - 0.5;
}

void main() {
  float depth = covering.x;
  vec3 toEye = normalize(eye - point);
  float calm = fade(0.2, 2.5, length(fwidth(point.xz)));
  vec4 swell = noiseAt(point.xz * vec2(0.2, 0.45) + time * vec2(0.12, 0.3)) - 0.5;
  vec4 chop = noiseAt(TWIST * point.xz * 1.1 - time * vec2(0.5, 0.25) + swell.zw) - 0.5;
  vec2 tilt = swell.xy * 0.09 + chop.xy * 0.1 * calm;
  // Water runs as fast as the root of its slope, and breaks white where that is steep.
  float slope = length(fall);
  float rapids = 0.0;
  if (slope > 0.0005) {
    vec4 eddies = drifting(point.xz * 1.3, fall / slope * min(0.8 + sqrt(slope) * 6.0, 4.0));
    float running = smoothstep(0.0005, 0.0015, slope);
    tilt = mix(tilt, eddies.xy * (0.22 + min(slope, 0.3)) * calm, running);
    rapids = smoothstep(0.1, 0.6, min(sqrt(slope), 0.75) * 0.75 - 0.1 + eddies.z * 0.6) * running * 0.85;
  }
  vec3 normal = normalize(vec3(tilt.x, 1.0, tilt.y));
  vec3 bounced = reflect(-toEye, normal);

  vec3 mirrored = textureLod(mirror, gl_FragCoord.xy / canvasSize + tilt * vec2(0.08, 0.16), 0.0).rgb;
  vec3 reflection = mix(skyColour(bounced), mirrored, fade(0.25, 0.9, abs(point.y - mirrorLevel)));
  float grazing = 1.0 - max(dot(normal, toEye), 0.0);
  float murk = 1.0 - exp(-max(depth, 0.0) * 0.45);
  vec3 colour = mix(vec3(0.25, 0.74, 0.72), vec3(0.06, 0.32, 0.5), murk) * (1.0 + (tilt.x + tilt.y) * 0.5);
  float sheen = 0.16 + 0.84 * grazing * grazing * grazing;
  colour = mix(colour, reflection, sheen);
  colour += vec3(1.0, 0.95, 0.8) * pow(max(dot(bounced, SUN), 0.0), 180.0) * 0.8;

  float lapping = 0.13 + 0.06 * sin(time * 1.3 + swell.z * 7.0);
  float foam = fade(lapping * 0.3, lapping, depth) * (0.5 + chop.z * 0.6);
  foam = max(foam, rapids);
  float opacity = smoothstep(0.005, 0.06, depth) * min(0.35 + murk * 0.65 + sheen * 0.4 + foam * 0.5, 0.97);
  result = vec4(hazed(mix(colour, vec3(0.95), foam), point), 1.0) * opacity;
}
