// Works out the cells of four agents, and puts those four in order.
uniform sampler2DArray state;
uniform Grid grid;
uniform int count;
uniform int shift;
uniform int sortShift;
layout(location = 0) out ivec4 keys;
layout(location = 1) out ivec4 slots;

ivec2 entry(int slot) {
  ivec3 cell = folded(grid, cellOf(grid, texelFetch(state, ivec3(texelOf(min(slot, count - 1), shift), 0), 0).xyz));
  return ivec2(slot < count ? (cell.z * grid.cells.y + cell.y) * grid.cells.x + cell.x : PAST_THE_END, slot);
}

// Only neighbours are swapped, so that equal keys keep their order.
void order(inout ivec2 a, inout ivec2 b) {
  ivec4 pair = b.x < a.x ? ivec4(b, a) : ivec4(a, b);
  a = pair.xy;
  b = pair.zw;
}

void main() {
  int first = slotAt(gl_FragCoord.xy, sortShift) * 4;
  ivec2 a = entry(first), b = entry(first + 1), c = entry(first + 2), d = entry(first + 3);
  order(a, b); order(c, d); order(b, c);
  order(a, b); order(c, d); order(b, c);
  keys = ivec4(a.x, b.x, c.x, d.x);
  slots = ivec4(a.y, b.y, c.y, d.y);
}
