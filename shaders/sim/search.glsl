// The block of cells that a search covers.
struct Search {
  vec3 centre;
  float reach;
  ivec3 low;
  ivec3 first;
  ivec3 span;
  // 1 along the axes where no folded cell stands for two of the block's, so that its distance is known.
  vec3 isPlain;
};

Search beginSearch(Grid grid, vec3 centre, float radius) {
  vec3 scale = abs(centre) + radius - grid.corner + grid.period;
  float reach = min(radius + max(scale.x, max(scale.y, scale.z)) * REACH_MARGIN, 1e18);
  ivec3 low = cellOf(grid, centre - reach);
  ivec3 high = cellOf(grid, centre + reach);
  ivec3 span = high - low + 1;
  vec3 isPlain = vec3(lessThanEqual(span, grid.cells)) * vec3(lessThan(vec3(max(-low, high)), vec3(CELL_LIMIT)));
  return Search(centre, reach, low, folded(grid, low), min(span, grid.cells) * int(radius > 0.0), isPlain * sign(grid.density));
}

int cellStart(Grid grid, isampler2D starts, int cell) {
  return texelFetch(starts, texelOf(cell, grid.cellShift), 0).x;
}

// The slots of one row of cells: (first slot, slots before the fold, slots in all, where they go on after the fold).
// The row is trimmed to the part that the search's sphere cuts, which halves the candidates.
ivec4 rowOfCells(Grid grid, isampler2D starts, Search search, int y, int z) {
  vec2 within = (search.centre.yz - grid.corner.yz) * grid.density.yz - vec2(search.low.yz + ivec2(y, z));
  vec2 gap = max(max(-within, within - 1.0), 0.0) * search.isPlain.yz / max(grid.density.yz, 1e-20);
  float squared = search.reach * search.reach - dot(gap, gap);
  if (squared < 0.0) return ivec4(0);

  vec2 ends = floor((search.centre.x + vec2(-1.0, 1.0) * sqrt(squared) - grid.corner.x) * grid.density.x);
  ivec2 trimmed = clamp(ivec2(ends) - search.low.x + ivec2(0, 1), 0, search.span.x);
  bool isPlain = search.isPlain.x > 0.0;
  ivec2 x = search.first.x + ivec2(pick(isPlain, trimmed.x, 0), pick(isPlain, trimmed.y, search.span.x));
  if (x.x >= grid.cells.x) x -= grid.cells.x;

  ivec2 at = search.first.yz + ivec2(y, z);
  at -= grid.cells.yz * ivec2(greaterThanEqual(at, grid.cells.yz));
  int row = (at.y * grid.cells.y + at.x) * grid.cells.x;
  int start = cellStart(grid, starts, row + x.x);
  int length = cellStart(grid, starts, row + min(x.y, grid.cells.x)) - start;
  ivec4 run = ivec4(start, length, length, 0);
  if (x.y > grid.cells.x) {
    run.w = cellStart(grid, starts, row);
    run.z += cellStart(grid, starts, row + x.y - grid.cells.x) - run.w;
  }
  return run;
}

int slotInRow(ivec4 run, int index) {
  return index + pick(index < run.y, run.x, run.w - run.y);
}

// Candidates are tested this many at a time, into the bits of an integer.
const int BATCH = 30;

// A batch ends at the fold, so that its slots follow each other.
int batchSize(ivec4 run, int first) {
  return min(BATCH, pick(first < run.y, run.y, run.z) - first);
}

int lowestBit(int bits) {
  return (floatBitsToInt(float(bits & -bits)) >> 23) - 127;
}

vec3 shortWay(vec3 offset, vec3 period, vec3 perPeriod) {
  return offset - period * floor(offset * perPeriod + 0.5);
}
