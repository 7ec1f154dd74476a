import { parseFormula } from '../../nodes/shared/formula/parse';
import { mapNodes, putNode, rewire } from '../document/edits';
import { fail } from '../document/problems';
import { getOwn, GROUP_INPUT, type Graph, type GraphNode, type InputEntry } from '../document/types';
import { isWire, referencesOf, referenceTo, resolveReference, type WireSource } from '../document/wires';
import { postOrder } from '../ir/walk';
import { entryAt, FORMULA, soundFormulaOf, sourceOf, type Converted, type Surroundings } from './conversion';
import { isMathsType, mathsOfFormula, mathsOfNode, type Maths, type Unknown } from './maths';
import { FormulaWriter } from './writer';

export function canCollapse({ type, muted }: GraphNode): boolean {
  return !muted && (type === FORMULA || isMathsType(type));
}

/**
 * Turns the maths among some nodes into formulas, one for each value that leaves them, which keeps the id of the node
 * that gave it. Other nodes stay, and are wired to the ports. Throws a `GraphError` that says why it cannot be done.
 */
export function collapseToFormulas<G extends Graph>(
  graph: G,
  ids: Iterable<string>,
  around: Surroundings,
): Converted<G> {
  const members = new Set([...ids].filter((id) => getOwn(graph.nodes, id) && canCollapse(graph.nodes[id]!)));
  const { owners, ends } = divide(graph, members, around);
  const merged = new Set([...owners].flatMap(([id, owner]) => (id === owner ? [] : [owner])));
  const changing = [...ends].filter(([id]) => merged.has(id) || graph.nodes[id]!.type !== FORMULA);
  if (changing.length === 0) fail('bad-value', 'Select the maths nodes to collapse first.');

  let result = graph;
  for (const [id, output] of changing) {
    const { title, position } = graph.nodes[id]!;
    const inputs = inputsFor(graph, { node: id, output }, (other) => owners.get(other) === id, around);
    result = putNode(result, id, { type: FORMULA, ...(title && { title }), ...(position && { position }), inputs });
  }
  const kept = Object.entries(result.nodes).filter(([id]) => (owners.get(id) ?? id) === id);
  const redirect = (reference: string): string => {
    const { node } = resolveReference(graph, reference);
    return ends.has(node) ? node : reference;
  };
  const remaining = { ...result, nodes: Object.fromEntries(kept) };
  return { graph: mapNodes(remaining, (node) => rewire(node, redirect)), ids: changing.map(([id]) => id) };
}

interface Division {
  /** For each node that goes into a formula, the node at that formula's end. */
  readonly owners: ReadonlyMap<string, string>;
  /** The output of each end that its formula gives. */
  readonly ends: ReadonlyMap<string, string>;
}

/** A node goes into the formula that all its wires lead to, or else ends one. With two outputs in use, it can end none. */
function divide(graph: Graph, members: ReadonlySet<string>, around: Surroundings): Division {
  const takers = new Map([...members].map((id) => [id, [] as { id: string; output: string }[]]));
  for (const [id, { inputs = {} }] of Object.entries(graph.nodes)) {
    for (const reference of Object.values(inputs).flatMap(referencesOf)) {
      const { node, output } = sourceOf(graph, reference, around);
      takers.get(node)?.push({ id, output });
    }
  }
  const owners = new Map<string, string>();
  const ends = new Map<string, string>();
  const place = (id: string): void => {
    const wires = takers.get(id)!;
    const [owner, ...others] = new Set(wires.map((wire) => owners.get(wire.id)));
    const [output = sourceOf(graph, id, around).output, second] = new Set(wires.map((wire) => wire.output));
    if (owner !== undefined && others.length === 0) owners.set(id, owner);
    else if (second === undefined) {
      owners.set(id, id);
      ends.set(id, output);
    }
  };
  postOrder(
    members,
    (id) => takers.get(id)!.flatMap((wire) => (members.has(wire.id) ? [wire.id] : [])),
    place,
    () => fail('cycle', 'These nodes feed each other in a cycle. Cut one of the wires first.'),
  );
  return { owners, ends };
}

/** The expression and the ports of the formula that gives one output. */
function inputsFor(
  graph: Graph,
  end: Required<WireSource>,
  isInside: (id: string) => boolean,
  around: Surroundings,
): Record<string, InputEntry> {
  const known = new Map<string, Maths>();
  const entries = new Map<Unknown, InputEntry>();
  const once = (key: readonly string[], make: () => Maths): Maths => {
    const text = JSON.stringify(key);
    if (!known.has(text)) known.set(text, make());
    return known.get(text)!;
  };
  const port = (hint: string, entry: InputEntry, fullerHint?: string): Unknown => {
    const unknown: Unknown = { kind: 'unknown', hint, ...(fullerHint && { fullerHint }) };
    entries.set(unknown, entry);
    return unknown;
  };
  const portFrom = (source: Required<WireSource>, entry: InputEntry): Unknown => {
    const isGroupInput = getOwn(graph.nodes, source.node)?.type === GROUP_INPUT;
    return port(nameOf(graph, source, around), entry, isGroupInput ? undefined : referenceTo(source));
  };

  /** A formula's port keeps its `name`, and stays a port where it holds a value. */
  const inputOf = (id: string, input: string, name?: string): Maths | undefined => {
    const entry = entryAt(graph, id, input, around);
    if (entry === undefined) return undefined;
    if (!isWire(entry))
      return name === undefined
        ? { kind: 'quantity', value: entry }
        : once([id, 'port', name], () => port(name, entry));
    const source = sourceOf(graph, entry.from as string, around);
    return once([source.node, source.output], () =>
      isInside(source.node) ? outputOf(source) : name === undefined ? portFrom(source, entry) : port(name, entry),
    );
  };
  const outputOf = ({ node: id, output }: Required<WireSource>): Maths => {
    const node = graph.nodes[id]!;
    const naming = { hint: nameOf(graph, { node: id, output }, around), isNamed: Boolean(node.title) };
    if (node.type === FORMULA) return mathsOfFormula(soundFormulaOf(node), (name) => inputOf(id, name, name)!, naming);
    return (
      mathsOfNode(node.type, output, (input) => inputOf(id, input), naming) ??
      fail('bad-wire', `Mend the wire from ${referenceTo({ node: id, output })} first.`)
    );
  };

  const writer = new FormulaWriter(outputOf(end));
  const expression = writer.formula();
  const { error } = parseFormula(expression);
  if (error) fail('limit', `That is too much for one formula. ${error.message.replace(/^[^:]*\d: /, '')}`);
  const ports = [...writer.unknowns].map(([unknown, name]) => [name, entries.get(unknown)]);
  return { expression, ...Object.fromEntries(ports) };
}

/** An output's own name where its node has several, and otherwise the node's. */
function nameOf(graph: Graph, { node: id, output }: Required<WireSource>, around: Surroundings): string {
  const node = getOwn(graph.nodes, id);
  const outputs = Object.keys((node && around.definitionOf(node)?.outputs) ?? {});
  if (node?.type === GROUP_INPUT || (outputs.length > 1 && !(node?.title && isMathsType(node.type)))) return output;
  return node?.title || id;
}
