// The simplest body, for flocks so large that no one agent can be seen.
out vec4 ink;

void main() {
  vec4 clip = viewProjection * vec4(agentCentre(), 1.0);
  float pixels = agentSize() * pixelScale / clip.w * 0.7;
  ink = vec4(agentColour(clip, 1.0) * skyLight * (0.82 + 0.18 * pose.x), clamp(pixels, 0.4, 1.0) * clearness(agentCentre()));
  gl_PointSize = clamp(pixels, 1.5, 6.0 * pixelRatio);
  gl_Position = place.w >= 0.0 ? clip : CULLED;
}
