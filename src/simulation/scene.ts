import type { World } from '../document/types';
import type { Field, Scenery } from '../ir/scene';
import type { Binding } from './binding';

export interface Scene {
  readonly world: World;
  readonly ground: Field | undefined;
  readonly scenery: readonly (Scenery & { readonly path: readonly string[] })[];
}

/** What stands in a graph's world. It needs no agents. */
export function sceneryOf({ compiled: { plan }, resources }: Binding): Scene['scenery'] {
  return plan.scenery.map(({ origin, item }) => ({
    ...(resources.resolve(item) as Scenery),
    path: plan.origins[origin]!.path,
  }));
}

export function sceneOf(binding: Binding): Scene {
  return { world: binding.graph.settings.world, ground: binding.resources.ground(), scenery: sceneryOf(binding) };
}
