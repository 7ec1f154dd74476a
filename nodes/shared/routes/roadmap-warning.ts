import type { FreeSpace } from '../../../src/geometry/free-space';
import type { Census, Triple } from '../../../src/sdk';
import { otherMovement, type Movement } from './movement';
import { strandedWarning } from './stranded';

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
