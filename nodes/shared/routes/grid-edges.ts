import { crossingsBetween, EdgeCrossings, type Crossing } from '../../../src/geometry/edge-crossings';
import { islandsOf } from '../../../src/geometry/grid-router';
import { middleOf, type Lattice } from '../../../src/geometry/lattice';
import type { Triple, Work } from '../../../src/sdk';

// The ways that leave the world's box, which a Grid Planner takes where there is none inside it.

/** What a cell outside an open world costs. */
const OUTSIDE = 64;
/** A float holds the number of any of this many cells, and a half. */
const MOST_WIDENED_CELLS = 2 ** 21;

export interface WaysOverEdges {
  readonly islands: Int32Array;
  readonly crossings: EdgeCrossings;
}

/** A lattice with whole cells added on each side, to cover a size. */
export function widened(lattice: Lattice, [width, , depth]: Triple): Lattice {
  const { left, near, cell, across, down } = lattice;
  const added = (length: number, cells: number): number => Math.max(Math.round((length / cell - cells) / 2), 0);
  let columns = added(width, across);
  let rows = added(depth, down);
  while ((across + columns * 2) * (down + rows * 2) > MOST_WIDENED_CELLS && columns + rows > 0) {
    columns >>= 1;
    rows >>= 1;
  }
  return {
    left: left - columns * cell,
    near: near - rows * cell,
    cell,
    across: across + columns * 2,
    down: down + rows * 2,
  };
}

export function firstCosts({ across, down }: Lattice, inside: Lattice): Float32Array {
  const costs = new Float32Array(across * down).fill(OUTSIDE);
  for (let row = (down - inside.down) / 2; row < (down + inside.down) / 2; row++)
    costs.fill(1, row * across + (across - inside.across) / 2, row * across + (across + inside.across) / 2);
  return costs;
}

export function* waysOverEdges(lattice: Lattice, costs: Float32Array): Work<WaysOverEdges | undefined> {
  const { across, down, cell } = lattice;
  const { islands } = yield* islandsOf({ across, down, costs });
  const side = (at: number): { island: number; point: Triple } => {
    const [x, z] = middleOf(lattice, at);
    return { island: islands[at]!, point: [x, 0, z] };
  };
  const found: Crossing[] = [];
  for (let row = 0; row < down; row++)
    found.push(...crossingsBetween(side(row * across), side((row + 1) * across - 1), [cell, 0, 0]));
  for (let column = 0; column < across; column++)
    found.push(...crossingsBetween(side(column), side((down - 1) * across + column), [0, 0, cell]));
  return found.length > 0 ? { islands, crossings: new EdgeCrossings(found) } : undefined;
}
