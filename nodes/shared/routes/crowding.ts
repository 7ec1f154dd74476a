import { flowGridOf, type FlowGrid } from '../../../src/geometry/flow-field';
import { cellAt, middleOf, type Lattice } from '../../../src/geometry/lattice';
import type { Census, Work } from '../../../src/sdk';
import { latticeOver, mapCells, type WalkingGrid } from './walking-grid';

const CROWDING_SECONDS = 2;
const CROWDING_METRES = 2;
const CROWDING_STEPS = 4;

/** People a square metre, in coarse cells. */
export interface Crowding extends Lattice {
  readonly time: number;
  readonly density: Float32Array;
}

/** Each count is mixed with the one before, or the whole crowd would swing from one way to the other and back. */
export function crowdingOf(grid: WalkingGrid, { time, species }: Census, before: Crowding | undefined): Crowding {
  const size = [grid.across * grid.cell, 0, grid.down * grid.cell] as const;
  const lattice = latticeOver(size, Math.max(CROWDING_METRES, grid.cell));
  const old = before?.across === lattice.across && before.down === lattice.down ? before : undefined;
  if (old && time - old.time < CROWDING_SECONDS - 1e-6) return old;
  const density = old?.density.map((value) => value / 2) ?? new Float32Array(lattice.across * lattice.down);
  const each = (old ? 0.5 : 1) / lattice.cell ** 2;
  for (const { positions } of species)
    for (let at = 0; at < positions.length; at += 3)
      density[cellAt(lattice, positions[at]!, positions[at + 2]!)]! += each;
  return { ...lattice, time, density };
}

export function* withCrowds(grid: WalkingGrid, crowding: Crowding, congestion: number): Work<FlowGrid> {
  const costs = yield* mapCells(grid.costs, 40, (cost, cell) => {
    const density = crowding.density[cellAt(crowding, ...middleOf(grid, cell))]!;
    return cost * (1 + Math.round(Math.min(congestion, 1e6) * density * CROWDING_STEPS) / CROWDING_STEPS);
  });
  return yield* flowGridOf({ across: grid.across, down: grid.down, costs }, grid.nearestOpen);
}
