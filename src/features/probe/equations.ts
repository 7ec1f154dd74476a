import type { Triple } from '../../document/types';
import { lengthOf } from '../../geometry/vectors';
import type { Finding, NeighbourRow, NeighbourTable, Quantity } from '../../simulation/probe/finding';
import { NAME, workOut } from './arithmetic';
import { fitted, partsOf, shown, totalOf, type Shown } from './digits';

export type FormulaPart = string | { readonly name: string; readonly text: string };

/** A sum with numbers in it, which a reader can do again to within one in the last digit of its result. */
export interface Equation {
  readonly parts: readonly FormulaPart[];
  readonly result: Shown;
  /** Each name's value as it is printed. */
  readonly values: ReadonlyMap<string, Shown>;
}

/** Nothing where the formula has words in it, or does not give that result. */
export function equationOf(
  formula: string,
  valueOf: (name: string) => Quantity | undefined,
  result: Quantity,
): Equation | undefined {
  const pieces = formula.split(new RegExp(`(${NAME.source})`));
  const isName = (index: number): boolean => index % 2 === 1 && !pieces[index + 1]!.startsWith('(');
  const names = [...new Set(pieces.filter((_, index) => isName(index)))];
  const given = names.flatMap((name) => [valueOf(name)].filter((value) => value !== undefined));
  if (given.length < names.length) return undefined;
  const found = fitted(given, (values) => workOut(formula, (name) => values[names.indexOf(name)]), shown(result));
  if (!found) return undefined;
  const values = new Map(names.map((name, index) => [name, found.values[index]!]));
  const parts = pieces.map((piece, index) => {
    if (!isName(index)) return piece;
    const { text } = values.get(piece)!;
    return { name: piece, text: text.startsWith('−') ? `(${text})` : text };
  });
  return { parts, result: found.result, values };
}

/** Some vectors, with digits enough to add up to a total as it is printed. */
function addingUpTo(total: Shown, forces: readonly Triple[]): readonly Shown<Triple>[] {
  return fitted(forces, (values) => totalOf(values, total.value), total)?.values ?? forces.map((each) => shown(each));
}

/** The rows of "Why it turns", and the lines under them. */
export interface Account {
  readonly rules: ReadonlyMap<string, Shown<Triple>>;
  readonly sum: Shown<Triple>;
  readonly limits: readonly (readonly [title: string, force: Shown<Triple>])[];
  readonly net: Shown<Triple>;
  /** The sum as Max force leaves it, where that takes anything. */
  readonly cut: Equation | undefined;
  readonly velocity: Equation | undefined;
}

export const CUT = 'Sum × maxForce / |Sum|';
export const NEXT_VELOCITY = 'v + Δt × F / mass';

export function accountOf({ balance, rules, ...state }: Finding): Account {
  const limits = (
    [
      ['Max force', balance.forceLimit],
      ['Speed limits', balance.speedLimit],
      ['Motion rules, edges', balance.others],
    ] as const
  ).filter(([, force]) => lengthOf(force) > 0);
  // With no limit at work, the force that the step shows is the sum, but for rounding.
  const force = limits.length > 0 ? balance.net : balance.sum;
  const net = shown(force);
  const [sum, ...taken] = addingUpTo(net, [balance.sum, ...limits.map(([, each]) => each)]);
  const forces = addingUpTo(sum!, [...rules.values()]);
  const values: Record<string, Quantity> = {
    Sum: balance.sum,
    maxForce: state.maxForce,
    v: state.velocity,
    Δt: state.timeStep,
    F: force,
    mass: state.mass,
  };
  const valueOf = (name: string): Quantity | undefined => values[name];
  const left = totalOf([balance.sum, balance.forceLimit], force);
  return {
    rules: new Map([...rules.keys()].map((key, index) => [key, forces[index]!])),
    sum: sum!,
    limits: limits.map(([title], index) => [title, taken[index]!]),
    net,
    cut: lengthOf(balance.forceLimit) > 0 ? equationOf(CUT, valueOf, left) : undefined,
    velocity: equationOf(NEXT_VELOCITY, valueOf, state.nextVelocity),
  };
}

/** The length of a vector as it is printed, so that the two agree. */
export function lengthText({ value }: Shown<Triple>): string {
  return shown(lengthOf(value)).text;
}

/** What a table's terms come to. */
export interface Reckoning {
  /** For each row that counts, with digits enough to add up to the totals. */
  readonly terms: ReadonlyMap<NeighbourRow, { readonly term?: Shown; readonly weight?: Shown }>;
  /** In words and symbols, such as `Σ term / n`. */
  readonly formula: string;
  /** Only a mean has one. */
  readonly equation?: Equation;
  readonly result: Shown;
  /** Who counts. */
  readonly remark: string;
}

const reckonings = new WeakMap<NeighbourTable, Reckoning>();

/** For a table that has a reduction. */
export function reckoningOf(table: NeighbourTable): Reckoning {
  if (!reckonings.has(table)) reckonings.set(table, reckon(table));
  return reckonings.get(table)!;
}

function reckon({ rows, reduction }: NeighbourTable): Reckoning {
  const { how, result, isWeighted } = reduction!;
  const counted = rows.filter(({ state }) => state === 'counts');
  const seen = rows.filter(({ state }) => state !== 'unseen').length;
  const count = counted.length;
  const remark = `${count} of its ${seen} neighbour${seen === 1 ? '' : 's'} count${count === 1 ? 's' : ''}`;
  const plain = { remark, result: shown(result) };
  if (how === 'count') return { ...plain, formula: 'n', terms: new Map() };
  const top = isWeighted ? 'Σ (w × term)' : 'Σ term';
  const formula = {
    sum: top,
    mean: `${top} / ${isWeighted ? 'Σ w' : 'n'}`,
    largest: 'the largest term',
    smallest: 'the smallest term',
  }[how];
  if (count === 0) return { ...plain, formula, terms: new Map(), remark: `${remark}, which gives 0` };

  const terms = counted.map(({ term = NaN }) => term);
  const weights = counted.map(({ weight = 1 }) => weight);
  const asTerms = (values: readonly Shown[]): Reckoning['terms'] =>
    new Map(counted.map((row, index) => [row, { term: values[index], weight: values[count + index] }]));
  if (how === 'largest' || how === 'smallest')
    return { ...plain, formula, terms: asTerms(terms.map((term) => shown(term))) };

  // Terms come first, and then any weights.
  const values = isWeighted ? [...terms, ...weights] : terms;
  const totalFrom = (given: readonly Quantity[]): Quantity => {
    const weighed = (term: Quantity, index: number): Triple =>
      partsOf(term).map((part) => part * Number(given[count + index] ?? 1)) as unknown as Triple;
    return totalOf(given.slice(0, count).map(weighed), result);
  };
  const below = (given: readonly Quantity[]): number => (isWeighted ? Number(totalOf(given.slice(count), 0)) : count);
  const sums: Record<string, Quantity> = { total: totalFrom(values), n: below(values) };
  const equation = how === 'mean' ? equationOf('total / n', (name) => sums[name], result) : undefined;
  const [total = plain.result, divisor] = equation?.values.values() ?? [];
  const work = (given: readonly Quantity[]): Quantity | undefined =>
    divisor && Math.abs(below(given) - Number(divisor.value)) > 0.99 * divisor.unit ? undefined : totalFrom(given);
  const found = fitted(values, work, total);
  return {
    remark,
    formula,
    equation,
    result: equation?.result ?? (how === 'sum' && found ? found.result : plain.result),
    terms: asTerms(found?.values ?? values.map((value) => shown(value))),
  };
}
