import { formatCount } from '../document/limits';
import type { Json } from '../document/types';
import { countOf } from '../editor/panels/names';
import { seriesColour } from '../editor/series-colours';
import type { Figure } from '../figures/types';
import { shortNumber } from '../study/goal-text';
import { valueText, type MeanAndSpread } from '../study/sweep';
import type { SweepResults } from '../study/sweep-results';
import { withUnitAfter, type GraphNames } from './names';

export const CHANGED_GRAPH = 'The graph has changed since these runs.';

export function summaryText({ mean, spread }: MeanAndSpread): string {
  if (Number.isNaN(mean)) return '–';
  return Number.isNaN(spread) ? shortNumber(mean) : `${shortNumber(mean)} ± ${Number(spread.toPrecision(2))}`;
}

/** The varied inputs' names, with their units. */
export function inputHeadings({ sweep }: SweepResults, names: GraphNames): string[] {
  return sweep.vary.map(({ input }) => names.input(input)).map(({ name, unit }) => withUnitAfter(name, unit));
}

export function isCurve({ sweep, combinations }: SweepResults): boolean {
  return sweep.vary.length === 1 && combinations.every(({ values }) => typeof values[0] === 'number');
}

/** The values of a heat map's columns, where the last input lies across it. */
export function valuesAcross({ sweep: { vary, oneAtATime }, combinations }: SweepResults): Json[] | undefined {
  if (oneAtATime || vary.length < 2) return undefined;
  return combinations.slice(0, vary.at(-1)!.values.length).map(({ values }) => values.at(-1)!);
}

/** Such as "seeds 1 to 5, at step 1,000". */
export function describeRuns({ sweep: { steps, seeds, average = 0 }, runs }: SweepResults): string {
  const { seed } = runs[0]!;
  const when =
    average > 0
      ? `averaged over the last ${formatCount(Math.min(average, steps))} of ${countOf(steps, 'step')}`
      : `at step ${formatCount(steps)}`;
  return `${seeds > 1 ? `seeds ${seed} to ${seed + seeds - 1}` : `seed ${seed}`}, ${when}`;
}

/** One measure of every combination: a curve for one number, and a heat map otherwise. */
export function sweepFigure(results: SweepResults, column: string, names: GraphNames): Figure {
  const { sweep, combinations, runs, done } = results;
  const inputs = inputHeadings(results, names);
  const plain = sweep.vary.map(({ input }) => names.input(input).name);
  const heading = names.heading(column);
  const kind = sweep.seeds > 1 ? `Mean ± standard deviation over ${sweep.seeds} seeds` : 'One seed';
  const summaries = combinations.map((combination) => results.summaryOf(combination, column));
  const notes = [
    done < runs.length && `Only ${formatCount(done)} of ${formatCount(runs.length)} runs were finished.`,
    !results.describes(names.document) && CHANGED_GRAPH,
  ].filter((note) => note !== false);
  const caption = {
    title: [names.column(column).title, new Intl.ListFormat('en-GB').format(plain)].filter(Boolean).join(' against '),
    subtitle: `${names.title} · ${describeRuns(results)}`,
  };
  if (isCurve(results)) {
    const points = summaries
      .map(({ mean, spread }, index) => ({ x: combinations[index]!.values[0] as number, y: mean, spread }))
      .sort((a, b) => a.x - b.x);
    const series = [{ label: kind, colour: seriesColour('blue', 'light'), points }];
    return { kind: 'lines', ...caption, notes, x: inputs[0]!, y: heading, hasMarks: true, series };
  }
  const across = valuesAcross(results);
  const down = across ? inputs.slice(0, -1) : inputs;
  const rows = combinations.filter((_, index) => index % (across?.length ?? 1) === 0);
  const hasGaps = summaries.some(({ mean }) => Number.isNaN(mean));
  return {
    kind: 'heat-map',
    ...caption,
    notes: [`${kind}.${hasGaps ? ' A grey cell has no value.' : ''}`, ...notes],
    across: { name: across ? inputs.at(-1)! : '', labels: across?.map(valueText) ?? [heading] },
    down: {
      name: down.join('; '),
      labels: rows.map(({ values }) => values.slice(0, down.length).map(valueText).join('; ')),
    },
    scale: heading,
    cells: summaries.map((summary) => ({ value: summary.mean, text: summaryText(summary) })),
  };
}
