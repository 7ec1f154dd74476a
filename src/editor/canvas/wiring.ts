import type { OutputFacts } from '../../compiler/build';
import { connect, disconnect, setInput } from '../../document/edits';
import { putGroup, unusedPortName } from '../../document/grouping';
import type { ProblemCode } from '../../document/problems';
import { GROUP_INPUT, GROUP_OUTPUT, GROUP_PREFIX, getOwn } from '../../document/types';
import type { GraphDocument, GroupPort } from '../../document/types';
import { referenceTo } from '../../document/wires';
import type { NodeDefinition } from '../../sdk/node';
import { canConnect, isWireType, WIRE_TYPE_NAMES, type InputSpec, type WireType } from '../../sdk/ports';
import type { Quantity } from '../../sdk/quantities';
import { describeQuantity, FIT, fitOf, givenAt, wantedAt, wantedBy } from '../quantities';
import { carriesValues, heldValue, withValueTaken } from '../sliders';
import { connectAsMeant, connectExactly } from './connecting';
import { portFrom } from './groups';
import { refusalOf } from './refusal';
import { commitWithRoom, type Arrival } from './room';
import type { Port, SceneNode, SceneWire } from './scene';
import type { GraphChange, GraphView } from './view';

/** A changed document, or why there can be none. */
export type Outcome = { readonly document: GraphDocument; readonly arrival?: Arrival } | { readonly refusal: string };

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
  if ('document' in outcome) commitWithRoom(view, outcome.document, outcome.arrival);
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

/** The inputs of a node type that could take a wire and are meant to, the likeliest first. */
export function inputsFor(
  view: GraphView,
  definition: NodeDefinition,
  facts: OutputFacts,
  quantity?: Quantity,
): string[] {
  const fit = (input: string): number => fitOf(quantity, wantedBy(view.store, definition, input));
  return suitedInputs(definition, facts)
    .filter((input) => fit(input) !== FIT.clash)
    .sort((a, b) => fit(b) - fit(a));
}

function suitedInputs(definition: NodeDefinition | undefined, facts: OutputFacts): string[] {
  const inputs = Object.entries(definition?.inputs ?? {}).filter(([, spec]) => !spec.isForEditor && suits(facts, spec));
  const usual = facts.type === 'number' ? 'float' : facts.type;
  const isNatural = ({ type }: InputSpec): number => +(type === usual || (type === 'number' && usual !== 'bool'));
  return inputs.sort(([, a], [, b]) => isNatural(b) - isNatural(a)).map(([name]) => name);
}

/** The input where a node adds up forces, as a Species does its steering. */
export function forceInputOf({ store }: GraphView, { definition }: SceneNode): string | undefined {
  const inputs = Object.entries(definition?.inputs ?? {});
  return inputs.find(([name, { many }]) => many && wantedBy(store, definition!, name) === 'force')?.[0];
}

export function quantityAt({ store }: GraphView, { node, side, name }: Port): Quantity | undefined {
  return (side === 'in' ? wantedAt : givenAt)(store, node, name);
}

export function fitBetween(view: GraphView, a: Port, b: Port): number {
  const [from, to] = outputFirst(a, b);
  return fitOf(quantityAt(view, from), quantityAt(view, to));
}

export function specAt(view: GraphView, { node, name }: Port): InputSpec {
  return getOwn(view.scene.peek().nodes.get(node)?.definition?.inputs, name) ?? { type: 'any' };
}

export function factsAt(view: GraphView, port: Port): OutputFacts {
  if (port.side === 'in') return { type: specAt(view, port).type as WireType, rate: 'constant' };
  const { definition, data, wiredOutputs, facts } = view.scene.peek().nodes.get(port.node)!;
  // A new Parameter will be a number or a vector, whichever it is wired to.
  const isUndecided = definition?.role === 'parameter' && wiredOutputs.size === 0 && data.inputs?.value === undefined;
  return isUndecided ? { type: definition.outputs[port.name] ?? 'any', rate: 'constant' } : facts.get(port.name)!;
}

function outputFirst(a: Port, b: Port): [from: Port, to: Port] {
  return a.side === 'out' ? [a, b] : [b, a];
}

export function mayJoin(view: GraphView, a: Port, b: Port): boolean {
  const [from, to] = outputFirst(a, b);
  return a.side !== b.side && a.node !== b.node && suits(factsAt(view, from), specAt(view, to));
}

/** The ports of a node that a wire from `origin` may join and is meant for, folded ones too, the likeliest first. */
export function portsFor(view: GraphView, origin: Port, { nodeId: node, definition, facts }: SceneNode): Port[] {
  const ports: Port[] =
    origin.side === 'in'
      ? [...facts.keys()].map((name) => ({ node, side: 'out', name }))
      : suitedInputs(definition, factsAt(view, origin)).map((name) => ({ node, side: 'in', name }));
  const fit = (port: Port): number => fitBetween(view, origin, port);
  return ports.filter((port) => mayJoin(view, origin, port) && fit(port) !== FIT.clash).sort((a, b) => fit(b) - fit(a));
}

export function cutting({ end }: SceneWire): GraphChange {
  return (graph) => disconnect(graph, end.node, end.input, end.index);
}

/** What a formula gives depends on its text, so a new one gives only a number. */
function adviceOn(source: SceneNode | undefined): string {
  if (source?.definition?.role !== 'formula') return '';
  const text = getOwn(source.data.inputs, 'expression');
  const isUnwritten = text === undefined || (typeof text === 'string' && /^\s*0?\s*$/.test(text));
  return isUnwritten ? ' Type the formula first: what it gives depends on its text.' : '';
}

/** Wires two ports together. `lifted` is the wire that is being moved, if any. */
export function join(view: GraphView, a: Port, b: Port, lifted?: SceneWire, wire = connectExactly): Outcome {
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
      refusal: `This takes ${WIRE_TYPE_NAMES[spec.type as WireType]}, but the wire carries ${WIRE_TYPE_NAMES[type]}.${adviceOn(scene.nodes.get(from.node))}`,
    };
  }
  const twin = scene.wiresAt(to.node).find(({ from: source, output, end }) => {
    return source.nodeId === from.node && output === from.name && end.node === to.node && end.input === to.name;
  });
  if (twin) return { document: view.store.document.peek() };
  const source = scene.nodes.get(from.node)!.sourceFor(from.name);
  const wired = view.changed((graph) => {
    const ready = withValueTaken(view.store, graph, source, to.node, to.name);
    return wire(view.store, lifted ? cutting(lifted)(ready) : ready, source, to.node, to.name);
  });
  const outcome = outcomeOf(view, wired);
  // The compiler does not look at a node that a broken one feeds.
  if ('refusal' in outcome || suits(facts, spec)) return outcome;
  const most = describeFacts({ type: spec.type as WireType, rate: spec.rate! });
  return {
    refusal: `This takes ${most}${spec.rate === 'constant' ? ' that is constant' : ''}, but the wire carries ${describeFacts(facts)}.`,
  };
}

/** Whether a node would take a wire, if only its value did not differ for each neighbour. */
function isOnlyPerNeighbour(view: GraphView, origin: Port, { definition }: SceneNode): boolean {
  const facts = factsAt(view, origin);
  return (
    facts.rate === 'neighbour' &&
    Object.values(definition?.inputs ?? {}).some(
      (spec) => !suits(facts, spec) && suits({ ...facts, rate: 'agent' }, spec),
    )
  );
}

/** A wire dropped on a node's body takes the first free port that works, or makes a new port of a group. */
export function joinNode(view: GraphView, origin: Port, node: SceneNode, lifted?: SceneWire): Outcome {
  const isFree = (port: Port): boolean =>
    port.side === 'out' || specAt(view, port).many === true || !node.arriving.has(port.name);
  const isListOfConditions = (port: Port): boolean =>
    port.side === 'in' && specAt(view, port).type === 'bool' && specAt(view, port).many === true;
  // Any number would fit any of the values that a node keeps out of sight.
  const isLikely = (port: Port): boolean =>
    node.shape.isFolded ||
    node.portAt(port.side, port.name) !== undefined ||
    !carriesValues(factsAt(view, origin)) ||
    isListOfConditions(port) ||
    fitBetween(view, origin, port) === FIT.same;
  const ports = portsFor(view, origin, node).filter((port) => isFree(port) && isLikely(port));
  const addsInput = origin.side === 'in' && node.data.type === GROUP_INPUT;
  const addsOutput = origin.side === 'out' && node.data.type === GROUP_OUTPUT && ports.length === 0;
  if (addsInput || addsOutput) return outcomeOf(view, withGroupPort(view, origin, node));
  const quantity = quantityAt(view, origin);
  const carried = quantity ? describeQuantity(quantity) : WIRE_TYPE_NAMES[factsAt(view, origin).type];
  const lack =
    origin.side === 'in' ? `no output that gives ${carried}` : `no free input for this wire, which carries ${carried}`;
  const outcome = firstWorking(ports, (port) => join(view, origin, port, lifted, connectAsMeant));
  if (!outcome && origin.side === 'out' && isOnlyPerNeighbour(view, origin, node))
    return {
      refusal: `This wire has a value for each neighbour, and ${node.caption} takes one for each agent. Put it through Sum or Mean, or write sum(…) or mean(…) in a formula.`,
    };
  if (!outcome)
    return {
      refusal: `${node.caption} has ${lack}.${adviceOn(origin.side === 'in' ? node : view.scene.peek().nodes.get(origin.node))}`,
    };
  return 'document' in outcome ? { ...outcome, arrival: { isBetween: true } } : outcome;
}

/** Adds a port to the open group, and wires it to a port of a node inside. */
export function withGroupPort(view: GraphView, origin: Port, boundary: SceneNode): GraphDocument {
  const document = view.store.document.peek();
  const groupName = view.store.open.peek().group!.type.slice(GROUP_PREFIX.length);
  const group = getOwn(document.groups, groupName)!;
  const node = view.scene.peek().nodes.get(origin.node)!;
  const side = origin.side === 'in' ? 'inputs' : 'outputs';
  const name = unusedPortName(group[side], origin.name || 'value');
  const { value } = heldValue(view.store, node.data, origin.name);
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
