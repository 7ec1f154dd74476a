type Triple = readonly [number, number, number];

/**
 * A uniform grid folded onto itself: a cell's coordinates are taken modulo `cells`. Folding covers an open world
 * with memory in proportion to the agents, and joins the edges of a wrapping one. Agents that only share a folded
 * cell fail the distance test, so the search is exact for any shape and any radius.
 */
export interface GridShape {
  readonly cells: Triple;
  /** Cells a metre. */
  readonly density: Triple;
  /** The lowest corner of the world. */
  readonly corner: Triple;
  /** The world's size along the axes that wrap, and 0 along the others. */
  readonly period: Triple;
}

/** Cell coordinates are held within this, where float32 still counts exactly. */
export const CELL_LIMIT = 2 ** 22;
/** A search reaches this fraction of its coordinates further, to cover rounding in the choice of cells. */
export const REACH_MARGIN = 2e-6;

/** Testing this few agents is cheaper than finding their cells, so they share one. */
const FEW_AGENTS = 32;

export interface GridRequest {
  readonly count: number;
  /** The usual search radius, where it is known. */
  readonly radius: number | undefined;
  readonly size: Triple;
  readonly wraps: readonly boolean[];
  readonly flat: boolean;
  readonly open: boolean;
  readonly cellsPerRadius: number;
}

export function chooseGrid({ count, radius, size, wraps, flat, open, cellsPerRadius }: GridRequest): GridShape {
  const axes = flat ? [0, 2] : [0, 1, 2];
  const volume = axes.reduce((product, axis) => product * size[axis]!, 1);
  const spacing = ((4 * volume) / Math.max(count, 1)) ** (1 / axes.length);
  const width = Math.max(radius ?? spacing, Math.max(...size) / 2 ** 18);
  const budget = count <= FEW_AGENTS ? 1 : Math.max(4096, 2 * count);
  // Finer cells only pay while they fit: past the budget they would fold more strangers into each search.
  const cuts = Math.max(1, Math.min(cellsPerRadius, Math.floor((budget * width ** axes.length) / volume)));
  const widthAlong = (axis: number): number => (axis === 0 ? width / cuts : width);

  const spanning = perAxis((axis) =>
    axes.includes(axis) ? Math.max(1, Math.floor(size[axis]! / widthAlong(axis))) : 1,
  );
  const cells = [...spanning];
  const total = (): number => cells[0]! * cells[1]! * cells[2]!;
  const extent = (axis: number): number => cells[axis]! * widthAlong(axis);
  while (total() > budget) {
    const longest = axes.filter((axis) => cells[axis]! > 1).reduce((a, b) => (extent(b) > extent(a) ? b : a));
    cells[longest] = Math.floor(cells[longest]! * 0.9);
  }
  // Agents leave an open world, so its size says little about how far the grid should reach.
  const openBudget = open ? budget / 2 : 0;
  while (total() * 2 <= openBudget) cells[axes.reduce((a, b) => (extent(b) < extent(a) ? b : a))]! *= 2;

  return {
    cells: perAxis((axis) => cells[axis]!),
    density: perAxis((axis) => {
      if (!axes.includes(axis)) return 0;
      // A wrapping world must hold a whole number of folds.
      const across = wraps[axis] ? cells[axis]! * Math.floor(spanning[axis]! / cells[axis]!) : spanning[axis]!;
      return Math.fround(open ? 1 / widthAlong(axis) : across / size[axis]!);
    }),
    corner: perAxis((axis) => (axis === 1 ? 0 : Math.fround(-size[axis]! / 2))),
    period: perAxis((axis) => (wraps[axis] ? Math.fround(size[axis]!) : 0)),
  };
}

export function cellCount({ cells }: GridShape): number {
  return cells[0] * cells[1] * cells[2];
}

function perAxis(along: (axis: number) => number): Triple {
  return [along(0), along(1), along(2)];
}
