import { library } from '../../nodes';
import { definitionsFor } from '../compiler/definitions';
import { readLiteral } from '../compiler/literals';
import { didYouMean, fail, quote } from '../document/problems';
import { getOwn, type GraphDocument, type Json } from '../document/types';
import { resolveReference } from '../document/wires';
import { adaptedTo } from '../sdk/node';
import type { InputSpec } from '../sdk/ports';

export interface NamedInput {
  readonly id: string;
  readonly input: string;
  /** Left out where the node's type is unknown, which the compiler reports as a fault of the file. */
  readonly spec?: InputSpec;
}

/** Finds `NODE.INPUT`, or throws a `GraphError` that says which part is not there. */
export function inputNamed(document: GraphDocument, target: string): NamedInput {
  const { node: id, output: input = '' } = resolveReference(document, target);
  const name = id.split('.')[0]!;
  const node =
    getOwn(document.nodes, id) ?? fail('bad-value', `The graph has no node ${quote(name)}.${hintFor(document, name)}`);
  const definition = adaptedTo(node, definitionsFor(document, library).get(node.type));
  if (!definition) return { id, input };
  const { title, inputs } = definition;
  const spec =
    getOwn(inputs, input) ??
    fail('unknown-input', `${title} has no input ${quote(input)}.${didYouMean(input, Object.keys(inputs))}`);
  return { id, input, spec };
}

/** The editor shows titles, so people take them for ids. */
function hintFor({ nodes }: GraphDocument, name: string): string {
  const titled = Object.keys(nodes).find((id) => nodes[id]!.title === name);
  return titled === undefined
    ? didYouMean(name, Object.keys(nodes))
    : ` That is a title. Give its id, ${quote(titled)}.`;
}

/** A value as it is typed for an input: JSON, or `1,2,3` for a vector, or a bare word. Throws a `GraphError`. */
export function typedValue({ spec }: NamedInput, text: string): Json {
  if (!spec || spec.type === 'species' || spec.type === 'text') return text;
  return readLiteral(spec, jsonOf(text) ?? jsonOf(`[${text}]`) ?? text, {});
}

function jsonOf(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}
