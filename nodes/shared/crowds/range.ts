import { fittedSet, float, self, type Build, type Float, type NeighbourSet } from '../../../src/sdk';
import { PERSON } from '../agents/bodies';
import { CLAIM_LENGTH } from './turns';

/** However short its range, a walker sees whatever it could touch in this many seconds. */
const LAST_MOMENT = 0.25;

interface Looking {
  readonly range: Float;
  readonly horizon: Float;
  /** The walker's own, or that which it wants if that is more. */
  readonly speed: Float;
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
 * sees the other in good time, so a walker allows for its own speed twice over, and otherwise only for the heedless.
 */
function reachOf(own: Pick<Build, 'radius' | 'maxSpeed'>, other: Build, { range, horizon, speed }: Looking): Float {
  const beyond = (value: Float, usual: number): Float => value.sub(usual).max(0);
  const radii = own.radius.add(other.radius);
  const bulk = beyond(own.radius, PERSON.radius).add(beyond(other.radius, PERSON.radius));
  const haste = beyond(speed, PERSON.speed)
    .mul(2)
    .add(other.isInCrowd ? 0 : beyond(other.maxSpeed, PERSON.speed));
  const grown = range.min(PERSON.range).add(bulk).add(haste.mul(horizon));
  const touching = radii.add(speed.mul(2 * LAST_MOMENT));
  // The half-plane of anyone further off holds every velocity that the walker can take.
  const furthest = radii.mul(CLAIM_LENGTH).add(own.maxSpeed.mul(5).add(other.maxSpeed).mul(horizon));
  return range.gt(0).select(range.max(grown).min(furthest).max(touching), 0);
}
