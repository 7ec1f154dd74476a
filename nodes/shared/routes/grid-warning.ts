import { NO_CELL } from '../../../src/geometry/grid-search';
import type { Census, Triple } from '../../../src/sdk';
import { otherMovement } from './movement';
import { strandedWarning } from './stranded';
import { endAt, type WalkingGrid } from './walking-grid';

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
