// Puts the deposits of four agents in order of cell. Each amount travels through the sort as its bits, in place of a slot.
uniform sampler2DArray deposits;
uniform int columns;
uniform int count;
uniform int shift;
uniform int sortShift;
layout(location = 0) out ivec4 keys;
layout(location = 1) out ivec4 amounts;

ivec2 entry(int slot) {
  vec3 deposit = texelFetch(deposits, ivec3(texelOf(min(slot, count - 1), shift), 0), 0).xyz;
  if (slot >= count || deposit.z == 0.0) return ivec2(PAST_THE_END, 0);
  return ivec2(int(deposit.y) * columns + int(deposit.x), floatBitsToInt(deposit.z));
}

void order(inout ivec2 a, inout ivec2 b) {
  ivec4 pair = b.x < a.x ? ivec4(b, a) : ivec4(a, b);
  a = pair.xy;
  b = pair.zw;
}

void main() {
  int first = slotAt(gl_FragCoord.xy, sortShift) * 4;
  ivec2 a = entry(first), b = entry(first + 1), c = entry(first + 2), d = entry(first + 3);
  order(a, b); order(c, d); order(a, c); order(b, d); order(b, c);
  keys = ivec4(a.x, b.x, c.x, d.x);
  amounts = ivec4(a.y, b.y, c.y, d.y);
}
