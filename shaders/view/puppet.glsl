// An agent's clip, its phase, its share of the blend and its rate; and the clip that it is leaving, with its phase.
in vec4 playing;
in vec4 fading;
// The vertex whose place this one takes at this level of detail.
in float standIn;
in vec2 uv;
// As src/viewport/puppets/pose-table.ts lays it out.
uniform sampler2D poses;
uniform float vertices;
out vec2 onPicture;

vec4 poseTexel(int index) {
  return texelFetch(poses, ivec2(index & 2047, index >> 11), 0);
}

// A vertex's place and its normal in one frame.
mat2x3 poseIn(int frameStart) {
  vec4 texel = poseTexel(frameStart + int(standIn));
  return mat2x3(texel.xyz, vec3(ivec3(int(texel.w)) >> ivec3(0, 8, 16) & 255) / 127.0 - 1.0);
}

mat2x3 poseAt(float clip, float phase) {
  vec2 frames = poseTexel(clamp(int(clip), 0, 63)).xy;
  float along = clamp(phase, 0.0, 1.0) * frames.y;
  float before = min(floor(along), frames.y);
  float share = along - before;
  int start = int(frames.x) + int(before) * int(vertices);
  return poseIn(start) * (1.0 - share) + poseIn(before < frames.y ? start + int(vertices) : start) * share;
}

// The vertex's offset from the agent's place in body lengths, and its normal, along the world's axes.
mat2x3 posed() {
  float phase = playing.y - playing.w * lag;
  mat2x3 own = poseAt(playing.x, phase == 1.0 ? 1.0 : fract(phase));
  if (playing.z < 1.0) own = own * playing.z + poseAt(fading.x, fading.y) * (1.0 - playing.z);
  mat3 axes = agentAxes();
  onPicture = uv;
  return mat3(-axes[2], axes[1], axes[0]) * own;
}

vec3 agentPlace() {
  return place.xyz - motion.xyz * lag;
}

bool isMesh(vec4 clip) {
  return place.w >= 0.0 && size * pixelScale >= meshPixels * clip.w;
}
