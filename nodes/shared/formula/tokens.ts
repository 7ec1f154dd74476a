import type { Span } from '../../../src/sdk';

export interface Token extends Span {
  /** A `break` ends a line, and a `stray` is a character that means nothing. */
  readonly kind: 'number' | 'name' | 'mark' | 'break' | 'stray' | 'end';
  readonly text: string;
}

const NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{Nd}_]*`;
const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`;
const MARK = String.raw`[<>=!]=|\*\*|[-+*/^<>=?:(),.−×≤≥≠]`;
const TOKEN = new RegExp(String.raw`(${NUMBER})|(${NAME})|(${MARK})|([;\n])|&&|\|\||\S`, 'gu');
const WHOLE_NAME = new RegExp(`^${NAME}$`, 'u');

/** What is pasted from a paper. */
const ALIASES = new Map(Object.entries({ '−': '-', '×': '*', '≤': '<=', '≥': '>=', '≠': '!=', π: 'pi' }));
const WORD_MARKS = ['and', 'or', 'not'];
export const CONSTANTS: ReadonlyMap<string, number | boolean> = new Map(
  Object.entries({ pi: Math.PI, true: true, false: false }),
);

/** Any text has tokens. The last is the `end`, and a line break inside brackets is only a space. */
export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let brackets = 0;
  for (const { 0: written, 1: number, 2: name, 3: mark, 4: lineEnd, index: start } of source.matchAll(TOKEN)) {
    const text = ALIASES.get(written) ?? written;
    if (text === '(') brackets++;
    if (text === ')' && brackets > 0) brackets--;
    if (text === '\n' && brackets > 0) continue;
    const isMark = mark !== undefined || WORD_MARKS.includes(text);
    const kind = isMark ? 'mark' : number ? 'number' : name ? 'name' : lineEnd ? 'break' : 'stray';
    tokens.push({ kind, text, start, end: start + written.length });
  }
  const end = source.trimEnd().length;
  return [...tokens, { kind: 'end', text: '', start: end, end }];
}

/** Whether a word can stand for a port. */
export function isPortName(word: string): boolean {
  const isTaken = word === 'expression' || CONSTANTS.has(ALIASES.get(word) ?? word) || WORD_MARKS.includes(word);
  return WHOLE_NAME.test(word) && !isTaken;
}

/** Starts a message with where in the text it applies. */
export function placed(source: string, { start }: Span, message: string): string {
  const lines = source.slice(0, start).split('\n');
  const character = Array.from(lines.at(-1)!).length + 1;
  const place = source.trimEnd().includes('\n') ? `Line ${lines.length}, character` : 'Character';
  return `${place} ${character}: ${message}`;
}
