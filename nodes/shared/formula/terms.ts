import type { Problem, Span } from '../../../src/sdk';
import type { Operator } from './operators';

export const FORMULA_LIMITS = { characters: 10_000, depth: 100, names: 256, operations: 2_000 } as const;
const CHARACTERS_A_NODE = 20;

export interface Constant {
  readonly kind: 'constant';
  readonly span: Span;
  readonly value: number | boolean;
  /** Set for `pi`, `true` and `false`. */
  readonly name?: string;
}

/** One use of a name. With no `line` that defines it, it is a port. */
export interface Name {
  readonly kind: 'name';
  readonly span: Span;
  readonly name: string;
  readonly line?: Line;
}

export interface Call {
  readonly kind: 'call';
  readonly span: Span;
  readonly operator: Operator;
  /** Of the operator's sign or the function's name. */
  readonly mark: Span;
  readonly operands: readonly Term[];
}

export type Term = Constant | Name | Call;

export interface Line {
  /** Only the last line may have none. */
  readonly name: string | undefined;
  readonly span: Span;
  readonly term: Term;
}

export interface Formula {
  readonly source: string;
  /** Empty after an error. */
  readonly lines: readonly Line[];
  /** Each after its operands. After an error, those before it. */
  readonly calls: readonly Call[];
  /** The free names in order, with where each is used. After an error, those that seem to be free. */
  readonly ports: ReadonlyMap<string, readonly Span[]>;
  readonly error?: Problem;
}

/** What a term stands for, once the names of earlier lines are followed. */
export function meaningOf(term: Term): Term {
  let meant = term;
  while (meant.kind === 'name' && meant.line) meant = meant.line.term;
  return meant;
}

export function textOf({ source }: Formula, { start, end }: Span): string {
  return source.slice(start, end).replace(/\s+/g, ' ');
}

/** How many nodes it counts as. Long text costs time to read even where it has no operations. */
export function sizeOf({ source, calls }: Formula): number {
  return Math.max(calls.length, sizeOfText(source));
}

export function sizeOfText(source: string): number {
  return Math.ceil(Math.min(source.length, FORMULA_LIMITS.characters) / CHARACTERS_A_NODE);
}
