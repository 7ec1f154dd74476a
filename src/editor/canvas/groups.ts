import { unusedName, updateNode } from '../../document/edits';
import { collapse, newId, putGroup } from '../../document/grouping';
import { GROUP_INPUT, GROUP_PREFIX, getOwn } from '../../document/types';
import type { Graph, GraphDocument, GraphNode, Group, GroupPort } from '../../document/types';
import { isWire, referencesOf, resolveReference, type WireSource } from '../../document/wires';
import { isGroup, type GroupDefinition, type NodeDefinition } from '../../sdk/node';
import type { InputSpec } from '../../sdk/ports';
import { carriesValues, heldValue, nameFrom, portNameFor } from '../sliders';
import type { EditorStore } from '../store';

export function isBuiltInRule(definition: NodeDefinition | undefined): definition is GroupDefinition {
  return canEnter(definition) && !definition.type.startsWith(GROUP_PREFIX);
}

/** A group's Inputs and Outputs nodes are defined as groups too, but hold nothing. */
export function canEnter(definition: NodeDefinition | undefined): definition is GroupDefinition {
  return definition !== undefined && isGroup(definition) && !definition.type.startsWith('group-');
}

export function portFrom(
  name: string,
  { type, default: value, many, unit, help, min, max, range, integer }: InputSpec,
): GroupPort {
  return { name, type, default: value, many, unit, help, min, max, range, integer };
}

function groupFrom({ title, help, inputs, outputs, nodes }: GroupDefinition): Group {
  return {
    title: `My ${title}`,
    help,
    inputs: Object.entries(inputs).map(([name, spec]) => portFrom(name, spec)),
    outputs: Object.entries(outputs).map(([name, type]) => ({ name, type })),
    nodes,
  };
}

/**
 * The document with the built-in rule at a path copied into its groups. Built-in rules on the way there are copied
 * too, since a node inside one cannot be changed. Ids stay as they are, so the simulation does too.
 */
export function withEditableRule(store: EditorStore, path: readonly string[]): GraphDocument {
  let document = store.document.peek();
  let within: string | undefined;
  for (const id of path) {
    const parent = within === undefined ? undefined : getOwn(document.groups, within);
    const node: GraphNode | undefined = getOwn((parent ?? document).nodes, id);
    const definition = node && store.definitions.peek().get(node.type);
    if (!canEnter(definition)) break;
    let name = definition.type.slice(GROUP_PREFIX.length);
    if (!definition.type.startsWith(GROUP_PREFIX)) {
      name = unusedName(document.groups ?? {}, definition.type);
      const change = { type: GROUP_PREFIX + name };
      document = parent
        ? putGroup(document, within!, updateNode(parent, id, change))
        : updateNode(document, id, change);
      document = putGroup(document, name, groupFrom(definition));
    }
    within = name;
  }
  return document;
}

/** Those of some nodes that the blackboard has a slider for. It lists only the top level, as the runtime does. */
export function slidersAmong(store: EditorStore, ids: Iterable<string>): string[] {
  const { graph, group } = store.open.peek();
  return [...ids].filter((id) => {
    const node = graph.nodes[id]!;
    return !group && store.definitionOf(node)?.role === 'parameter' && !isWire(getOwn(node.inputs, 'value'));
  });
}

/** Where all that read a port would hold one value without it, the port holds that value, with its unit and range. */
function withValues(store: EditorStore, group: Group): Group {
  const readers = Object.values(group.nodes).flatMap((node) =>
    Object.entries(node.inputs ?? {}).flatMap(([input, entry]) =>
      referencesOf(entry)
        .map((reference) => resolveReference(group, reference))
        .filter((source) => getOwn(group.nodes, source.node)?.type === GROUP_INPUT)
        .map(({ output }) => ({ port: output, ...heldValue(store, node, input) })),
    ),
  );
  const inputs = group.inputs.map((port) => {
    const [first, ...others] = readers.filter((reader) => reader.port === port.name);
    if (first?.value === undefined || !carriesValues(first.spec)) return port;
    const agree = others.every(
      ({ spec, value }) => spec.type === first.spec.type && JSON.stringify(value) === JSON.stringify(first.value),
    );
    return agree ? portFrom(port.name, { ...first.spec, default: first.value }) : port;
  });
  return { ...group, inputs };
}

/**
 * The document with some nodes of the open graph collapsed into a group, and the id of its node. Sliders stay outside,
 * unless there is nothing else.
 */
export function withNewGroup(
  store: EditorStore,
  chosen: ReadonlySet<string>,
  placed: Graph = store.open.peek().graph,
): { document: GraphDocument; id: string } {
  const before = store.document.peek();
  const sliders = new Set(slidersAmong(store, chosen));
  const ids = sliders.size < chosen.size ? new Set([...chosen].filter((id) => !sliders.has(id))) : chosen;
  const portFor = ({ node: id, output }: WireSource, isAlone = false): GroupPort | undefined => {
    const node = getOwn(placed.nodes, id);
    const outputs = Object.entries((node && store.definitionOf(node)?.outputs) ?? {});
    const found = outputs.find(([name]) => output === undefined || name === output);
    const isSlider = node && store.definitionOf(node)?.role === 'parameter';
    if (!found) return undefined;
    if (isAlone && !isSlider) return { name: found[0], type: found[1] };
    return { name: isSlider ? nameFrom(node.title ?? id) : portNameFor(store, placed, id, found[0]), type: found[1] };
  };
  const name = unusedName(before.groups ?? {}, 'group');
  const id = newId(before, 'group');
  // A lone output has no twin to be told from, and sits in the title bar with no label.
  const isLone = collapse(placed, { ids, name, id, portFor }).group.outputs.length === 1;
  const { graph, group } = collapse(placed, {
    ids,
    name,
    id,
    portFor: (source) => portFor(source, isLone && ids.has(source.node)),
  });
  const document = store.withOpenGraph(before, (open) => ({ ...open, nodes: graph.nodes }));
  return { document: putGroup(document, name, withValues(store, group)), id };
}
