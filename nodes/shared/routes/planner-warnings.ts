import type { FreeSpace } from '../../../src/geometry/free-space';
import { NO_CELL } from '../../../src/geometry/grid-search';
import type { Census, Triple } from '../../../src/sdk';
import { otherMovement, type Movement } from './movement';
import { strandedWarning } from './stranded';
import { endAt, type WalkingGrid } from './walking-grid';

/** Where a Roadmap's agents cannot go, and what may shut them in. */
const BARRIERS: Readonly<Record<Movement, { place: string; between: string }>> = {
  fly: { place: 'under the ground or its water', between: 'Obstacles' },
  walk: { place: 'in water', between: 'Obstacles or water' },
  swim: { place: 'on land, or in water less deep than "radius"', between: 'Obstacles, land or shallows' },
};

const AGROUND = 'A swimmer needs water half as deep as it is long: make "radius" at least that, or deepen the water.';

export function roadmapWarning(space: FreeSpace, planned: Movement, census: Census | undefined): string | undefined {
  const other = otherMovement(census, planned);
  if (other) return `Some of its agents ${other}. Give it the same movement as their Species: "${other}".`;
  const { place, between } = BARRIERS[planned];
  const of = (goal: Triple): string =>
    space.sees(goal, goal)
      ? `${between} shut the way: open a gap wider than twice "radius", or lower that.`
      : `A goal is ${place}: move it.`;
  return strandedWarning(census, { space, of, ifHeld: planned === 'swim' ? AGROUND : undefined });
}

export function gridWarning(grid: WalkingGrid, census: Census | undefined): string | undefined {
  const of = ([x, , z]: Triple): string =>
    endAt(grid, x, z) === NO_CELL
      ? 'A goal is in a barred Zone, in water, on a cliff or in too tight a place: move it.'
      : 'Obstacles, Zones, water or cliffs shut the way: open a gap, lower "radius" or "cellSize", or raise "deepest" or "steepest".';
  const stranded = strandedWarning(census, { space: grid.space, of });
  const other = otherMovement(census, 'walk');
  if (!other) return stranded;
  const mismatch = `Some of its agents ${other}, but it plans for walkers, and leaves heights alone. Use a Roadmap with the movement "${other}".`;
  return stranded ? `${mismatch} ${stranded}` : mismatch;
}
