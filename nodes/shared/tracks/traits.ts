import { bool, float, saltOf, vec3, type Float, type SpeciesDescription } from '../../../src/sdk';
import { CHILDLESS } from '../agents/life';
import { floorTraits } from '../agents/own-floor';
import { nearestObstacle } from '../solids/nearest-obstacle';

/** Those of an agent that nothing steers. A measure, or a neighbour, may ask for any of them. */
export function ghostTraits(
  body: Record<'size' | 'radius' | 'maxSpeed', Float>,
  isGrounded: boolean,
  key: string,
): SpeciesDescription['traits'] {
  const no = bool(false);
  const none = vec3(0);
  return {
    ...body,
    ...CHILDLESS,
    ...floorTraits(undefined),
    ...nearestObstacle([]),
    minSpeed: float(0),
    mass: float(1),
    vigour: float(1),
    ownSpeed: float(-1),
    freedom: vec3(1, +!isGrounded, 1),
    isFlier: bool(!isGrounded),
    salt: saltOf(key),
    claim: none,
    lastSteering: none,
    ownGoal: none,
    orderedGoal: none,
    drift: none,
    isInCrowd: no,
    isJostled: no,
    hasArrived: no,
    maySwerve: no,
    isSwerving: no,
    isLed: no,
    hasOwnGoal: no,
    hasOrder: no,
    allowsForDrift: no,
    isSwimmer: no,
  };
}
