// Blends towards the ground as it looks in shade, so that a thousand shadows are no darker than one full one.
uniform sampler2D backdrop;
uniform vec2 canvasSize;
in float opacity;
// How much flatter than round it is seen.
in float squash;
out vec4 result;

void main() {
  vec2 at = (gl_PointCoord * 2.0 - 1.0) * vec2(1.0, squash);
  vec3 shade = textureLod(backdrop, gl_FragCoord.xy / canvasSize, 0.0).rgb * vec3(0.56, 0.61, 0.68);
  result = vec4(shade, 1.0) * opacity * clamp((1.0 - dot(at, at)) * 1.2, 0.0, 1.0);
}
