// Puts the tickets of four rows in order.
uniform int sortShift;
layout(location = 0) out ivec4 keys;
layout(location = 1) out ivec4 slots;

ivec2 entry(int slot) {
  return ivec2(slot < count ? keyAt(slot) : PAST_THE_END, slot);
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
  slots = ivec4(a.y, b.y, c.y, d.y);
}
