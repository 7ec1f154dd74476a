import { disconnect, updateNode } from '../document/edits';
import { groupOf, type Graph, type GraphDocument } from '../document/types';
import { sourcesOf, upstream } from '../document/upstream';
import type { NodeDefinition } from '../sdk/node';
import { roleOf } from '../sdk/roles';
import { featuresInput } from './features';

type Definitions = ReadonlyMap<string, NodeDefinition>;

/** Whether any of these nodes gives the land heights of its own, through masks and inside groups too. */
function shapesLand(
  document: GraphDocument,
  definitions: Definitions,
  graph: Graph,
  ids: readonly string[],
  seen = new Set<Graph>(),
): boolean {
  const inputsOf = (id: string): NodeDefinition['inputs'] => definitions.get(graph.nodes[id]!.type)?.inputs ?? {};
  const feeding = upstream(
    graph,
    ids,
    (id, input) => inputsOf(id)[input]?.type === 'feature' || roleOf(graph.nodes[id], definitions) === 'reroute',
  );
  return [...feeding].some((id) => {
    const node = graph.nodes[id]!;
    const group = groupOf(document, node);
    if (group)
      return !seen.has(group) && shapesLand(document, definitions, group, Object.keys(group.nodes), seen.add(group));
    const { outputs = {}, role } = definitions.get(node.type) ?? {};
    const passesOn = role === 'reroute' || Object.values(inputsOf(id)).some(({ type }) => type === 'feature');
    return Object.values(outputs).includes('feature') && role !== 'cover' && !passesOn;
  });
}

/** The document with all that shapes its land unwired from the Terrain, and the ids of those nodes and of the rest. */
export function withoutLand(
  document: GraphDocument,
  definitions: Definitions,
): { document: GraphDocument; unwired: string[]; kept: string[]; isLandShutIn: boolean } {
  const taker = featuresInput(document, definitions);
  if (!taker) return { document, unwired: [], kept: [], isLandShutIn: false };
  const node = document.nodes[taker.node]!;
  const sources = sourcesOf(document, node.inputs?.[taker.input]);
  const isLand = sources.map((id) => shapesLand(document, definitions, document, [id]));
  const group = groupOf(document, node);
  return {
    document: isLand.reduceRight(
      (rest, isCut, at) => (isCut ? disconnect(rest, taker.node, taker.input, at) : rest),
      document,
    ),
    unwired: sources.filter((_, at) => isLand[at]),
    kept: sources.filter((_, at) => !isLand[at]),
    isLandShutIn: group !== undefined && shapesLand(document, definitions, group, Object.keys(group.nodes)),
  };
}

/** Mutes land that was unwired and now feeds nothing. It would otherwise ask to be wired in again, on top of the new land. */
export function withIdleLandMuted(
  document: GraphDocument,
  definitions: Definitions,
  unwired: readonly string[],
): GraphDocument {
  const old = upstream(document, unwired);
  const isUsed = (id: string): boolean => !old.has(id) || roleOf(document.nodes[id], definitions) === 'parameter';
  const used = upstream(document, Object.keys(document.nodes).filter(isUsed));
  return [...old].reduce((rest, id) => (used.has(id) ? rest : updateNode(rest, id, { muted: true })), document);
}
