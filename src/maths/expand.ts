import { FUNCTIONS, NEGATIVE, NOT } from '../../nodes/shared/formula/operators';
import { meaningOf, type Call, type Term } from '../../nodes/shared/formula/terms';
import { mapNodes, rewire, unusedName } from '../document/edits';
import type { Graph, GraphNode, InputEntry, Wire } from '../document/types';
import { isWire, referenceTo, resolveReference } from '../document/wires';
import type { InputSpec } from '../sdk/ports';
import { entryAt, soundFormulaOf, type Converted, type Surroundings } from './conversion';
import type { Quantity } from './maths';

/** A node that has no id yet. */
interface Draft {
  readonly type: string;
  readonly inputs: Readonly<Record<string, Feed>>;
  title?: string;
}
type Output = { readonly draft: Draft; readonly output?: string };
type Feed = Output | Wire | Quantity;

const isOutput = (feed: Feed): feed is Output => typeof feed === 'object' && 'draft' in feed;

/**
 * Puts a node for each operator in a formula's place, and a Parameter for each port that holds a value. The last keeps
 * the formula's id. None has a position. Throws a `GraphError` that says why it cannot be done.
 */
export function expandFormula<G extends Graph>(graph: G, id: string, around: Surroundings): Converted<G> {
  const node = graph.nodes[id]!;
  const { drafts, last } = draftsFor(node, (port) => entryAt(graph, id, port, around)!);
  const taken: Record<string, unknown> = Object.assign(Object.create(null), ...around.graphs.map(({ nodes }) => nodes));
  const ids = new Map<Draft, string>();
  for (const draft of drafts) {
    ids.set(draft, draft === last.draft ? id : unusedName(taken, draft.title ?? draft.type));
    taken[ids.get(draft)!] = true;
  }
  last.draft.title = node.title ?? last.draft.title;

  const referenceOf = ({ draft, output }: Output): string => referenceTo({ node: ids.get(draft)!, output });
  const entryOf = (feed: Feed): InputEntry => (isOutput(feed) ? { from: referenceOf(feed) } : feed);
  const made = drafts.map((draft): [string, GraphNode] => {
    const { type, title } = draft;
    const inputs = Object.fromEntries(Object.entries(draft.inputs).map(([input, feed]) => [input, entryOf(feed)]));
    return [ids.get(draft)!, { type, ...(title && { title }), ...(node.muted && { muted: true }), inputs }];
  });
  const redirect = (reference: string): string =>
    resolveReference(graph, reference).node === id ? referenceOf(last) : reference;
  const { nodes } = mapNodes(graph, (other) => rewire(other, redirect));
  return { graph: { ...graph, nodes: { ...nodes, ...Object.fromEntries(made) } }, ids: [...ids.values()] };
}

function draftsFor(node: GraphNode, entryOf: (port: string) => Wire | Quantity): { drafts: Draft[]; last: Output } {
  const { calls, lines } = soundFormulaOf(node);
  const drafts = new Map<string, Draft>();
  const numbers = new Map<Draft, number>();
  /** What is written twice is one node. */
  const add = (draft: Draft): Draft => {
    const key = JSON.stringify([draft.type, draft.title, draft.inputs], (_, item) => numbers.get(item) ?? item);
    if (!drafts.has(key)) numbers.set(drafts.set(key, draft).get(key)!, drafts.size);
    return drafts.get(key)!;
  };
  const held = (value: Quantity, title?: string): Output => {
    const type = typeof value === 'boolean' ? 'toggle' : 'parameter';
    return { draft: add({ type, title, inputs: { value, ...sliderFor(value) } }) };
  };

  const results = new Map<Term, Feed>();
  const feedOf = (term: Term): Feed => {
    const meant = meaningOf(term);
    if (meant.kind !== 'name') return meant.kind === 'call' ? results.get(meant)! : meant.value;
    const entry = entryOf(meant.name);
    return isWire(entry) ? entry : held(entry, meant.name);
  };
  const resultOf = ({ operator, operands }: Call): Feed => {
    const feeds = operands.map(feedOf);
    if (feeds.every((feed) => typeof feed === 'number')) {
      // A file cannot hold −0.
      if (operator === NEGATIVE && feeds[0] !== 0) return -feeds[0]!;
      if (operator === FUNCTIONS.get('vec')) return [feeds[0]!, feeds[1]!, feeds[2]!];
    }
    const { type, inputs: specs, outputs } = operator.node;
    const inputs = feeds.map((feed, index) => {
      const input = operator.operands[index]!;
      return [input, isOutput(feed) || isWire(feed) || canType(feed, specs[input]!) ? feed : held(feed)];
    });
    const draft = add({ type, inputs: { ...Object.fromEntries(inputs), ...operator.fixed } });
    if (operator.isDenied) return { draft: add({ type: NOT.node.type, inputs: { value: { draft } } }) };
    return Object.keys(outputs).length > 1 ? { draft, output: operator.output } : { draft };
  };
  for (const call of calls) results.set(call, resultOf(call));
  for (const { name, term } of lines) {
    const result = results.get(term);
    if (result !== undefined && isOutput(result)) result.draft.title ??= name;
  }

  const value = feedOf(lines.at(-1)!.term);
  const passed = (wire: Wire): Output => ({ draft: add({ type: 'reroute', inputs: { value: wire } }) });
  const last = isOutput(value) ? value : isWire(value) ? passed(value) : held(value);
  return { drafts: [...drafts.values()], last };
}

function canType(value: Quantity, { type, min = -Infinity }: InputSpec): boolean {
  if (typeof value === 'boolean') return type === 'bool';
  return typeof value === 'number'
    ? (type === 'number' || type === 'float') && value >= min
    : type === 'number' || type === 'vec3';
}

/** A slider with the value at its middle. */
function sliderFor(value: Quantity): Record<string, number> {
  if (typeof value !== 'number' || value === 0 || Math.abs(value) > 1e38) return {};
  return value > 0 ? { high: 2 * value } : { low: 2 * value, high: 0 };
}
