// 1 for a body that glides when it need not climb, and for one whose stride stops with it.
uniform vec2 gait;
// The length in canvas pixels from which a body is a mesh and no longer a sprite.
uniform float meshPixels;

// Its axes: ahead, up and to its right.
mat3 agentAxes() {
  vec3 facing = vec3(pose.x, 0.0, pose.y);
  vec3 right = vec3(-pose.y, 0.0, pose.x);
  vec3 ahead = normalize(facing * (length(motion.xz) + size * 0.5) + vec3(0.0, motion.y * (1.0 - gait.y), 0.0));
  vec3 up = cross(right, ahead);
  return mat3(ahead, up * cos(pose.z) + right * sin(pose.z), right * cos(pose.z) - up * sin(pose.z));
}

float effort() {
  float speed = length(motion.xyz);
  float urge = sin(time * 0.9 + mod(place.w, 997.0) * 2.4) + motion.y / (speed + 1e-3) * 4.0;
  return mix(1.0, mix(0.12, 1.0, smoothstep(-0.7, -0.1, urge)), gait.x) * mix(1.0 - stillness(), min(speed / size * 3.0, 1.0), gait.y);
}

// How far a joint is through its swing, from -1 to 1.
float beat(float delay, float strength) {
  return sin(motion.w * TAU - delay) * strength;
}
