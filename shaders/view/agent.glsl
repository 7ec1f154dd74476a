// An instance, as the simulation writes it.
in vec4 place;
in vec4 motion;
in vec4 pose;
// How far the picture is behind the last step, in seconds.
uniform float lag;
uniform float size;
// How far the body's middle is above its place, in lengths.
uniform float lift;
// How far the body reaches from its middle, in lengths.
uniform float reach;
// Canvas pixels a metre, once divided by clip w.
uniform float pixelScale;
uniform float pixelRatio;
uniform vec3 colour;
uniform vec3 tintColour;
uniform sampler2D backdrop;

const vec4 CULLED = vec4(2.0, 2.0, 2.0, 1.0);

// A tint this low holds the agent's own colour and size instead, as src/ir/style.ts packs them.
bool hasStyle() {
  return pose.w < -1e9;
}

uint style() {
  return floatBitsToUint(pose.w) - 0xd0000000u;
}

float agentSize() {
  return hasStyle() ? size * exp2((float(style() & 255u) - 128.0) / 40.0) : size;
}

vec3 agentCentre() {
  return place.xyz - motion.xyz * lag + vec3(0.0, lift * agentSize(), 0.0);
}

// Its colour, pushed away from that of whatever is behind it: a white bird is a silhouette against the sky.
vec3 agentColour(vec4 clip, float strength) {
  vec3 own = hasStyle()
    ? vec3((uvec3(style()) >> uvec3(22u, 15u, 8u)) & 127u) / 127.0
    : mix(colour, tintColour, clamp(pose.w, 0.0, 1.0));
  vec3 behind = textureLod(backdrop, clip.xy / clip.w * 0.5 + 0.5, 0.0).rgb;
  // Blue counts most, so that the whole sky is bright and the land is not.
  float brightness = smoothstep(0.58, 0.68, dot(behind, vec3(0.15, 0.35, 0.5)));
  float paleness = smoothstep(0.6, 0.85, min(own.r, min(own.g, own.b)));
  float likeness = max(fade(0.1, 0.32, distance(own, behind)), paleness * brightness);
  return mix(own, mix(own * 0.7 + 0.3, own * vec3(0.2, 0.24, 0.32), brightness), likeness * strength);
}
