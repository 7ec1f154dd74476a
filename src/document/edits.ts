import { getOwn, isRecord } from './types';
import type { Graph, GraphDocument, GraphNode, InputEntry, Json, Pair } from './types';
import { isWire, referencesOf, referenceTo, resolveReference, unwiredValue, type WireSource } from './wires';

// Each edit returns a new graph and leaves the old one whole. They work on a document and on a group alike.

export function without<T>(record: Readonly<Record<string, T>>, key: string): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([name]) => name !== key));
}

/** The same record where no value changes. */
export function mapValues<T>(
  record: Readonly<Record<string, T>>,
  change: (value: T, key: string) => T,
): Readonly<Record<string, T>> {
  const entries = Object.entries(record).map(([key, value]) => [key, change(value, key)] as const);
  return entries.every(([key, value]) => value === record[key]) ? record : Object.fromEntries(entries);
}

export function mapNodes<G extends Graph>(graph: G, change: (node: GraphNode, id: string) => GraphNode): G {
  const nodes = mapValues(graph.nodes, change);
  return nodes === graph.nodes ? graph : { ...graph, nodes };
}

/** Those of the top level, and then those of each group. What does not change stays the same object. */
export function mapAllNodes(document: GraphDocument, change: (node: GraphNode) => GraphNode): GraphDocument {
  const top = mapNodes(document, change);
  const groups = document.groups && mapValues(document.groups, (group) => mapNodes(group, change));
  return groups === document.groups ? top : { ...top, groups };
}

const GRAPH_KEYS = new Set(['nodes', 'groups', 'frames', 'notes', 'seed', 'timeStep', 'world']);

/** Goes back to another version's graph. All else stays as it is now: the title, the lesson, answers, the sweep. */
export function withGraphOf(present: GraphDocument, other: GraphDocument): GraphDocument {
  const kept = Object.entries(present).filter(([key]) => !GRAPH_KEYS.has(key));
  const taken = Object.entries(other).filter(([key]) => GRAPH_KEYS.has(key));
  return Object.fromEntries([...kept, ...taken]) as GraphDocument;
}

export function unusedName(taken: Readonly<Record<string, unknown>>, base: string): string {
  let name = base;
  for (let suffix = 2; Object.hasOwn(taken, name); suffix++) name = `${base}-${suffix}`;
  return name;
}

export function putNode<G extends Graph>(graph: G, id: string, node: GraphNode): G {
  return { ...graph, nodes: { ...graph.nodes, [id]: node } };
}

export function updateNode<G extends Graph>(graph: G, id: string, change: Partial<GraphNode>): G {
  const node = getOwn(graph.nodes, id);
  return node ? putNode(graph, id, { ...node, ...change }) : graph;
}

/** Sets the value that an input returns to when its wires are gone, or with none forgets it. */
export function withUnwiredValue(node: GraphNode, input: string, value: Json | undefined): GraphNode {
  if (unwiredValue(node, input) === value) return node;
  const { unwired: kept, ...rest } = node;
  const before = isRecord(kept) ? kept : {};
  const unwired = value === undefined ? without(before, input) : { ...before, [input]: value };
  return Object.keys(unwired).length > 0 ? { ...rest, unwired } : rest;
}

/** A wire covers the value that was typed, and keeps it. Anything else takes its place. */
export function withInput(node: GraphNode, input: string, entry: InputEntry | undefined): GraphNode {
  const covered = isWire(entry) ? typedValue(node, input) : undefined;
  const { inputs: before = {}, ...rest } = withUnwiredValue(node, input, covered);
  const inputs = entry === undefined ? without(before, input) : { ...before, [input]: entry };
  return Object.keys(inputs).length > 0 ? { ...rest, inputs } : rest;
}

/** What was typed into an input, whether or not a wire covers it now. */
export function typedValue(node: GraphNode, input: string): Json | undefined {
  const entry = getOwn(node.inputs, input);
  return isWire(entry) ? unwiredValue(node, input) : entry;
}

/** Moves an input's value or wires to a new name, or with none drops them. */
export function renameInput(node: GraphNode, name: string, newName: string | undefined): GraphNode {
  const entry = getOwn(node.inputs, name);
  if (entry === undefined) return node;
  const bare = withInput(node, name, undefined);
  return newName ? withInput(withInput(bare, newName, typedValue(node, name)), newName, entry) : bare;
}

/** `undefined` returns the input to its default. */
export function setInput<G extends Graph>(graph: G, id: string, input: string, entry: InputEntry | undefined): G {
  const node = getOwn(graph.nodes, id);
  return node ? putNode(graph, id, withInput(node, input, entry)) : graph;
}

function wireOf(references: readonly string[]): InputEntry | undefined {
  if (references.length === 0) return undefined;
  return { from: references.length === 1 ? references[0]! : references };
}

/** Adds a wire: beside the others where the input takes many, and otherwise in their place. */
export function connect<G extends Graph>(graph: G, source: WireSource, id: string, input: string, many: boolean): G {
  const reference = referenceTo(source);
  const existing = many ? referencesOf(getOwn(getOwn(graph.nodes, id)?.inputs, input)) : [];
  return existing.includes(reference) ? graph : setInput(graph, id, input, wireOf([...existing, reference]));
}

/** Cuts one of an input's wires, or with no index all of them. After the last, the value that was typed is back. */
export function disconnect<G extends Graph>(graph: G, id: string, input: string, index?: number): G {
  const node = getOwn(graph.nodes, id);
  const existing = referencesOf(getOwn(node?.inputs, input));
  if (!node || (index ?? 0) >= existing.length) return graph;
  const left = index === undefined ? [] : existing.toSpliced(index, 1);
  return setInput(graph, id, input, wireOf(left) ?? unwiredValue(node, input));
}

/** Removes nodes and every wire that leaves them. */
export function removeNodes<G extends Graph>(graph: G, ids: Iterable<string>): G {
  const removed = new Set(ids);
  const cutWires = (node: GraphNode): GraphNode =>
    rewire(node, (reference) => (removed.has(resolveReference(graph, reference).node) ? undefined : reference));
  const remaining = Object.entries(graph.nodes).filter(([id]) => !removed.has(id));
  return { ...graph, nodes: Object.fromEntries(remaining.map(([id, node]) => [id, cutWires(node)])) };
}

export function placeNodes<G extends Graph>(graph: G, positions: ReadonlyMap<string, Pair>): G {
  return mapNodes(graph, (node, id) => {
    const position = positions.get(id);
    const stays = !position || (position[0] === node.position?.[0] && position[1] === node.position[1]);
    return stays ? node : { ...node, position };
  });
}

/** Sends each wire into a node somewhere else, or cuts it where `redirect` gives nothing. */
export function rewire(node: GraphNode, redirect: (reference: string) => string | undefined): GraphNode {
  return Object.entries(node.inputs ?? {}).reduce((result, [input, entry]) => {
    const before = referencesOf(entry);
    const after = before.flatMap((reference) => redirect(reference) ?? []);
    const isSame = before.every((reference, index) => reference === after[index]);
    return isSame ? result : withInput(result, input, wireOf(after) ?? unwiredValue(node, input));
  }, node);
}

/** One wire, by where it arrives. */
export interface WireEnd {
  readonly node: string;
  readonly input: string;
  readonly index: number;
}

/** Leads a wire through a node, keeping its place among the wires of its input. */
export function insertOnWire<G extends Graph>(graph: G, end: WireEnd, through: WireSource, input: string): G {
  const references = referencesOf(getOwn(getOwn(graph.nodes, end.node)?.inputs, end.input));
  const from = references[end.index];
  if (from === undefined) return graph;
  const fed = setInput(graph, through.node, input, { from });
  return setInput(fed, end.node, end.input, wireOf(references.with(end.index, referenceTo(through))));
}
