import type { JSX } from 'preact';
import type { Json } from '../../document/types';
import { summaryText } from '../../report/sweep-figures';
import { valueText } from '../../study/sweep';
import type { Combination, SweepResults } from '../../study/sweep-results';

export interface ResultsProps {
  readonly results: SweepResults;
  readonly combinations: readonly Combination[];
  readonly column: string;
  readonly chosen: Combination | undefined;
  readonly onChoose: (combination: Combination, column: string) => void;
  /** What to call each varied input. */
  readonly names: readonly string[];
  /** The same with their units. */
  readonly headings: readonly string[];
  readonly headingOf: (column: string) => string;
}

export function describeValues(names: readonly string[], values: readonly Json[]): string {
  return values.map((value, index) => `${names[index]} ${valueText(value)}`).join(', ') || 'As it is';
}

export function PlayCell({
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
        onClick={() => view.onChoose(combination, column)}
      >
        {summaryText(view.results.summaryOf(combination, column)).replace('± ', '±\u00a0')}
      </button>
    </td>
  );
}

/** Every measure of every combination. */
export function Table(view: ResultsProps): JSX.Element {
  const { columns } = view.results;
  return (
    <table class="results" aria-label="Means and spreads">
      <thead>
        <tr>
          {[...view.headings, ...columns.map(view.headingOf)].map((heading, index) => (
            <th key={index}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {view.combinations.map((combination, row) => (
          <tr key={row}>
            {combination.values.map((value, index) => (
              <th key={index} scope="row" class="figures">
                {valueText(value)}
              </th>
            ))}
            {columns.map((column) => (
              <PlayCell key={column} {...{ ...view, combination, column }} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
