// What collapsing and expanding share.
import { parseFormula } from '../../nodes/shared/formula/parse';
import type { Formula } from '../../nodes/shared/formula/terms';
import { readLiteral } from '../compiler/literals';
import { fail, quote } from '../document/problems';
import { getOwn, type Graph, type GraphNode, type Wire } from '../document/types';
import { isWire, referencesOf, resolveReference, type WireSource } from '../document/wires';
import type { NodeDefinition } from '../sdk/node';
import type { Quantity } from './maths';

export const FORMULA = 'formula';

/** What is known of a graph's nodes from outside it. */
export interface Surroundings {
  /** All of its document's. An id names a node's random numbers, so a new one must be new to them all. */
  readonly graphs: readonly Graph[];
  definitionOf(node: GraphNode): NodeDefinition | undefined;
  /** Whether an output gives nothing, as a Reroute with no wire does. */
  isEmpty(source: Required<WireSource>): boolean;
}

export interface Converted<G extends Graph> {
  readonly graph: G;
  /** Of the nodes that were made. */
  readonly ids: readonly string[];
}

export function expressionOf(node: GraphNode): string {
  const written = getOwn(node.inputs, 'expression') ?? '0';
  return typeof written === 'string' ? written : JSON.stringify(written);
}

/** Throws a `GraphError` if it has one. */
export function soundFormulaOf(node: GraphNode): Formula {
  const formula = parseFormula(expressionOf(node));
  return formula.error ? fail('syntax', `Mend the formula first. ${formula.error.message}`) : formula;
}

export function sourceOf(graph: Graph, reference: string, around: Surroundings): Required<WireSource> {
  const { node: id, output } = resolveReference(graph, reference);
  const node = getOwn(graph.nodes, id);
  return { node: id, output: output ?? Object.keys((node && around.definitionOf(node)?.outputs) ?? {})[0] ?? '' };
}

/** An input's wire or its value. An empty wire is refused, since it means the input's default, which would change. */
export function entryAt(graph: Graph, id: string, input: string, around: Surroundings): Wire | Quantity | undefined {
  const node = graph.nodes[id]!;
  const spec = around.definitionOf(node)!.inputs[input]!;
  const entry = getOwn(node.inputs, input);
  const [reference, second] = referencesOf(entry);
  if (second !== undefined) fail('bad-wire', `The input ${quote(input)} takes one wire. Cut the others first.`);
  if (reference === undefined) {
    const value = entry === undefined || isWire(entry) ? spec.default : entry;
    return value === undefined ? undefined : (readLiteral(spec, value, { path: [id], input }) as Quantity);
  }
  const source = sourceOf(graph, reference, around);
  if (getOwn(graph.nodes, source.node)?.muted || around.isEmpty(source))
    fail('bad-wire', `The wire from ${quote(source.node)} carries nothing. Unmute or wire that node, or cut the wire.`);
  return { from: reference };
}
