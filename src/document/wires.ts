import { isRecord, getOwn, type Graph, type GraphNode, type InputEntry, type Json, type Wire } from './types';

export interface WireSource {
  readonly node: string;
  /** Left out for the node's first output. */
  readonly output?: string;
}

export function isWire(entry: InputEntry | undefined): entry is Wire {
  return isRecord(entry) && 'from' in entry;
}

/** The value that was typed into an input before it was wired. The parser does not check it. */
export function unwiredValue({ unwired }: GraphNode, input: string): Json | undefined {
  const value = isRecord(unwired) ? (getOwn(unwired, input) as InputEntry | undefined) : undefined;
  return isWire(value) ? undefined : value;
}

/** The references that feed an input, in order: none for a literal. */
export function referencesOf(entry: InputEntry | undefined): readonly string[] {
  if (!isWire(entry)) return [];
  return typeof entry.from === 'string' ? [entry.from] : entry.from;
}

/** Splits `"near.count"`. An id may itself hold dots, so the longest id that exists wins. */
export function resolveReference(graph: Graph, reference: string): WireSource {
  if (getOwn(graph.nodes, reference)) return { node: reference };
  let dot = reference.lastIndexOf('.');
  for (let tries = 0; dot > 0 && tries < 8; tries++, dot = reference.lastIndexOf('.', dot - 1)) {
    const node = reference.slice(0, dot);
    if (getOwn(graph.nodes, node)) return { node, output: reference.slice(dot + 1) };
  }
  return { node: reference };
}

export function referenceTo({ node, output }: WireSource): string {
  return output === undefined ? node : `${node}.${output}`;
}
