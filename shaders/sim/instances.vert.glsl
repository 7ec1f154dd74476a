// Transform feedback: one vertex for each agent, captured into the buffer that the viewport draws from.
uniform sampler2DArray state;
uniform int shift;
uniform int hasTint;
uniform int hasStyle;
// The layer at which the playing columns start, or 0.
uniform int playingLayer;
out vec4 place;
out vec4 motion;
out vec4 pose;
out vec4 style;
out vec4 playing;
out vec4 fading;

void main() {
  ivec2 texel = texelOf(gl_VertexID, shift);
  place = texelFetch(state, ivec3(texel, 0), 0);
  motion = texelFetch(state, ivec3(texel, 1), 0);
  pose = texelFetch(state, ivec3(texel, 2), 0);
  if (pose.w < 0.0) place.w = -1.0;
  // Style columns come first after the state. With none, this is neither used nor captured.
  style = texelFetch(state, ivec3(texel, min(3, textureSize(state, 0).z - 1)), 0);
  pose.w = hasTint == 0 ? 0.0 : style.x;
  if (hasStyle == 0) style = vec4(0.0);
  playing = texelFetch(state, ivec3(texel, playingLayer), 0);
  fading = vec4(texelFetch(state, ivec3(texel, playingLayer + 1), 0).xy, 0.0, 0.0);
  gl_Position = vec4(0.0);
  gl_PointSize = 1.0;
}
