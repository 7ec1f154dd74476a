import * as v from 'valibot';
import { library } from '../../nodes';
import { overrideInput } from '../compiler/override';
import { formatCount } from '../document/limits';
import { fail, messageOf, quote, within, type Problem } from '../document/problems';
import { BOOLEAN, checked, list, number, numberWithin, object, refuseMisspelt, TEXT } from '../document/schema';
import type { FieldsOf } from '../document/schema';
import { readNumbers } from '../document/text';
import { settingsOf, type GraphDocument, type Json } from '../document/types';
import type { Cell } from '../formats/csv';
import type { RunValues } from './measure-run';
import { inputNamed, typedValue } from './setting';
import type { StudyPool } from './tasks';
import type { Conditions } from './with-run';

export const MOST_RUNS = 100_000;
export const MOST_STEPS = 2 ** 31 - 1;
export const MOST_INPUTS = 16;

const ANY_VALUE = v.custom<Json>(() => true);
const VARIED = {
  /** `NODE.INPUT`. */
  input: TEXT,
  values: v.nullish(list(ANY_VALUE, MOST_RUNS), []),
};
const STEPS = numberWithin({ min: 0, max: MOST_STEPS, integer: true });

/** As a graph file keeps it, under `sweep`. */
const SWEEP = {
  vary: v.nullish(list(object(VARIED), MOST_INPUTS), []),
  steps: STEPS,
  /** How many seeds, counted up from `firstSeed` or else from the graph's own. */
  seeds: v.optional(numberWithin({ min: 1, max: MOST_RUNS, integer: true }), 1),
  firstSeed: v.optional(number('a whole number', Number.isSafeInteger)),
  /** How many of the last steps to average the measures over. */
  average: v.optional(STEPS),
  /** The graph's own values, while those of a run that was played stand in their place. */
  replaced: v.optional(v.unknown()),
  /** In place of every combination: all inputs at their first value, and then each other value in turn. */
  oneAtATime: v.pipe(
    v.nullish(BOOLEAN),
    v.transform((isSo): boolean | undefined => isSo || undefined),
  ),
};

export type Varied = FieldsOf<typeof VARIED>;
export type Sweep = FieldsOf<typeof SWEEP>;

export interface Run {
  /** Its place in the whole sweep. */
  readonly index: number;
  /** One for each varied input. */
  readonly values: readonly Json[];
  readonly seed: number;
}

/** Throws a `GraphError`. Whether its inputs are in the graph is left to `runsOf`. */
export function readSweep(document: GraphDocument): Sweep | undefined {
  if (document.sweep === undefined) return undefined;
  return within('The sweep', () => checked(object(SWEEP, refuseMisspelt), document.sweep, 'It'));
}

/** Reads values as `--vary` does, where every comma parts two. A vector goes in brackets, and `FROM:TO:STEP` is a range. */
export function variedFrom(document: GraphDocument, input: string, typed: string): Varied {
  const named = inputNamed(document, input);
  const items = (typed.match(/(?:\[[^\]]*\]|[^,])+/g) ?? []).map((item) => item.trim()).filter(Boolean);
  const values: Json[] = [];
  for (const item of items) {
    for (const text of rangeOf(item) ?? [item]) values.push(typedValue(named, text));
    if (values.length > MOST_RUNS) tooManyRuns();
  }
  return { input, values };
}

function rangeOf(text: string): string[] | undefined {
  const numbers = readNumbers(text.split(':'), 3);
  return numbers && rangeBetween(...numbers).map(String);
}

export function rangeBetween(from: number, to: number, step: number): number[] {
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  if (!Number.isFinite(count) || count < 1) fail('bad-value', `Steps of ${step} do not lead from ${from} to ${to}.`);
  if (count > MOST_RUNS) tooManyRuns();
  return Array.from({ length: count }, (_, index) => {
    const value = from + index * step;
    // In binary, three steps of 0.1 from −0.3 end beside 0.
    return Math.abs(value) < Math.abs(step) * 1e-9 && index > 0 ? 0 : Number(value.toPrecision(12));
  });
}

export function checkDistinct(values: readonly Json[]): void {
  const seen = new Set<string>();
  for (const value of values) {
    if (seen.has(valueText(value))) fail('bad-value', `The value ${quote(value)} is there twice.`);
    seen.add(valueText(value));
  }
}

export function tooManyRuns(): never {
  fail('limit', `The sweep has more than the limit of ${formatCount(MOST_RUNS)} runs.`);
}

export function valueText(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Every run, with the seeds of one combination together. Throws a `GraphError` if any could not be set up. */
export function runsOf(document: GraphDocument, { vary, seeds, firstSeed, oneAtATime }: Sweep): Run[] {
  const lists = vary.map(({ input, values }, index) =>
    within(input, () => {
      const named = inputNamed(document, input);
      if (vary.findIndex((other) => other.input === input) < index) fail('bad-value', 'This input is varied twice.');
      if (values.length === 0) fail('bad-value', 'It needs at least one value.');
      const typed = values.map((given) => typedValue(named, valueText(given)));
      checkDistinct(typed);
      return typed;
    }),
  );
  const count = lists.reduce((total, { length }) => (oneAtATime ? total + length - 1 : total * length), 1);
  if (count * seeds > MOST_RUNS) tooManyRuns();
  const base = lists.map(([first]) => first as Json);
  const combinations = oneAtATime
    ? [base, ...lists.flatMap((values, at) => values.slice(1).map((value) => base.with(at, value)))]
    : lists.reduce<Json[][]>((rows, values) => rows.flatMap((row) => values.map((value) => [...row, value])), [[]]);
  const first = firstSeed ?? settingsOf(document).seed;
  return combinations.flatMap((values, row) =>
    Array.from({ length: seeds }, (_, offset) => ({ index: row * seeds + offset, values, seed: first + offset })),
  );
}

export function documentOfRun(document: GraphDocument, { vary }: Sweep, { values, seed }: Run): GraphDocument {
  return vary.reduce<GraphDocument>(
    (result, varied, index) => {
      const { id, input } = inputNamed(document, varied.input);
      return overrideInput(result, library, { node: id, input }, values[index]!);
    },
    { ...document, seed },
  );
}

export function describeRun({ vary }: Sweep, { values, seed }: Run): string {
  return [...vary.map(({ input }, index) => `${input}=${valueText(values[index]!)}`), `seed ${seed}`].join(', ');
}

export function failRun(sweep: Sweep, run: Run, error: unknown): never {
  fail('bad-value', `With ${describeRun(sweep, run)}: ${messageOf(error)}`);
}

export type OnRun = (run: Run, values: RunValues, warnings: readonly Problem[]) => void;

/** Runs on the CPU, which gives the same bits on every thread and machine. */
export function performRuns(
  document: GraphDocument,
  sweep: Sweep,
  runs: readonly Run[],
  pool: StudyPool,
  onRun: OnRun,
  signal?: AbortSignal,
  conditions?: Conditions,
): Promise<void> {
  const perform = async (run: Run): Promise<void> => {
    const { values, warnings } = await pool
      .run((tasks) => tasks.measureRun(documentOfRun(document, sweep, run), sweep.steps, sweep.average, conditions))
      .catch((error: unknown) => failRun(sweep, run, error));
    onRun(run, values, warnings);
  };
  return pool.forEach(runs, perform, signal);
}

export function headerOf({ vary }: Sweep, values: RunValues): string[] {
  return [...vary.map(({ input }) => input), 'seed', ...values.keys()];
}

/** The cells that tell a run's row from every other. */
export function keyOf({ values, seed }: Run): Cell[] {
  return [...values.map((value) => (typeof value === 'number' ? value : valueText(value))), seed];
}

export function rowOf(run: Run, values: RunValues): Cell[] {
  return [...keyOf(run), ...values.values()];
}

export interface MeanAndSpread {
  readonly mean: number;
  /** The sample standard deviation, which is NaN for one value. */
  readonly spread: number;
}

/** What could not be measured is left out. */
export function summarise(all: readonly number[]): MeanAndSpread {
  const values = all.filter(Number.isFinite);
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, spread: values.length > 1 ? Math.sqrt(squares / (values.length - 1)) : NaN };
}
