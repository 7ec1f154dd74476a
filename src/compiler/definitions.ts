import { LIMITS } from '../document/limits';
import { checkNodeCount } from '../document/json-size';
import { didYouMean, fail, quote } from '../document/problems';
import { countNodes, GROUP_INPUT, GROUP_OUTPUT, GROUP_PREFIX, type Graph, type GraphDocument } from '../document/types';
import { adaptedTo, definitionOfGroup, isGroup } from '../sdk/node';
import type { Adaptation, GroupDefinition, NodeDefinition, NodeLibrary } from '../sdk/node';
import { isWireType, WIRE_TYPE_NAMES } from '../sdk/ports';
import { addNodeSize, checkExpandedSize, type ExpandedSize } from './expanded-size';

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
  if (!group || (type !== GROUP_INPUT && type !== GROUP_OUTPUT)) return undefined;
  if (!boundaries.has(group))
    boundaries.set(group, { [GROUP_INPUT]: inputsNode(group), [GROUP_OUTPUT]: outputsNode(group) });
  return boundaries.get(group)![type];
}

/** Every wire from a group's inputs asks for them. */
const boundaries = new WeakMap<GroupDefinition, Record<string, NodeDefinition>>();

function inputsNode(group: GroupDefinition): NodeDefinition {
  const outputs = Object.entries(group.inputs).map(
    ([name, spec]) => [name, isWireType(spec.type) ? spec.type : 'any'] as const,
  );
  return {
    type: GROUP_INPUT,
    title: 'Inputs',
    help: 'What the group is given.',
    inputs: {},
    outputs: Object.fromEntries(outputs),
    nodes: {},
  };
}

function outputsNode(group: GroupDefinition): NodeDefinition {
  const inputs = Object.entries(group.outputs).map(([name, wireType]) => [name, { type: wireType }] as const);
  return {
    type: GROUP_OUTPUT,
    title: 'Outputs',
    help: 'What the group gives back.',
    inputs: Object.fromEntries(inputs),
    outputs: {},
    nodes: {},
  };
}

/** Refuses groups that hold themselves, nest too deep or multiply too far, before any of them is expanded. */
export function checkExpansion(document: GraphDocument, definitions: Definitions): void {
  const measured = new Map<Graph, ExpandedSize & { depth: number }>();
  const open = new Set<Graph>();
  const tooDeep = (path: string[]): never =>
    fail('limit', `Groups are nested deeper than the limit of ${LIMITS.groupDepth}.`, { path: path.slice(0, 1) });

  function measure(graph: Graph, path: string[]): ExpandedSize & { depth: number } {
    const known = measured.get(graph);
    if (known) return known;
    if (open.has(graph)) fail('cycle', 'This group contains itself.', { path });
    if (path.length > LIMITS.groupDepth + 8) tooDeep(path);
    open.add(graph);
    const total = { nodes: 0, keys: 0, bytes: 0, samples: 0, triangles: 0, pixels: 0, depth: 0 };
    checkExpandedSize({ ...total, nodes: leastNodesIn(graph, definitions) });
    for (const [id, node] of Object.entries(graph.nodes)) {
      const { type } = node;
      const definition = adaptedTo(node, definitions.get(type));
      const inner = definition && isGroup(definition) ? measure(definition, [...path, id]) : undefined;
      const size = inner?.nodes ?? (definition as Adaptation | undefined)?.size;
      total.nodes += size === undefined ? +(type !== GROUP_INPUT && type !== GROUP_OUTPUT) : Math.max(1, size);
      addNodeSize(total, id, node, definition, inner);
      // Adapting takes time, so it stops at the limit.
      if (!inner && size !== undefined) checkExpandedSize(total);
      // Built-in rules are groups too, but only the document's own count towards its depth.
      total.depth = Math.max(total.depth, (inner?.depth ?? 0) + +type.startsWith(GROUP_PREFIX));
      if (total.depth > LIMITS.groupDepth) tooDeep([...path, id]);
    }
    open.delete(graph);
    measured.set(graph, total);
    return total;
  }

  // An edit can also go past it, and the file would then not open again.
  checkNodeCount(countNodes(document));
  checkExpandedSize(measure(document, []));
}

function leastNodesIn({ nodes }: Graph, definitions: Definitions): number {
  return Object.values(nodes).reduce((sum, { type, inputs = {} }) => {
    const definition = definitions.get(type);
    return sum + (definition && !isGroup(definition) ? (definition.leastSize?.(inputs) ?? 0) : 0);
  }, 0);
}
