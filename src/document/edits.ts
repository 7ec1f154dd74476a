import { getOwn, type Graph, type GraphNode, type InputEntry, type Pair } from './types';
import { referencesOf, referenceTo, resolveReference, type WireSource } from './wires';

// Each edit returns a new graph and leaves the old one whole. They work on a document and on a group alike.

export function without<T>(record: Readonly<Record<string, T>>, key: string): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([name]) => name !== key));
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

export function withInput(node: GraphNode, input: string, entry: InputEntry | undefined): GraphNode {
  const { inputs: before = {}, ...rest } = node;
  const inputs = entry === undefined ? without(before, input) : { ...before, [input]: entry };
  return Object.keys(inputs).length > 0 ? { ...rest, inputs } : rest;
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

export function disconnect<G extends Graph>(graph: G, id: string, input: string, index: number): G {
  const existing = referencesOf(getOwn(getOwn(graph.nodes, id)?.inputs, input));
  return index < existing.length ? setInput(graph, id, input, wireOf(existing.toSpliced(index, 1))) : graph;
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
  const placed = Object.entries(graph.nodes).map(([id, node]) => {
    const position = positions.get(id);
    const stays = !position || (position[0] === node.position?.[0] && position[1] === node.position[1]);
    return [id, stays ? node : { ...node, position }] as const;
  });
  return placed.every(([id, node]) => node === graph.nodes[id])
    ? graph
    : { ...graph, nodes: Object.fromEntries(placed) };
}

/** Sends each wire into a node somewhere else, or cuts it where `redirect` gives nothing. */
export function rewire(node: GraphNode, redirect: (reference: string) => string | undefined): GraphNode {
  return Object.entries(node.inputs ?? {}).reduce((result, [input, entry]) => {
    const before = referencesOf(entry);
    const after = before.flatMap((reference) => redirect(reference) ?? []);
    const isSame = before.every((reference, index) => reference === after[index]);
    return isSame ? result : withInput(result, input, wireOf(after));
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
