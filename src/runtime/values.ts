import { readLiteral } from '../compiler/literals';
import { didYouMean, fail, quote } from '../document/problems';
import { getOwn, groupOf, isRecord, type GraphDocument, type Json, type Triple } from '../document/types';
import { adaptedTo, definitionOfGroup, type NodeDefinition, type NodeLibrary } from '../sdk/node';
import type { NodeRole } from '../sdk/roles';

// What a program hands over is checked at the call, so that the error points at the line that made it.

export function tripleOf(value: ArrayLike<number>, what: string): Triple {
  const copy: Triple = [value?.[0] as number, value?.[1] as number, value?.[2] as number];
  if (!copy.every((part) => typeof part === 'number' && Number.isFinite(Math.fround(part)))) {
    const given = copy[0] === undefined ? quote(value) : `[${copy.map(String).join(', ')}]`;
    fail('bad-value', `${what} should be three finite numbers [x, y, z], not ${given}.`);
  }
  return copy;
}

export function lengthOf(value: number, what: string): number {
  return typeof value === 'number' && value >= 0
    ? value
    : fail('bad-value', `${what} should be 0 or more metres, not ${quote(value)}.`);
}

export function listOf<T>(list: readonly T[], what: string): readonly T[] {
  return Array.isArray(list) ? list : fail('bad-value', `${what} should be a list [ … ], not ${quote(list)}.`);
}

export function idSetOf(ids: Iterable<number>): Set<number> {
  const all = new Set(typeof ids?.[Symbol.iterator] === 'function' ? ids : [NaN]);
  if (![...all].every(Number.isInteger)) fail('bad-value', `Ids should be a list of whole numbers, not ${quote(ids)}.`);
  return all;
}

/** By the role and the name that were asked for, since a game asks again on each frame. */
const foundIn = new WeakMap<GraphDocument, Map<string, string>>();

/** The id of the node of this role, or of any, that has this id or else this title. */
export function findNode(document: GraphDocument, library: NodeLibrary, name: string, role?: NodeRole): string {
  const known = foundIn.get(document) ?? foundIn.set(document, new Map()).get(document)!;
  const key = typeof name === 'string' ? `${role} ${name}` : '';
  return known.get(key) ?? known.set(key, searchFor(document, library, name, role)).get(key)!;
}

function searchFor(document: GraphDocument, library: NodeLibrary, name: string, role?: NodeRole): string {
  const nodes = Object.entries(document.nodes).filter(([, { type }]) => !role || library.get(type)?.role === role);
  const found = nodes.find(([id]) => id === name) ?? nodes.find(([, { title }]) => title === name);
  if (found) return found[0];
  const names = nodes.flatMap(([id, { title }]) => (title === undefined ? [id] : [id, title]));
  return fail('bad-value', `The graph has no ${role ?? 'node'} named ${quote(name)}.${didYouMean(name, names)}`);
}

/** A copy of a value, if it suits that input of a top-level node. */
export function checkedValue(
  document: GraphDocument,
  library: NodeLibrary,
  id: string,
  input: string,
  value: Json,
): Json {
  const node = document.nodes[id]!;
  const { type } = node;
  const group = groupOf(document, { type });
  const { inputs }: NodeDefinition = group ? definitionOfGroup(type, group) : adaptedTo(node, library.get(type)!);
  const place = { path: [id], input };
  const spec =
    getOwn(inputs, input) ??
    fail('unknown-input', `There is no such input.${didYouMean(input, Object.keys(inputs))}`, place);
  // Records and files are checked once for each object, and a game may change one and hand it over again.
  const copy = ArrayBuffer.isView(value)
    ? Array.from(value as unknown as Float32Array)
    : isRecord(value)
      ? { ...value }
      : value;
  return readLiteral(spec, copy, place);
}
