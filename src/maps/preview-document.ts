import { unusedName } from '../document/edits';
import { isEmbedded } from '../document/embedded';
import { getOwn, GROUP_OUTPUT, GROUP_PREFIX, groupOf, groupsUsedBy } from '../document/types';
import type { Graph, GraphDocument, GraphNode } from '../document/types';
import { upstream } from '../document/upstream';
import { referencesOf, resolveReference } from '../document/wires';
import type { NodeDefinition } from '../sdk/node';
import { library } from '../../nodes';
import { definitionWithRole, idsWithRole, roleOf } from '../sdk/roles';

/** Fine enough to stand trees and houses on. The picture is sampled afresh. */
const RESOLUTION = 129;

/** Some nodes and all that feed them, with nothing that only the editor reads. */
function feeding(graph: Graph, ids: readonly string[]): Record<string, GraphNode> {
  const bare = ({ type, inputs, muted, inline }: GraphNode): GraphNode => ({
    type,
    muted,
    inline,
    inputs: roleOf({ type }, library) === 'terrain' ? { ...inputs, resolution: RESOLUTION } : inputs,
  });
  return Object.fromEntries([...upstream(graph, ids)].map((id) => [id, bare(graph.nodes[id]!)]));
}

/** The features that a Terrain mixes with a mask's, which are the land that the mask looks at. */
function companionsOf(graph: Graph, id: string): string[] {
  const [terrain] = idsWithRole(graph, library, 'terrain');
  const references = terrain === undefined ? [] : referencesOf(graph.nodes[terrain]!.inputs?.features);
  return references.filter((reference) => !getOwn(feeding(graph, [resolveReference(graph, reference).node]), id));
}

/**
 * A document whose whole ground is what one node gives. `trail` leads to the node through groups, each of which is copied
 * with that as its only output. Ids stay, so noise is the same as in the whole.
 */
export function previewDocument(
  document: GraphDocument,
  trail: readonly string[],
  id: string,
  definition: NodeDefinition,
): GraphDocument {
  const [output, type] = Object.entries(definition.outputs).find(
    ([, given]) => given === 'feature' || given === 'terrain',
  )!;
  const graphs: Graph[] = [document];
  for (const step of trail) graphs.push(groupOf(document, graphs.at(-1)!.nodes[step]!)!);

  const groups = { ...document.groups };
  const isMask =
    trail.length === 0 && Object.values(definition.inputs).some((spec) => spec.type === 'feature' && !spec.many);
  const companions = isMask ? companionsOf(document, id) : [];
  let nodes = feeding(graphs.at(-1)!, [id, ...companions.map((each) => resolveReference(document, each).node)]);
  nodes[id] = { ...nodes[id]!, muted: undefined };
  let from = `${id}.${output}`;
  for (const [depth, step] of [...trail.entries()].toReversed()) {
    const name = unusedName(groups, 'preview');
    const out = { [unusedName(nodes, 'out')]: { type: GROUP_OUTPUT, inputs: { shown: { from } } } };
    const { inputs } = groupOf(document, graphs[depth]!.nodes[step]!)!;
    groups[name] = { inputs, outputs: [{ name: 'shown', type }], nodes: { ...nodes, ...out } };
    nodes = feeding(graphs[depth]!, [step]);
    nodes = { ...nodes, [step]: { ...nodes[step]!, type: GROUP_PREFIX + name } };
    from = `${step}.shown`;
  }
  if (type === 'feature') {
    const inputs = { features: { from: [...companions, from] }, resolution: RESOLUTION };
    nodes = { ...nodes, [unusedName(nodes, 'terrain')]: { type: definitionWithRole(library, 'terrain').type, inputs } };
  }

  const used = groupsUsedBy({ ...document, groups }, Object.values(nodes));
  const { flockwright, seed, world } = document;
  return { flockwright, seed, world, nodes, groups: Object.fromEntries(used) };
}

const fileNumbers = new WeakMap<object, number>();
let files = 0;

/** Equal for two previews that look the same. A file counts by identity, and a node's place on the canvas not at all. */
export function fingerprintOf(preview: GraphDocument): string {
  return JSON.stringify(preview, (key, value: unknown) => {
    if (!isEmbedded(value)) return key === 'position' && Array.isArray(value) && value.length === 2 ? undefined : value;
    if (!fileNumbers.has(value)) fileNumbers.set(value, files++);
    return fileNumbers.get(value);
  });
}
