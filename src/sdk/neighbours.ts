import type { ValueType } from '../ir/operations';
import type { Accumulation } from '../ir/plan';
import { invariantParts } from '../ir/procedure';
import type { NeighbourSet, Source } from '../ir/sources';
import {
  bool,
  combineDependence,
  float,
  Value,
  VARIES,
  type Bool,
  type Float,
  type Numeric,
  type Vec3,
} from '../ir/value';
import { Random } from './random';
import { self } from './world';

export interface Neighbour {
  /** From the agent to the neighbour, the short way round in a wrapping world. */
  readonly offset: Vec3;
  readonly distanceSquared: Float;
  readonly distance: Float;
  /** The unit offset. Towards one that shares the agent's point it is random, so that they can part. */
  readonly direction: Vec3;
  readonly velocity: Vec3;
  readonly id: Float;
}

const EVERY: Bool = bool(true);
const SAME_POINT = 1e-9;
const anyDirection = Random.byStep('same point').coarseInCube().mul(self.freedom).unit();

/** What an unwired `neighbours` input means. */
export const DEFAULT_NEIGHBOURS: NeighbourSet = { species: 'own', radius: float(4), accepts: EVERY };

export function neighbourSet(
  species: NeighbourSet['species'],
  radius: Float,
  accepts?: (neighbour: Neighbour) => Bool,
): NeighbourSet {
  const set: NeighbourSet = { species, radius, accepts: EVERY };
  if (accepts) set.accepts = accepts(neighbourIn(set));
  return set;
}

function perNeighbour<T extends ValueType>(set: NeighbourSet, type: T, source: Source): Value<T> {
  return new Value(type, source, [], { varies: VARIES.agent | VARIES.neighbour, set });
}

/** Each member of a set in turn. */
export function neighbourIn(set: NeighbourSet): Neighbour {
  const offset = perNeighbour(set, 'vec3', { kind: 'offset' });
  const distanceSquared = perNeighbour(set, 'float', { kind: 'distanceSquared' });
  const distance = distanceSquared.sqrt();
  return {
    offset,
    distanceSquared,
    distance,
    direction: distance.gt(SAME_POINT).select(offset.div(distance), anyDirection),
    velocity: perNeighbour(set, 'vec3', { kind: 'neighbourState', field: 'velocity' }),
    id: perNeighbour(set, 'float', { kind: 'neighbourState', field: 'id' }),
  };
}

/** What a value per agent comes to for each neighbour, on this same step. It costs a stage. */
export function neighbourValue<T extends ValueType>(set: NeighbourSet, value: Value<T>): Value<T> {
  return value.varies & VARIES.agent ? perNeighbour(set, value.type, { kind: 'published', value }) : value;
}

/** Over no neighbours a sum is zero, and a minimum or maximum is huge. */
export function reduce<V extends Numeric>(how: Accumulation, set: NeighbourSet, value: V, where: Bool = EVERY): V {
  combineDependence([value, where, { varies: 0, set }]);
  const captured = invariantParts([value, where, set.accepts, set.radius], (part) => part.set !== undefined);
  const dependence = combineDependence([...captured, { varies: VARIES.agent }]);
  return new Value(value.type, { kind: 'reduction', reduction: { how, set, value, where } }, captured, dependence) as V;
}

export function countOf(set: NeighbourSet, where?: Bool): Float {
  return reduce('sum', set, float(1), where);
}

/** Zero over no neighbours. */
export function meanOf<V extends Numeric>(set: NeighbourSet, value: V, where?: Bool): V {
  return reduce('sum', set, value, where).div(countOf(set, where)) as V;
}
