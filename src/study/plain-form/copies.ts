import { library } from '../../../nodes';
import { mapNodes, rewire, updateNode } from '../../document/edits';
import type { Graph, Group } from '../../document/types';
import { referenceTo, resolveReference } from '../../document/wires';
import { isGroup, type GroupDefinition } from '../../sdk/node';

/** The built-in rule that Make editable copied a group from. */
export function ruleCopiedAs(name: string): GroupDefinition | undefined {
  const definition = library.get(name) ?? library.get(name.replace(/-\d+$/, ''));
  return definition && isGroup(definition) ? definition : undefined;
}

/** Makes a group's node one of the rule that the group is a copy of. A port that was renamed is known by its place. */
export function asRule<G extends Graph>(graph: G, id: string, copy: Group, rule: GroupDefinition): G {
  const nameOf = (side: 'inputs' | 'outputs', name: string): string | undefined => {
    if (Object.hasOwn(rule[side], name)) return name;
    const former = Object.keys(rule[side])[copy[side].findIndex((port) => port.name === name)];
    return copy[side].some((port) => port.name === former) ? undefined : former;
  };
  const inputs = Object.entries(graph.nodes[id]!.inputs ?? {}).flatMap(([name, entry]) => {
    const input = nameOf('inputs', name);
    return input === undefined ? [] : [[input, entry]];
  });
  const redirect = (reference: string): string | undefined => {
    const { node, output } = resolveReference(graph, reference);
    if (node !== id || output === undefined) return reference;
    const name = nameOf('outputs', output);
    return name && referenceTo({ node, output: name });
  };
  const retyped = updateNode(graph, id, { type: rule.type, inputs: Object.fromEntries(inputs) });
  return mapNodes(retyped, (node) => rewire(node, redirect));
}
