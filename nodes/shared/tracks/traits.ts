import { bool, float, int, saltOf, self, Value, vec3, type Float, type SpeciesDescription } from '../../../src/sdk';
import { nearestObstacle } from '../solids/nearest-obstacle';

type Traits = SpeciesDescription['traits'];

const ZEROS = { bool: bool(false), int: int(0), float: float(0), vec3: vec3(0) };

/** Those of an agent that nothing steers. A measure, or a neighbour, may ask for any of them, and most are 0 or no. */
export function ghostTraits(
  body: Record<'size' | 'radius' | 'maxSpeed', Float>,
  isGrounded: boolean,
  key: string,
): Traits {
  const zeros = Object.values<unknown>(self).flatMap((value) =>
    value instanceof Value && value.source.kind === 'trait' ? [[value.source.trait, ZEROS[(value as Value).type]]] : [],
  );
  return {
    ...(Object.fromEntries(zeros) as Traits),
    ...body,
    ...nearestObstacle([]),
    mass: float(1),
    vigour: float(1),
    ownSpeed: float(-1),
    freedom: vec3(1, +!isGrounded, 1),
    isFlier: bool(!isGrounded),
    salt: saltOf(key),
  };
}
