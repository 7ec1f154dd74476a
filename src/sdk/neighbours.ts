import { STATUS } from '../ir/columns';
import type { ValueType } from '../ir/operations';
import type { Accumulation } from '../ir/kernel';
import { invariantParts } from '../ir/procedure';
import { bool, combineDependence, float, RateError, Value, VARIES } from '../ir/value';
import type { Bool, Fit, Float, NeighbourSet, Numeric, Source, Vec3 } from '../ir/value';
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

/** Which of the agents within a radius are neighbours, and how much each counts in a sum or a mean. */
export interface Attention {
  readonly accepts?: (neighbour: Neighbour) => Bool;
  readonly weight?: (neighbour: Neighbour) => Float;
  /** A promise that nobody further off matters, which saves looking at them. */
  readonly within?: Float;
}

/** Each narrowed set repeats the tests of those before it. */
const MOST_ATTENTIONS = 64;
const attentions = new WeakMap<NeighbourSet, readonly Attention[]>();

/** What an unwired `neighbours` input means. */
export const DEFAULT_NEIGHBOURS: NeighbourSet = neighbourSet('own', float(4));

export function neighbourSet(species: NeighbourSet['species'], radius: Float, ...parts: Attention[]): NeighbourSet {
  return attendedSet({ species, radius, accepts: EVERY }, parts);
}

/** A set for `forEachNeighbour` whose radius depends on how large and how fast each of its species is. */
export function fittedSet(species: NeighbourSet['species'], fit: Fit): NeighbourSet {
  // The radius for bodies of no size has all that the others depend on.
  const radius = fit.radius({ radius: float(0), maxSpeed: float(0), isInCrowd: false });
  return attendedSet({ species, radius, accepts: EVERY, fit }, []);
}

function attendedSet(set: NeighbourSet, parts: readonly Attention[]): NeighbourSet {
  const status = { kind: 'neighbourState', field: 'status' } as const;
  const isAlive = perNeighbour(set, 'float', status).gt(STATUS.absent);
  // In a world of two dimensions an offset has no height.
  const rise = perNeighbour(set, 'vec3', { kind: 'neighbourState', field: 'position' }).y.sub(self.position.y);
  const offset = perNeighbour(set, 'vec3', { kind: 'offset' }).flat();
  // A fitted set is for bodies that may touch.
  const storey = set.fit ? self.storey.y : self.storey.y.add(offset.length().mul(self.outlook));
  const isOnSameFloor = rise
    .abs()
    .min(rise.sub(offset.dot(self.storey)).abs())
    .lt(storey);
  const isPresent: Bool = new Value('bool', status, [isAlive, isOnSameFloor, isAlive.and(isOnSameFloor)]);
  set.accepts = parts.reduce((all, { accepts }) => all.and(accepts?.(neighbourIn(set)) ?? EVERY), isPresent);
  for (const { within } of parts) set.within = within && set.within ? within.min(set.within) : (within ?? set.within);
  attentions.set(set, parts);
  return set;
}

/** The compiler drops this test, or replaces it with an argument: whether the other is alive, on the same floor, or both. */
export function isPresenceTest({ type, source }: Value): boolean {
  return type === 'bool' && source.kind === 'neighbourState';
}

/** The same search, with a further test or weight. */
export function narrowed(set: NeighbourSet, attention: Attention): NeighbourSet {
  if (attentions.get(set)!.length >= MOST_ATTENTIONS)
    throw new RateError(`These neighbours are narrowed or weighed more than the limit of ${MOST_ATTENTIONS} times.`);
  return neighbourSet(set.species, set.radius, ...attentions.get(set)!, attention);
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
  const used = [value, where, set.accepts, set.radius, set.within ?? set.radius];
  const captured = invariantParts(used, (part) => part.set !== undefined);
  const dependence = combineDependence([...captured, { varies: VARIES.agent }]);
  return new Value(value.type, { kind: 'reduction', reduction: { how, set, value, where } }, captured, dependence) as V;
}

export function countOf(set: NeighbourSet, where?: Bool): Float {
  return reduce('sum', set, float(1), where);
}

/** How much each neighbour counts in a sum or a mean, unless all count alike. */
export function weightIn(set: NeighbourSet): Float | undefined {
  const weights = attentions.get(set)!.flatMap(({ weight }) => weight?.(neighbourIn(set)) ?? []);
  return weights.length > 0 ? weights.reduce((all, weight) => all.mul(weight)) : undefined;
}

/** Each neighbour counts by its weight. */
export function sumOf<V extends Numeric>(set: NeighbourSet, value: V, where?: Bool): V {
  const weighted = attentions
    .get(set)!
    .reduce((all, { weight }) => all.mul(weight?.(neighbourIn(set)) ?? 1) as V, value);
  return reduce('sum', set, weighted, where);
}

/** Zero over no neighbours. */
export function meanOf<V extends Numeric>(set: NeighbourSet, value: V, where?: Bool): V {
  return sumOf(set, value, where).div(sumOf(set, float(1), where)) as V;
}
