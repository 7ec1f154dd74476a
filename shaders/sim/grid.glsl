// A uniform grid, folded so that cell coordinates repeat. Agents are sorted by cell, with x changing fastest.
struct Grid {
  ivec3 cells;
  vec3 density;
  vec3 corner;
  vec3 period;
  vec3 perPeriod;
  int cellShift;
};

ivec3 cellOf(Grid grid, vec3 point) {
  return ivec3(clamp(floor((point - grid.corner) * grid.density), -CELL_LIMIT, CELL_LIMIT));
}

ivec3 folded(Grid grid, ivec3 cell) {
  // The remainder of a negative number is undefined in GLSL.
  ivec3 negative = cell >> 31;
  ivec3 remainder = (cell ^ negative) % grid.cells;
  return (remainder ^ negative) + (grid.cells & negative);
}
