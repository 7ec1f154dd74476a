import type { OutputFacts } from '../../compiler/build';
import { connect, disconnect, insertOnWire, setInput } from '../../document/edits';
import { putGroup, unusedPortName } from '../../document/grouping';
import type { ProblemCode } from '../../document/problems';
import { GROUP_INPUT, GROUP_OUTPUT, GROUP_PREFIX, getOwn } from '../../document/types';
import type { GraphDocument, GroupPort } from '../../document/types';
import { referenceTo } from '../../document/wires';
import type { NodeDefinition } from '../../sdk/node';
import { canConnect, isWireType, WIRE_TYPE_NAMES, type InputSpec, type WireType } from '../../sdk/ports';
import { portFrom } from './groups';
import { refusalOf } from './refusal';
import type { Port, SceneNode, SceneWire } from './scene';
import type { GraphChange, GraphView } from './view';

/** A changed document, or why there can be none. */
export type Outcome = { readonly document: GraphDocument } | { readonly refusal: string };

export function outcomeOf(view: GraphView, document: GraphDocument, faults?: readonly ProblemCode[]): Outcome {
  const refusal = refusalOf(view.store, document, faults);
  return refusal === undefined ? { document } : { refusal };
}

/** The first that works, or else the first one's refusal. */
export function firstWorking<Way>(ways: readonly Way[], attempt: (way: Way) => Outcome): Outcome | undefined {
  let first: Outcome | undefined;
  for (const way of ways) {
    const outcome = attempt(way);
    if ('document' in outcome) return outcome;
    first ??= outcome;
  }
  return first;
}

/** Returns whether the document was changed. */
export function applyOutcome(view: GraphView, outcome: Outcome): boolean {
  if ('document' in outcome) view.commit(outcome.document);
  else view.host.onMessage(outcome.refusal);
  return 'document' in outcome;
}

const RATES: Readonly<Record<OutputFacts['rate'], string>> = {
  constant: '',
  step: ', per step',
  agent: ', per agent',
  neighbour: ', per neighbour',
  sample: ', per terrain sample',
};

export function describeFacts({ type, rate }: OutputFacts): string {
  return WIRE_TYPE_NAMES[type] + RATES[rate];
}

const RATES_WITHIN: Readonly<Record<NonNullable<InputSpec['rate']>, readonly OutputFacts['rate'][]>> = {
  constant: ['constant'],
  agent: ['constant', 'step', 'agent'],
  sample: ['constant', 'sample'],
};

/** A quick guess, for what to offer and what to fade. The compiler has the last word. */
export function suits({ type, rate }: OutputFacts, spec: InputSpec): boolean {
  return isWireType(spec.type) && canConnect(type, spec.type) && (!spec.rate || RATES_WITHIN[spec.rate].includes(rate));
}

/** The inputs of a node type that could take a wire. */
export function inputsFor(definition: NodeDefinition | undefined, facts: OutputFacts): string[] {
  const inputs = Object.entries(definition?.inputs ?? {}).filter(([, spec]) => suits(facts, spec));
  const isNatural = ({ type }: InputSpec): number =>
    +(type === facts.type || (type === 'number' && facts.type !== 'bool'));
  return inputs.sort(([, a], [, b]) => isNatural(b) - isNatural(a)).map(([name]) => name);
}

export function specAt(view: GraphView, { node, name }: Port): InputSpec {
  return getOwn(view.scene.peek().nodes.get(node)?.definition?.inputs, name) ?? { type: 'any' };
}

export function factsAt(view: GraphView, port: Port): OutputFacts {
  if (port.side === 'in') return { type: specAt(view, port).type as WireType, rate: 'constant' };
  return view.scene.peek().nodes.get(port.node)!.facts.get(port.name)!;
}

function outputFirst(a: Port, b: Port): [from: Port, to: Port] {
  return a.side === 'out' ? [a, b] : [b, a];
}

export function mayJoin(view: GraphView, a: Port, b: Port): boolean {
  const [from, to] = outputFirst(a, b);
  return a.side !== b.side && a.node !== b.node && suits(factsAt(view, from), specAt(view, to));
}

/** The ports of a node that a wire from `origin` may join, folded ones too. */
export function portsFor(view: GraphView, origin: Port, { nodeId: node, definition, shape }: SceneNode): Port[] {
  const ports: Port[] =
    origin.side === 'in'
      ? shape.outputs.map(({ name }) => ({ node, side: 'out', name }))
      : inputsFor(definition, factsAt(view, origin)).map((name) => ({ node, side: 'in', name }));
  return ports.filter((port) => mayJoin(view, origin, port));
}

export function cutting({ end }: SceneWire): GraphChange {
  return (graph) => disconnect(graph, end.node, end.input, end.index);
}

/** Wires two ports together. `lifted` is the wire that is being moved, if any. */
export function join(view: GraphView, a: Port, b: Port, lifted?: SceneWire): Outcome {
  if (a.side === b.side)
    return { refusal: 'A wire runs from an output, on the right of a node, to an input on the left.' };
  if (a.node === b.node) return { refusal: 'A node cannot feed itself: that would be a cycle.' };
  const [from, to] = outputFirst(a, b);
  const scene = view.scene.peek();
  const facts = factsAt(view, from);
  const spec = specAt(view, to);
  const { type } = facts;
  if (!canConnect(type, spec.type as WireType)) {
    return {
      refusal: `This takes ${WIRE_TYPE_NAMES[spec.type as WireType]}, but the wire carries ${WIRE_TYPE_NAMES[type]}.`,
    };
  }
  const twin = scene.wiresAt(to.node).find(({ from: source, output, end }) => {
    return source.nodeId === from.node && output === from.name && end.node === to.node && end.input === to.name;
  });
  if (twin) return { document: view.store.document.peek() };
  const source = scene.nodes.get(from.node)!.sourceFor(from.name);
  const wired = view.changed((graph) =>
    connect(lifted ? cutting(lifted)(graph) : graph, source, to.node, to.name, spec.many === true),
  );
  const outcome = outcomeOf(view, wired);
  // The compiler does not look at a node that a broken one feeds.
  if ('refusal' in outcome || suits(facts, spec)) return outcome;
  const most = describeFacts({ type: spec.type as WireType, rate: spec.rate! });
  return {
    refusal: `This takes ${most}${spec.rate === 'constant' ? ' that is constant' : ''}, but the wire carries ${describeFacts(facts)}.`,
  };
}

/** A wire dropped on a node's body takes the first free port that works, or makes a new port of a group. */
export function joinNode(view: GraphView, origin: Port, node: SceneNode, lifted?: SceneWire): Outcome {
  const isFree = (port: Port): boolean =>
    port.side === 'out' || specAt(view, port).many === true || !node.arriving.has(port.name);
  const ports = portsFor(view, origin, node).filter((port) => isFree(port) && node.portAt(port.side, port.name));
  const addsInput = origin.side === 'in' && node.data.type === GROUP_INPUT;
  const addsOutput = origin.side === 'out' && node.data.type === GROUP_OUTPUT && ports.length === 0;
  if (addsInput || addsOutput) return outcomeOf(view, withGroupPort(view, origin, node));
  const carried = WIRE_TYPE_NAMES[factsAt(view, origin).type];
  const lack =
    origin.side === 'in' ? `no output that gives ${carried}` : `no free input for this wire, which carries ${carried}`;
  return firstWorking(ports, (port) => join(view, origin, port, lifted)) ?? { refusal: `${node.caption} has ${lack}.` };
}

function withGroupPort(view: GraphView, origin: Port, boundary: SceneNode): GraphDocument {
  const document = view.store.document.peek();
  const groupName = view.store.open.peek().group!.type.slice(GROUP_PREFIX.length);
  const group = getOwn(document.groups, groupName)!;
  const node = view.scene.peek().nodes.get(origin.node)!;
  const side = origin.side === 'in' ? 'inputs' : 'outputs';
  const name = unusedPortName(group[side], origin.name || 'value');
  const value = node.shape.inputs.find((row) => row.name === origin.name)?.value;
  const port: GroupPort =
    origin.side === 'in'
      ? portFrom(name, { ...specAt(view, origin), default: value })
      : { name, type: factsAt(view, origin).type };
  return view.changed(
    (graph) =>
      origin.side === 'in'
        ? connect(graph, { node: boundary.nodeId, output: name }, origin.node, origin.name, port.many === true)
        : setInput(graph, boundary.nodeId, name, { from: referenceTo(node.sourceFor(origin.name)) }),
    putGroup(document, groupName, { ...group, [side]: [...group[side], port] }),
  );
}

/** Makes a change and then leads a wire through a node, in the first of some ways that works. */
export function firstInsertion(view: GraphView, change: GraphChange, ways: GraphChange[]): Outcome | undefined {
  return firstWorking(ways, (insert) => {
    const document = view.changed((graph) => insert(change(graph)));
    return outcomeOf(view, document);
  });
}

/** The ways in which a node of some type could sit on a wire. */
export function waysOnto(
  view: GraphView,
  wire: SceneWire,
  id: string,
  definition: NodeDefinition | undefined,
): GraphChange[] {
  const wanted = specAt(view, { node: wire.end.node, side: 'in', name: wire.end.input }).type as WireType;
  const outputs = Object.entries(definition?.outputs ?? {}).flatMap(([output, type], index) =>
    canConnect(type, wanted) ? [index === 0 ? { node: id } : { node: id, output }] : [],
  );
  const inserting =
    (source: (typeof outputs)[number], input: string): GraphChange =>
    (graph) =>
      insertOnWire(graph, wire.end, source, input);
  return inputsFor(definition, wire.facts).flatMap((input) => outputs.map((source) => inserting(source, input)));
}
