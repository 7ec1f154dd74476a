// Faults in how a landscape was put together. They are kept apart so that a game does not load them.
import { bypassedMasks } from '../compiler/review/masks';
import type { Problem } from '../document/problems';
import type { BoundGraph } from './bound-graph';
import { buriedObstacles } from './buried';

const found = new WeakMap<BoundGraph, readonly Problem[]>();

export function landWarnings(bound: BoundGraph): readonly Problem[] {
  if (!found.has(bound)) found.set(bound, [...buriedObstacles(bound), ...bypassedMasks(bound.graph)]);
  return found.get(bound)!;
}
