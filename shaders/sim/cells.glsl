// A field's size is its columns, its rows, and 1 if the map wraps. A cell may lie one past an edge.
ivec2 cellWithin(ivec2 cell, ivec3 size) {
  ivec2 wrapped = cell + size.xy * (ivec2(lessThan(cell, ivec2(0))) - ivec2(greaterThanEqual(cell, size.xy)));
  return clamp(size.z == 1 ? wrapped : cell, ivec2(0), size.xy - 1);
}
