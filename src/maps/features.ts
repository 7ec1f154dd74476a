import { connect, putNode } from '../document/edits';
import { newId } from '../document/grouping';
import type { GraphDocument, GraphNode } from '../document/types';
import type { NodeDefinition } from '../sdk/node';
import { definitionWithRole, idsWithRole, roleOf } from '../sdk/roles';

/** The top-level input that takes the ground's features: a Terrain's, or else that of a group round one. */
export function featuresInput(
  { nodes }: GraphDocument,
  definitions: ReadonlyMap<string, NodeDefinition>,
): { node: string; input: string } | undefined {
  const takers = Object.entries(nodes).flatMap(([node, { type, muted }]) =>
    Object.entries(definitions.get(type)?.inputs ?? {})
      .filter(([, spec]) => spec.type === 'feature' && spec.many && !muted)
      .map(([input]) => ({ node, input })),
  );
  return takers.find(({ node }) => roleOf(nodes[node], definitions) === 'terrain') ?? takers[0];
}

/**
 * Adds a feature, wired into the Terrain. A Terrain with these inputs is added where the document has none. One that
 * is shut in a group cannot be reached, and then `isWired` is false.
 */
export function addFeature(
  document: GraphDocument,
  definitions: ReadonlyMap<string, NodeDefinition>,
  feature: GraphNode,
  terrainInputs?: GraphNode['inputs'],
): { document: GraphDocument; id: string; isWired: boolean } {
  const id = newId(document, feature.type);
  let added = putNode(document, id, feature);
  const isShutIn = Object.values(document.groups ?? {}).some(
    (group) => idsWithRole(group, definitions, 'terrain').length > 0,
  );
  if (!isShutIn && !featuresInput(added, definitions)) {
    const { type } = definitionWithRole(definitions, 'terrain');
    added = putNode(added, newId(added, type), { type, ...(terrainInputs && { inputs: terrainInputs }) });
  }
  const taker = featuresInput(added, definitions);
  const outputs = Object.entries(definitions.get(feature.type)!.outputs);
  const index = outputs.findIndex(([, type]) => type === 'feature');
  const source = { node: id, output: index > 0 ? outputs[index]![0] : undefined };
  return { document: taker ? connect(added, source, taker.node, taker.input, true) : added, id, isWired: !!taker };
}
