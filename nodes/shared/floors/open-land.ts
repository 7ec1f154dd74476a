import type { Level } from './level';
import type { Survey } from './survey';
import type { Standing } from './voxels';

/** Of all the cells. */
const LEAST_COVERED = 0.15;
/** A building has much of its upper floor at one height, and land has not. */
const MOST_AT_ONE_HEIGHT = 0.1;

/** For a hillside whose edge stands clear of the world's flat floor, so that walkers stray in beneath it. */
export function openLandWarning(
  { hasGround, terrain }: Level,
  { starts, heights, reaches }: Standing,
  { layer }: Survey,
): string | undefined {
  if (!hasGround || terrain) return undefined;
  const byHeight = new Map<number, number>();
  let covered = 0;
  for (let cell = 0; cell < starts.length - 1; cell++) {
    const first = starts[cell]!;
    if (starts[cell + 1]! - first < 2 || Math.abs(heights[first]!) > layer * 1.5) continue;
    if (reaches[first] !== reaches[first + 1]) continue;
    covered++;
    byHeight.set(heights[first + 1]!, (byHeight.get(heights[first + 1]!) ?? 0) + 1);
  }
  const isLand =
    covered > starts.length * LEAST_COVERED && Math.max(...byHeight.values()) < covered * MOST_AT_ONE_HEIGHT;
  return isLand
    ? 'The mesh looks like land, and walkers can get in beneath it on the flat floor of the world. Turn "ground" off to keep them on top.'
    : undefined;
}
