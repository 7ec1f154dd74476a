// An instance, as the simulation writes it.
in vec4 place;
in vec4 motion;
in vec4 pose;
// The agent's own colour and scale, or zeros where its species' agents are alike.
in vec4 style;
// How far the picture is behind the last step, in seconds.
uniform float lag;
uniform float size;
// How far the body's middle is above its place, in lengths.
uniform float lift;
// How far the body reaches from its middle, in lengths.
uniform float reach;
// In lengths a second: from this pace on, wings and tails beat in full.
uniform float wakingPace;
// 1 for a body that perches, and how far it is then raised, in lengths.
uniform vec2 perch;
// Canvas pixels a metre, once divided by clip w.
uniform float pixelScale;
uniform float pixelRatio;
uniform vec3 colour;
uniform vec3 tintColour;
uniform sampler2D backdrop;

const vec4 CULLED = vec4(2.0, 2.0, 2.0, 1.0);

bool hasStyle() {
  return style.w > 0.0;
}

float agentSize() {
  return hasStyle() ? size * style.w : size;
}

// As in src/ir/stillness.ts.
float stillness() {
  return clamp((1.0 - length(motion.xyz * vec3(1.0, 4.0, 1.0)) / agentSize() / wakingPace) * 1.5, 0.0, 1.0);
}

vec3 agentCentre() {
  return place.xyz - motion.xyz * lag + vec3(0.0, lift * agentSize(), 0.0);
}

// Its colour, pushed away from that of whatever is behind it: a white bird is a silhouette against the sky.
vec3 agentColour(vec4 clip, float strength) {
  vec3 own = hasStyle() ? style.rgb : mix(colour, tintColour, clamp(pose.w, 0.0, 1.0));
  if (skySetting >= DUSK) return own;
  vec3 behind = textureLod(backdrop, clip.xy / clip.w * 0.5 + 0.5, 0.0).rgb;
  // Blue counts most, so that the whole sky is bright and the land is not.
  float brightness = smoothstep(0.58, 0.68, dot(behind, vec3(0.15, 0.35, 0.5)));
  float paleness = smoothstep(0.6, 0.85, min(own.r, min(own.g, own.b)));
  float likeness = max(fade(0.1, 0.32, distance(own, behind)), paleness * brightness);
  return mix(own, mix(own * 0.7 + 0.3, own * vec3(0.2, 0.24, 0.32), brightness), likeness * strength);
}
