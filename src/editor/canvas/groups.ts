import { placeNodes, unusedName, updateNode } from '../../document/edits';
import { collapse, newId, putGroup, type Collapse } from '../../document/grouping';
import { GROUP_PREFIX, getOwn } from '../../document/types';
import type { GraphDocument, GraphNode, Group, GroupPort, Pair } from '../../document/types';
import { isGroup, type GroupDefinition, type NodeDefinition } from '../../sdk/node';
import type { InputSpec } from '../../sdk/ports';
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
  { type, default: value, many, unit, help, min, max, range }: InputSpec,
): GroupPort {
  return { name, type, default: value, many, unit, help, min, max, range };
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

/** The document with some nodes of the open graph collapsed into a group, and the id of the group's node. */
export function withNewGroup(
  store: EditorStore,
  ids: ReadonlySet<string>,
  positions: ReadonlyMap<string, Pair>,
): { document: GraphDocument; id: string } {
  const before = store.document.peek();
  const placed = placeNodes(store.open.peek().graph, positions);
  const portFor: Collapse['portFor'] = ({ node: id, output }) => {
    const node = getOwn(placed.nodes, id);
    const outputs = Object.entries((node && store.definitionOf(node)?.outputs) ?? {});
    const found = outputs.find(([name]) => output === undefined || name === output);
    return found && { name: found[0], type: found[1] };
  };
  const name = unusedName(before.groups ?? {}, 'group');
  const id = newId(before, 'group');
  const { graph, group } = collapse(placed, { ids, name, id, portFor });
  const document = store.withOpenGraph(before, (open) => ({ ...open, nodes: graph.nodes }));
  return { document: putGroup(document, name, group), id };
}
