import type { Scenery } from '../ir/scene';
import type { Binding } from '../simulation/binding';
import type { Scene } from '../simulation/simulation';

/** What stands in a graph's world, with no agents made. */
export function sceneryOf({ compiled: { plan }, resources }: Binding): Scene['scenery'] {
  return plan.scenery.map(({ origin, item }) => ({
    ...(resources.resolve(item) as Scenery),
    path: plan.origins[origin]!.path,
  }));
}
