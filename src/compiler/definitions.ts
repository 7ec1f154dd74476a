import { formatCount, LIMITS } from '../document/limits';
import { didYouMean, fail, quote } from '../document/problems';
import { GROUP_INPUT, GROUP_OUTPUT, GROUP_PREFIX, type Graph, type GraphDocument } from '../document/types';
import { definitionOfGroup, isGroup, type GroupDefinition, type NodeDefinition, type NodeLibrary } from '../sdk/node';
import { isWireType, WIRE_TYPE_NAMES } from '../sdk/ports';

export type Definitions = ReadonlyMap<string, NodeDefinition>;

/** The node types that a document can use: the library's, and its own groups. */
export function definitionsFor(document: GraphDocument, library: NodeLibrary): Definitions {
  const definitions = new Map<string, NodeDefinition>(library);
  for (const [name, group] of Object.entries(document.groups ?? {})) {
    for (const port of [...group.inputs, ...group.outputs]) {
      if (isWireType(port.type)) continue;
      const hint = didYouMean(port.type, Object.keys(WIRE_TYPE_NAMES));
      fail(
        'wrong-type',
        `The port ${quote(port.name)} of the group ${quote(name)} has the unknown type ${quote(port.type)}.${hint}`,
      );
    }
    definitions.set(GROUP_PREFIX + name, definitionOfGroup(GROUP_PREFIX + name, group));
  }
  return definitions;
}

/** Inside a group, these two nodes stand for its ports. */
export function boundaryDefinition(type: string, group: GroupDefinition | undefined): NodeDefinition | undefined {
  if (group && type === GROUP_INPUT) {
    const outputs = Object.entries(group.inputs).map(
      ([name, spec]) => [name, isWireType(spec.type) ? spec.type : 'any'] as const,
    );
    return {
      type,
      title: 'Inputs',
      help: 'What the group is given.',
      inputs: {},
      outputs: Object.fromEntries(outputs),
      nodes: {},
    };
  }
  if (group && type === GROUP_OUTPUT) {
    const inputs = Object.entries(group.outputs).map(([name, wireType]) => [name, { type: wireType }] as const);
    return {
      type,
      title: 'Outputs',
      help: 'What the group gives back.',
      inputs: Object.fromEntries(inputs),
      outputs: {},
      nodes: {},
    };
  }
  return undefined;
}

/** Refuses groups that hold themselves, nest too deep or multiply too far, before any of them is expanded. */
export function checkExpansion(document: GraphDocument, definitions: Definitions): void {
  const measured = new Map<Graph, { nodes: number; depth: number }>();
  const open = new Set<Graph>();
  const tooDeep = (path: string[]): never =>
    fail('limit', `Groups are nested deeper than the limit of ${LIMITS.groupDepth}.`, { path: path.slice(0, 1) });

  function measure(graph: Graph, path: string[]): { nodes: number; depth: number } {
    const known = measured.get(graph);
    if (known) return known;
    if (open.has(graph)) fail('cycle', 'This group contains itself.', { path });
    if (path.length > LIMITS.groupDepth + 8) tooDeep(path);
    open.add(graph);
    const total = { nodes: 0, depth: 0 };
    for (const [id, { type }] of Object.entries(graph.nodes)) {
      const definition = definitions.get(type);
      const inner = definition && isGroup(definition) ? measure(definition, [...path, id]) : undefined;
      total.nodes += inner ? Math.max(1, inner.nodes) : +(type !== GROUP_INPUT && type !== GROUP_OUTPUT);
      // Built-in rules are groups too, but only the document's own count towards its depth.
      total.depth = Math.max(total.depth, (inner?.depth ?? 0) + +type.startsWith(GROUP_PREFIX));
      if (total.depth > LIMITS.groupDepth) tooDeep([...path, id]);
    }
    open.delete(graph);
    measured.set(graph, total);
    return total;
  }

  if (measure(document, []).nodes > LIMITS.expandedNodes) {
    fail(
      'limit',
      `With its groups expanded, the graph has more than the limit of ${formatCount(LIMITS.expandedNodes)} nodes.`,
    );
  }
}
