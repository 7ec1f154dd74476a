import { FUNCTIONS, signatureOf, type Operator } from '../../../nodes/shared/formula/operators';
import { CONSTANTS, tokensOf } from '../../../nodes/shared/formula/tokens';
import type { Span } from '../../document/problems';
import type { Source } from './sources';

const MOST_OFFERED = 7;
const OVER_NEIGHBOURS = ['sum', 'mean', 'largest', 'smallest'];

export interface Completion {
  readonly label: string;
  readonly help: string;
  /** What takes the place of the word. */
  readonly text: string;
  /** What to wire to the new port. */
  readonly source?: Source;
}

/** The word that ends at the caret, and what it may become. `ports` are the names that have a wire or a value. */
export function completionsAt(
  text: string,
  caret: number,
  ports: readonly string[],
  sources: readonly Source[],
): { word: Span; offers: Completion[] } {
  const tokens = tokensOf(text);
  const index = tokens.findIndex(({ kind, end }) => kind === 'name' && end === caret);
  const word = tokens[index];
  if (!word || tokens[index - 1]?.text === '.') return { word: { start: caret, end: caret }, offers: [] };

  const others = tokens.filter((token, at) => token !== word && token.kind === 'name' && tokens[at - 1]?.text !== '.');
  const after = (token: Span): string => tokens[tokens.indexOf(token as typeof word) + 1]!.text;
  const lines = others.filter((token) => token.end < caret && after(token) === '=').map((token) => token.text);
  const free = others.filter((token) => !['=', '('].includes(after(token)) && !CONSTANTS.has(token.text));
  const inputs = [...new Set([...ports, ...free.map((token) => token.text)])].filter((name) => !lines.includes(name));
  const named = (label: string, help: string, source?: Source): Completion => ({ label, help, text: label, source });
  // Before a bracket, only a function can be meant.
  const wires = sources
    .filter(({ name }) => after(word) !== '(' && !inputs.includes(name) && !lines.includes(name))
    .map((source) => named(source.name, `Wire from ${source.title}`, source));
  const all: Completion[] = [
    ...[...new Set(lines)].map((name) => named(name, 'A line above')),
    ...inputs.map((name) => named(name, 'An input')),
    ...wires.filter(({ source }) => source!.id !== undefined),
    ...[...FUNCTIONS.values()].map((operator) => ({
      label: signatureOf(operator),
      help: operator.node.title,
      text: after(word) === '(' ? operator.name : `${operator.name}(`,
    })),
    ...wires.filter(({ source }) => source!.id === undefined),
    ...[...CONSTANTS.keys()].map((name) => named(name, 'A constant')),
  ];
  // A name that is already whole needs no list.
  if (inputs.includes(word.text) || lines.includes(word.text)) return { word, offers: [] };
  const typed = word.text.toLowerCase();
  const offers = all.filter(
    ({ text: whole, source }) => whole.toLowerCase().startsWith(typed) && (source || whole !== word.text),
  );
  // A function that is typed in full must not be crowded out by longer names.
  const isWhole = (offer: Completion): number => +[typed, `${typed}(`].includes(offer.text.toLowerCase());
  // Self and Each Neighbour both give a velocity, and only a function of the neighbours can take the second.
  const meant = openCallsAt(text, caret).some(({ name }) => OVER_NEIGHBOURS.includes(name)) ? 'each-neighbour' : 'self';
  const isOutranked = ({ text: name, source }: Completion): number =>
    +(
      ['self', 'each-neighbour'].includes(source?.type ?? '') &&
      source!.type !== meant &&
      offers.some((other) => other.text === name && other.source?.type === meant)
    );
  const ranked = offers.toSorted((a, b) => isWhole(b) - isWhole(a) || isOutranked(a) - isOutranked(b));
  return { word, offers: ranked.slice(0, MOST_OFFERED) };
}

/** The brackets that the caret is in, from the outermost, each with the word before it. */
function openCallsAt(text: string, caret: number): { name: string; operand: number }[] {
  const open: { name: string; operand: number }[] = [];
  const tokens = tokensOf(text.slice(0, caret));
  for (const [index, { text: mark }] of tokens.entries()) {
    if (mark === '(') open.push({ name: tokens[index - 1]?.text ?? '', operand: 0 });
    else if (mark === ')') open.pop();
    else if (mark === ',' && open.length > 0) open.at(-1)!.operand++;
  }
  return open;
}

/** The function whose brackets the caret is in, and which of its values is being typed. */
export function callAt(text: string, caret: number): { operator: Operator; operand: number } | undefined {
  const call = openCallsAt(text, caret).findLast(({ name }) => FUNCTIONS.has(name));
  return call && { operator: FUNCTIONS.get(call.name)!, operand: call.operand };
}

/** Whether the line that ends at the caret asks for another: it names a value, or is not yet whole. */
export function wantsAnotherLine(text: string, caret: number): boolean {
  const tokens = tokensOf(text.slice(0, caret)).slice(0, -1);
  const line = tokens.slice(tokens.findLastIndex(({ kind }) => kind === 'break') + 1);
  const last = line.at(-1);
  return line[1]?.text === '=' || (last?.kind === 'mark' && last.text !== ')');
}
