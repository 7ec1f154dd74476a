// One stretch of a trail: the way that an agent came in the moments before a snapshot. It needs no matching of ids.
uniform float seconds;
uniform float opacity;
uniform vec2 canvasSize;
out vec4 ink;
// The direction on the screen, half the length and half the width, in pixels.
out vec4 stretch;
out float side;

void main() {
  vec4 head = viewProjection * vec4(agentCentre(), 1.0);
  vec4 tail = viewProjection * vec4(agentCentre() - motion.xyz * seconds, 1.0);
  vec2 run = (head.xy / head.w - tail.xy / tail.w) * canvasSize * vec2(0.25, -0.25);
  float halfLength = length(run);
  float halfWidth = clamp(size * 0.05 * pixelScale / head.w, 0.5 * pixelRatio, 2.5 * pixelRatio);
  ink = vec4(agentColour(head, 1.0) * skyLight, opacity * clearness(agentCentre()) * fade(60.0, 120.0, halfLength));
  stretch = vec4(run / max(halfLength, 1e-4), halfLength, halfWidth);
  side = 2.0 * (halfLength + halfWidth) + 1.0;
  gl_PointSize = side;
  bool isShown = place.w >= 0.0 && min(head.w, tail.w) > 0.0 && halfLength < 120.0;
  gl_Position = isShown ? vec4((head.xyz / head.w + tail.xyz / tail.w) * 0.5, 1.0) : CULLED;
}
