import type { World } from '../document/types';
import type { Field, Scenery } from '../ir/scene';
import type { BoundGraph } from './bound-graph';

export interface Scene {
  readonly world: World;
  readonly ground: Field | undefined;
  readonly scenery: readonly (Scenery & { readonly path: readonly string[] })[];
}

/** What stands in a graph's world. It needs no agents. */
export function sceneryOf({ compiled: { plan }, resources }: BoundGraph): Scene['scenery'] {
  return plan.scenery.map(({ origin, item }) => ({
    ...(resources.resolve(item) as Scenery),
    path: plan.origins[origin]!.path,
  }));
}

const scenes = new WeakMap<BoundGraph, Scene>();

/** A player on foot asks for it at each step. */
export function sceneOf(bound: BoundGraph): Scene {
  if (!scenes.has(bound))
    scenes.set(bound, {
      world: bound.graph.settings.world,
      ground: bound.resources.ground(),
      scenery: sceneryOf(bound),
    });
  return scenes.get(bound)!;
}
