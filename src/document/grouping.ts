import { mapNodes, mapValues, putNode, renameInput, rewire, unusedName } from './edits';
import { fail, quote } from './problems';
import { getOwn, graphsIn, GROUP_INPUT, GROUP_OUTPUT, GROUP_PREFIX, groupNameOf, groupsUsedBy } from './types';
import type { Graph, GraphDocument, GraphNode, Group, GroupPort, Pair } from './types';
import { referenceTo, resolveReference, type WireSource } from './wires';

export function putGroup(document: GraphDocument, name: string, group: Group): GraphDocument {
  return { ...document, groups: { ...document.groups, [name]: group } };
}

/** Drops the groups whose last node an edit took, and those that only they used. One that never had a node stays. */
export function withoutAbandonedGroups(
  before: GraphDocument,
  after: GraphDocument,
  isKept: (name: string) => boolean = () => false,
): GraphDocument {
  if (!after.groups) return after;
  const used = new Set(graphsIn(before).flatMap(({ nodes }) => Object.values(nodes).map(groupNameOf)));
  const all = Object.entries(after.groups);
  const spare = all
    .filter(([name]) => !used.has(name) || isKept(name))
    .map(([name]) => ({ type: GROUP_PREFIX + name }));
  const needed = groupsUsedBy(after, [...Object.values(after.nodes), ...spare]);
  if (needed.size === all.length) return after;
  return {
    ...after,
    groups: needed.size > 0 ? Object.fromEntries(all.filter(([name]) => needed.has(name))) : undefined,
  };
}

/** Unused in the groups too, since a collapsed node still draws its random numbers by its id. */
export function newId(document: GraphDocument, type: string): string {
  const taken = Object.fromEntries(graphsIn(document).flatMap(({ nodes }) => Object.entries(nodes)));
  return unusedName(taken, type.replace(GROUP_PREFIX, '').replaceAll('.', '-') || 'node');
}

/** A port's name must not be one of the others'. */
export function unusedPortName(ports: readonly GroupPort[], base: string): string {
  return unusedName(Object.fromEntries(ports.map((port) => [port.name, port])), base);
}

export interface Collapse {
  readonly ids: ReadonlySet<string>;
  /** The new group's name, and the id of the node that stands for it. */
  readonly name: string;
  readonly id: string;
  /** The port that suits a wire from this output, or nothing if there is no such output. */
  readonly portFor: (source: WireSource) => GroupPort | undefined;
}

const BOUNDARY_GAP = 220;

/** Moves nodes into a new group, with a port for each wire that crosses its edge. */
export function collapse<G extends Graph>(graph: G, { ids, name, id, portFor }: Collapse): { graph: G; group: Group } {
  const members = Object.entries(graph.nodes).filter(([member]) => ids.has(member));
  const [inId, outId] = ['in', 'out'].map((base) => unusedName(Object.fromEntries(members), base)) as [string, string];
  const inputs = new Map<string, GroupPort>();
  const outputs = new Map<string, GroupPort>();
  const portOn = (side: Map<string, GroupPort>, reference: string): string => {
    if (!side.has(reference)) {
      const port = portFor(resolveReference(graph, reference)) ?? { name: 'value', type: 'any' };
      side.set(reference, { ...port, name: unusedPortName([...side.values()], port.name) });
    }
    return side.get(reference)!.name;
  };
  const wiresOf = (side: Map<string, GroupPort>): GraphNode['inputs'] =>
    side.size > 0 ? Object.fromEntries([...side].map(([from, port]) => [port.name, { from }])) : undefined;

  const usedInside = new Set<string>();
  const inner = members.map(([member, node]) => [
    member,
    rewire(node, (reference) => {
      const source = resolveReference(graph, reference).node;
      usedInside.add(source);
      return ids.has(source) ? reference : referenceTo({ node: inId, output: portOn(inputs, reference) });
    }),
  ]);
  const viaGroup = (reference: string): string =>
    ids.has(resolveReference(graph, reference).node)
      ? referenceTo({ node: id, output: portOn(outputs, reference) })
      : reference;
  const outer = Object.entries(graph.nodes).flatMap(([other, node]) =>
    ids.has(other) ? [] : [[other, rewire(node, viaGroup)]],
  );
  // With no wire leaving it, the group gives what its last nodes give.
  if (outputs.size === 0) {
    for (const [member] of members) if (!usedInside.has(member) && portFor({ node: member })) portOn(outputs, member);
  }

  const [xs, ys] = [0, 1].map((axis) => members.map(([, node]) => node.position?.[axis] ?? 0)) as [number[], number[]];
  const middle = (values: number[]): number => Math.round((Math.min(...values) + Math.max(...values)) / 2);
  const at = (x: number): Pair => [x, middle(ys)];
  const group: Group = {
    title: name.charAt(0).toUpperCase() + name.slice(1).replaceAll('-', ' '),
    inputs: [...inputs.values()],
    outputs: [...outputs.values()],
    nodes: {
      ...Object.fromEntries(inner),
      [inId]: { type: GROUP_INPUT, position: at(Math.min(...xs) - BOUNDARY_GAP) },
      [outId]: { type: GROUP_OUTPUT, position: at(Math.max(...xs) + BOUNDARY_GAP), inputs: wiresOf(outputs) },
    },
  };
  const instance = { type: GROUP_PREFIX + name, position: at(middle(xs)), inline: true, inputs: wiresOf(inputs) };
  return { graph: putNode({ ...graph, nodes: Object.fromEntries(outer) }, id, instance), group };
}

export interface PortPlace {
  readonly group: string;
  readonly side: 'inputs' | 'outputs';
  readonly name: string;
}

/** Renames a group's port, or with no new name removes it, along with its wires inside and on every instance. */
export function changePort(document: GraphDocument, port: PortPlace, newName: string | undefined): GraphDocument {
  const { side, name } = port;
  const group = getOwn(document.groups, port.group)!;
  // A wire that names only the node means its first port, so it outlasts a new name but not a removal.
  const removesFirst = newName === undefined && group[side][0]?.name === name;

  // A port is an input of one kind of node, and an output of another.
  function update<G extends Graph>(graph: G): G {
    const instance = GROUP_PREFIX + port.group;
    const isInside = graph === (group as Graph);
    const boundary = isInside ? (side === 'inputs' ? GROUP_INPUT : GROUP_OUTPUT) : undefined;
    const [taker, giver] = side === 'inputs' ? [instance, boundary] : [boundary, instance];
    const redirect = (reference: string): string | undefined => {
      const { node, output } = resolveReference(graph, reference);
      const isFromPort =
        giver && getOwn(graph.nodes, node)?.type === giver && (output === undefined ? removesFirst : output === name);
      return isFromPort ? newName && referenceTo({ node, output: newName }) : reference;
    };
    return mapNodes(graph, (before) => {
      const node = rewire(before, redirect);
      return node.type === taker ? renameInput(node, name, newName) : node;
    });
  }

  const ports = group[side].flatMap((each) => (each.name !== name ? each : newName ? { ...each, name: newName } : []));
  const groups = mapValues(document.groups!, (each) =>
    each === group ? { ...update(each), [side]: ports } : update(each),
  );
  return { ...update(document), groups };
}

/** As `changePort`, for a name that was typed. Throws a `GraphError` for one that cannot be used. */
export function renamePort(document: GraphDocument, port: PortPlace, newName: string): GraphDocument {
  if (newName === port.name) return document;
  if (newName === '') fail('bad-value', 'A port needs a name.');
  if (getOwn(document.groups, port.group)![port.side].some(({ name }) => name === newName))
    fail('bad-value', `There is already a port named ${quote(newName)}.`);
  return changePort(document, port, newName);
}
