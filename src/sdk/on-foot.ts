import { settingsOf, type GraphDocument } from '../document/types';
import { upstream } from '../document/upstream';
import type { NodeDefinition } from './node';
import { idsWithRole } from './roles';

/** Tells of a top-level node whether it serves only agents that keep to the ground. With no id, it tells of a new node. */
export function onFootIn(
  document: GraphDocument,
  definitions: ReadonlyMap<string, NodeDefinition>,
): (id?: string) => boolean {
  if (settingsOf(document).world.dimensions === 2) return () => true;
  const species = idsWithRole(document, definitions, 'species').filter((id) => !document.nodes[id]!.muted);
  const walkers = species.filter((id) => document.nodes[id]!.inputs?.movement === 'walk');
  const fliers = species.filter((id) => !walkers.includes(id));
  if (walkers.length === 0 || fliers.length === 0) return () => walkers.length > 0;
  // A wire from a species only names it.
  const feedersOf = (some: string[]): ReadonlySet<string> =>
    new Set(upstream(document, some, (id) => some.includes(id) || !species.includes(id)));
  const walking = feedersOf(walkers);
  const flying = feedersOf(fliers);
  return (id = '') => walking.has(id) && !flying.has(id);
}

/** The same, where heights mean nothing to them. On a level of several floors a height says which floor is meant. */
export function heedsNoHeightIn(
  document: GraphDocument,
  definitions: ReadonlyMap<string, NodeDefinition>,
): (id?: string) => boolean {
  const hasFloors = Object.values(document.nodes).some(({ type, muted }) => !muted && definitions.get(type)?.laysFloor);
  return hasFloors ? () => false : onFootIn(document, definitions);
}
