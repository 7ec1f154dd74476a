// Lets a fragment through only for an agent whose steering was not finite, for an occlusion query to notice.
uniform sampler2DArray state;
uniform int count;
uniform int shift;
out vec4 unused;

void main() {
  if (slotAt(gl_FragCoord.xy, shift) >= count || texelFetch(state, ivec3(gl_FragCoord.xy, 2), 0).w <= 0.0) discard;
  unused = vec4(0.0);
}
