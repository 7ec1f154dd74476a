// Works out a node's formula, as a reader would, to see that it may be printed with numbers in it.
import type { Triple } from '../../document/types';
import { lengthOf } from '../../geometry/vectors';
import type { Quantity } from '../../simulation/probe/finding';

type Operation = (a: Quantity, b: Quantity) => Quantity;

export const NAME = /Δ?[A-Za-z][A-Za-z\d]*ⱼ?/;
const TOKEN = new RegExp(`${NAME.source}|\\d+(?:\\.\\d+)?|\\S`, 'g');

class NotArithmetic extends Error {}

function refuse(): never {
  throw new NotArithmetic();
}

const isVector = (value: Quantity): value is Triple => typeof value === 'object';
const number = (value: Quantity | undefined): number => (typeof value === 'number' ? value : refuse());
const vector = (value: Quantity): Triple => (isVector(value) ? value : refuse());
const truth = (value: Quantity): boolean => (typeof value === 'boolean' ? value : refuse());
const size = (value: Quantity): number => (isVector(value) ? lengthOf(value) : Math.abs(number(value)));
const each = (value: Quantity, change: (part: number, axis: number) => number): Quantity =>
  isVector(value) ? [change(value[0], 0), change(value[1], 1), change(value[2], 2)] : change(number(value), 0);
/** Two numbers, or two vectors. */
const alike =
  (combine: (a: number, b: number) => number): Operation =>
  (a, b) =>
    each(a, (part, axis) => combine(part, isVector(a) ? vector(b)[axis]! : number(b)));

const times: Operation = (a, b) => {
  if (!isVector(b)) return each(a, (part) => part * number(b));
  if (!isVector(a)) return each(b, (part) => part * number(a));
  return each(a, (_, axis) => a[(axis + 1) % 3]! * b[(axis + 2) % 3]! - a[(axis + 2) % 3]! * b[(axis + 1) % 3]!);
};
const over: Operation = (a, b) => each(a, (part) => part / (number(b) || refuse()));

/** From the loosest to the tightest. */
const LEVELS: readonly Readonly<Record<string, Operation>>[] = [
  { '∨': (a, b) => truth(a) || truth(b) },
  { '∧': (a, b) => truth(a) && truth(b) },
  { '<': (a, b) => number(a) < number(b), '>': (a, b) => number(a) > number(b), '≤': (a, b) => number(a) <= number(b) },
  { '+': alike((a, b) => a + b), '−': alike((a, b) => a - b) },
  { '×': times, '/': over, '·': (a, b) => vector(a).reduce((sum, part, axis) => sum + part * vector(b)[axis]!, 0) },
];

const FUNCTIONS = new Map<string, (...values: Quantity[]) => Quantity>([
  ['min', (a, b) => Math.min(number(a), number(b))],
  ['max', (a, b) => Math.max(number(a), number(b))],
  ['clamp', (value, low, high) => Math.min(Math.max(number(value), number(low)), number(high))],
  ['unit', (value) => over(value, size(value))],
  ['exp', (value) => Math.exp(number(value))],
  ['ln', (value) => Math.log(number(value))],
]);

/** Nothing for a formula that has words in it, or a name with no value, or that divides by zero. */
export function workOut(formula: string, valueOf: (name: string) => Quantity | undefined): Quantity | undefined {
  const tokens = formula.match(TOKEN) ?? [];
  let at = 0;
  const takes = (token: string): boolean => tokens[at] === token && ++at > 0;
  const closedBy = <T>(token: string, value: T): T => (takes(token) ? value : refuse());

  function whole(): Quantity {
    const first = level(0);
    if (!takes('?')) return first;
    const [yes, no] = [closedBy(':', whole()), whole()];
    return truth(first) ? yes : no;
  }
  function level(index: number): Quantity {
    const operations = LEVELS[index];
    if (!operations) return signed();
    let value = level(index + 1);
    while (Object.hasOwn(operations, tokens[at] ?? '')) value = operations[tokens[at++]!]!(value, level(index + 1));
    return value;
  }
  function signed(): Quantity {
    if (takes('−')) return times(signed(), -1);
    if (takes('¬')) return !truth(signed());
    if (takes('√')) return Math.sqrt(number(signed()));
    const base = single();
    return takes('²') ? number(base) ** 2 : takes('^') ? number(base) ** number(signed()) : base;
  }
  function listed(): Quantity[] {
    const values = [whole()];
    while (takes(',')) values.push(whole());
    return closedBy(')', values);
  }
  function single(): Quantity {
    if (takes('|')) return size(closedBy('|', whole()));
    if (takes('⌊')) return Math.floor(number(closedBy('⌋', whole())));
    if (takes('(')) {
      const [x, y, z] = listed();
      return y === undefined ? x! : [number(x), number(y), number(z)];
    }
    const token = tokens[at++] ?? refuse();
    if (/^\d/.test(token)) return Number(token);
    return takes('(') ? (FUNCTIONS.get(token) ?? refuse)(...listed()) : (valueOf(token) ?? refuse());
  }

  try {
    const value = whole();
    return at === tokens.length ? value : undefined;
  } catch (error) {
    if (error instanceof NotArithmetic) return undefined;
    throw error;
  }
}
