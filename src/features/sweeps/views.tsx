import type { JSX } from 'preact';
import type { Json } from '../../document/types';
import { shortNumber } from '../../study/goal-text';
import { valueText, type MeanAndSpread } from '../../study/sweep';
import type { Combination, Experiment } from './experiment';

export interface ResultsProps {
  readonly experiment: Experiment;
  readonly combinations: readonly Combination[];
  readonly column: string;
  readonly chosen: Combination | undefined;
  readonly onChoose: (combination: Combination) => void;
  /** What to call each varied input. */
  readonly names: readonly string[];
  readonly headingOf: (column: string) => string;
}

export function summaryText({ mean, spread }: MeanAndSpread): string {
  if (Number.isNaN(mean)) return '–';
  return Number.isNaN(spread) ? shortNumber(mean) : `${shortNumber(mean)} ± ${Number(spread.toPrecision(2))}`;
}

export function describeValues(names: readonly string[], values: readonly Json[]): string {
  return values.map((value, index) => `${names[index]} ${valueText(value)}`).join(', ') || 'As it is';
}

function PlayCell({
  combination,
  column,
  shade,
  ...view
}: ResultsProps & { combination: Combination; shade?: number }): JSX.Element {
  return (
    <td class="figures">
      <button
        type="button"
        title={`Play ${describeValues(view.names, combination.values)}`}
        aria-pressed={combination === view.chosen}
        style={{ '--shade': `${Math.round((shade || 0) * 100)}%` }}
        onClick={() => view.onChoose(combination)}
      >
        {summaryText(view.experiment.summaryOf(combination, column))}
      </button>
    </td>
  );
}

interface GridProps {
  readonly label: string;
  readonly names: readonly string[];
  readonly headings: readonly string[];
  readonly rows: readonly { readonly values: readonly Json[]; readonly cells: readonly JSX.Element[] }[];
}

function Grid({ label, names, headings, rows }: GridProps): JSX.Element {
  return (
    <table class="results" aria-label={label}>
      <thead>
        <tr>
          {[...names, ...headings].map((heading, index) => (
            <th key={index}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ values, cells }, row) => (
          <tr key={row}>
            {names.map((_, index) => (
              <th key={index} scope="row" class="figures">
                {valueText(values[index]!)}
              </th>
            ))}
            {cells}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Every measure of every combination. */
export function Table(view: ResultsProps): JSX.Element {
  const { columns } = view.experiment;
  const rows = view.combinations.map((combination) => ({
    values: combination.values,
    cells: columns.map((column) => <PlayCell key={column} {...{ ...view, combination, column }} />),
  }));
  return <Grid label="Means and spreads" names={view.names} headings={columns.map(view.headingOf)} rows={rows} />;
}

/** One measure, with the last input across and the combinations of the others down. */
export function HeatMap(view: ResultsProps): JSX.Element {
  const { experiment, combinations, column, names } = view;
  const { vary, oneAtATime } = experiment.sweep;
  const across = oneAtATime || vary.length < 2 ? undefined : vary.at(-1)!.values;
  const means = combinations.map((combination) => experiment.summaryOf(combination, column).mean);
  const [low, high] = finiteRange(means);
  const width = across?.length ?? 1;
  const rows = Array.from({ length: Math.ceil(combinations.length / width) }, (_, row) => ({
    values: combinations[row * width]!.values,
    cells: combinations
      .slice(row * width, (row + 1) * width)
      .map((combination, at) => (
        <PlayCell key={at} {...{ ...view, combination }} shade={(means[row * width + at]! - low) / (high - low)} />
      )),
  }));
  const headings = across?.map((value) => `${names.at(-1)} ${valueText(value)}`) ?? [view.headingOf(column)];
  return <Grid label="Heat map" names={across ? names.slice(0, -1) : names} {...{ headings, rows }} />;
}

export function finiteRange(all: readonly number[]): [number, number] {
  const values = all.filter(Number.isFinite);
  return values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
}
