import { fittedSet, float, self, type Build, type Float, type NeighbourSet } from '../../../src/sdk';
import { PERSON } from '../agents/bodies';
import { CLAIM_LENGTH } from './turns';

/** However short its range, a walker sees whatever it could touch in this many seconds. */
const LAST_MOMENT = 0.25;
/** In seconds. */
const LONGEST_ESCAPE = 30;

interface Looking {
  readonly range: Float;
  readonly horizon: Float;
  /** The walker's own, or that which it wants if that is more. */
  readonly speed: Float;
}

/** How far ahead a walker must look to get out of the way of one who avoids nobody, at half its top speed. */
export function timeToClear(radii: Float, maxSpeed: Float, horizon: Float): Float {
  return radii.div(maxSpeed.mul(0.5)).min(LONGEST_ESCAPE).max(horizon);
}

/** Whom a walker looks at: those within its range, fitted to its own body and to those of each species. */
export function withinRange(species: NeighbourSet['species'], looking: Looking): NeighbourSet {
  return fittedSet(species, {
    radius: (largest) => reachOf(self, largest, looking),
    usual: (usual) => reachOf(usual, usual, { ...looking, speed: float(0) }),
  });
}

/**
 * The range grows by as much as the two are larger or faster than people. Where both avoid, it is enough that the faster
 * sees the other in good time, so a walker allows for its own speed twice over. The heedless must be seen in time to
 * get out of their way.
 */
function reachOf(own: Pick<Build, 'radius' | 'maxSpeed'>, other: Build, { range, horizon, speed }: Looking): Float {
  const beyond = (value: Float, usual: number): Float => value.sub(usual).max(0);
  const radii = own.radius.add(other.radius);
  const bulk = beyond(own.radius, PERSON.radius).add(beyond(other.radius, PERSON.radius));
  const haste = beyond(speed, PERSON.speed).mul(2);
  const grown = range.min(PERSON.range).add(bulk).add(haste.mul(horizon));
  const touching = radii.add(speed.mul(2 * LAST_MOMENT));
  // The half-plane of anyone further off holds every velocity that the walker can take.
  const furthest = radii.mul(CLAIM_LENGTH).add(own.maxSpeed.mul(5).add(other.maxSpeed).mul(horizon));
  const reach = range.max(grown).min(furthest).max(touching);
  const escape = radii.add(other.maxSpeed.add(speed).mul(timeToClear(radii, own.maxSpeed, horizon)));
  return range.gt(0).select(other.isInCrowd ? reach : reach.max(escape), 0);
}
