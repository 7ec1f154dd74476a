import type { JSX } from 'preact';
import { formatCount } from '../document/limits';
import { drawFigure, FIGURE_WIDTH } from '../figures/figure';
import type { Figure } from '../figures/types';
import { isMeasureName, MEASURE_NAMES } from '../simulation/measures/names';
import { shortNumber } from '../study/goal-text';
import { histogramNamesIn, plotNamesIn, subjectsOf, timeOf, valueIn } from '../study/readings';
import type { RecordedRun } from '../study/record-run';
import { valueText } from '../study/sweep';
import type { SweepResults } from '../study/sweep-results';
import type { GraphNames } from './names';
import { fieldFigure, histogramFigure, measureFigure } from './run-figures';
import { describeRuns, inputHeadings, summaryText, sweepFigure } from './sweep-figures';

const HALF_WIDTH = 336;
const MOST_TABLE_COLUMNS = 6;
const MOST_TABLE_ROWS = 200;
/** They say much the same as `groups`, so they are only in the tables. */
const UNCHARTED = ['groupSize', 'largestGroup', 'flatness', 'elongation', 'levelness'];

function varies(values: readonly (number | null)[]): boolean {
  return new Set(values.filter((value) => Number.isFinite(value))).size > 1;
}

/** A chart of each measure that changes, and a table of them all at the last step. */
export function RunCharts({ run, names }: { run: RecordedRun; names: GraphNames }): JSX.Element {
  const { readings, fields } = run;
  const last = readings.at(-1)!;
  const subjects = subjectsOf(last).map(({ name }) => name);
  const runs = [{ name: undefined, readings }];
  const ofSpecies = plotNamesIn([{ ...last, fields: [] }]);
  const columns = [...(last.species.length > 0 ? MEASURE_NAMES : []), ...plotNamesIn([last])];
  const isCharted = (column: string): boolean => {
    if (ofSpecies.includes(column)) return true;
    const isMain = isMeasureName(column) ? !UNCHARTED.includes(column) : column.endsWith('.total');
    return isMain && subjects.some((subject) => varies(readings.map((each) => valueIn(each, subject, column))));
  };
  // What the author chose to measure comes first.
  const figures = [
    ...[...new Set([...ofSpecies, ...columns])].filter(isCharted).map((column) => measureFigure(runs, column, names)),
    ...histogramNamesIn([last]).map((name) => histogramFigure(runs, name, names)),
    ...[...fields].map(([name, field]) => fieldFigure(field, name, last.time, names)),
  ];
  const cellOf = (subject: string, column: string): string => {
    const value = valueIn(last, subject, column);
    return value === null ? '–' : shortNumber(value);
  };
  const tableOf = (some: readonly string[], measured: readonly string[]): JSX.Element => (
    <Table
      heads={[`At ${timeOf(last)} s`]}
      columns={measured.map((column) => names.heading(column))}
      rows={some.map((subject) => [names.subject(subject), ...measured.map((column) => cellOf(subject, column))])}
    />
  );
  return (
    <>
      {subjects.length > 0 && <h2>The run</h2>}
      <Figures figures={figures} />
      {last.species.length > 0 &&
        tableOf(
          last.species.map(({ name }) => name),
          [...MEASURE_NAMES, ...ofSpecies],
        )}
      {last.fields?.map(({ name, values }) => tableOf([name], Object.keys(values)))}
    </>
  );
}

export function SweepCharts({ results, names }: { results: SweepResults; names: GraphNames }): JSX.Element {
  const { combinations, runs, columns } = results;
  const varying = columns.filter((column) => varies(runs.map((run) => results.valueOf(run, column))));
  const measured = varying.length > 0 ? varying : columns.slice(0, 1);
  // With several species, each has a column of its own beside their mean.
  const isOfOne = (column: string): boolean => columns.some((other) => column.endsWith(`.${other}`));
  const charted = measured.filter((column) => !isOfOne(column) && !UNCHARTED.includes(column));
  const rows = combinations
    .slice(0, MOST_TABLE_ROWS)
    .map((combination) => [
      ...combination.values.map(valueText),
      ...measured
        .filter((column) => !isOfOne(column))
        .map((column) => summaryText(results.summaryOf(combination, column))),
    ]);
  return (
    <>
      <h2>The sweep</h2>
      <p class="lead">
        {formatCount(runs.length)} runs: {describeRuns(results)}.
        {results.sweep.seeds > 1 && ' Each figure is the mean ± the standard deviation over the seeds.'}
        {columns.some(isOfOne) && ' The measures are means over the species.'}
        {rows.length < combinations.length && ` The table has the first ${rows.length} combinations.`}
      </p>
      <Figures figures={charted.map((column) => sweepFigure(results, column, names))} />
      <Table
        heads={inputHeadings(results, names)}
        columns={measured.filter((column) => !isOfOne(column)).map((column) => names.heading(column))}
        rows={rows}
      />
    </>
  );
}

/** Two abreast, where they have room. The page says where they come from. */
function Figures({ figures }: { figures: readonly Figure[] }): JSX.Element {
  const isWide = figures.some((figure) => figure.kind === 'heat-map' && figure.across.labels.length > 4);
  return (
    <>
      {inGroupsOf(isWide ? 1 : 2, figures).map((row) => (
        <div class="figures">
          {row.map((figure) => drawFigure({ ...figure, subtitle: '' }, isWide ? FIGURE_WIDTH : HALF_WIDTH).element)}
        </div>
      ))}
    </>
  );
}

interface TableProps {
  /** Of the first cells of each row, which name it. */
  readonly heads: readonly string[];
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** Columns that the page has no room for go on in another table. */
function Table({ heads, columns, rows }: TableProps): JSX.Element {
  const room = Math.max(2, MOST_TABLE_COLUMNS + 1 - heads.length);
  const size = Math.ceil(columns.length / Math.ceil(columns.length / room));
  return (
    <>
      {inGroupsOf(size, [...columns.keys()]).map((some) => (
        <table class={rows.length <= 12 ? 'whole' : undefined}>
          <thead>
            <tr>
              {[...heads, ...some.map((at) => columns[at])].map((heading) => (
                <th>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr>
                {heads.map((_, at) => (
                  <th>{row[at]}</th>
                ))}
                {some.map((at) => (
                  <td>{row[heads.length + at]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </>
  );
}

function inGroupsOf<Item>(size: number, items: readonly Item[]): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}
