// A list lies in a texture row by row. The texture's width is 1 << shift.
ivec2 texelOf(int slot, int shift) {
  return ivec2(slot & ((1 << shift) - 1), slot >> shift);
}

int slotAt(vec2 fragment, int shift) {
  return (int(fragment.y) << shift) + int(fragment.x);
}
