import { signal } from '@preact/signals';
import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import type { FeatureProps } from '../../app/feature';
import { FigureButton } from '../../app/figures/FigureButton';
import { saveCsv } from '../../app/sharing/files';
import { formatCount } from '../../document/limits';
import { messageOf } from '../../document/problems';
import { Button, Select } from '../../editor/panels/controls';
import type { Cell } from '../../formats/csv';
import { GraphNames } from '../../report/names';
import { CHANGED_GRAPH, inputHeadings, isCurve, summaryText, sweepFigure } from '../../report/sweep-figures';
import { withRunPlayed } from '../../study/own-values';
import type { Run, Sweep } from '../../study/sweep';
import type { SweepResults } from '../../study/sweep-results';
import { Curve } from './Curve';
import type { Experiment } from './experiment';
import { HeatMap } from './HeatMap';
import { Replay } from './replay';
import type { Replayed } from './service';
import { describeValues, Table } from './views';

/** More than can be read on a screen. The figure and the CSV have them all. */
const MOST_SHOWN = 400;
const MOST_SEEDS_SHOWN = 20;

/** What is picked out stays while the panel is closed, as it is to look at Measures. */
class Picked {
  readonly column = signal('polarisation');
  readonly run = signal<Run | undefined>(undefined);
}

interface ResultsProps extends FeatureProps {
  readonly current: Experiment;
  /** As the form has it now. */
  readonly setUp: Sweep | undefined;
  readonly isTable: boolean;
}

export function Results({ current, setUp, isTable, store, stateOf }: ResultsProps): JSX.Element {
  const picked = stateOf(Picked);
  const replay = stateOf(Replay);
  if (current.done.value === 0) return <p class="empty">{current.isRunning.value ? 'Running…' : 'No run finished.'}</p>;
  const { results } = current;
  const { columns, combinations, sweep, runs } = results;
  const column = columns.includes(picked.column.value) ? picked.column.value : columns[0];
  if (column === undefined) return <p class="empty">The graph has no species to measure.</p>;
  const graph = new GraphNames(store.meaning.value);
  const played = picked.run.value && runs[picked.run.value.index] === picked.run.value ? picked.run.value : undefined;
  const chosen = played && combinations.find((each) => each.runs.includes(played));
  const names = sweep.vary.map(({ input }) => graph.input(input).name);
  const headingOf = (name: string): string => graph.heading(name);
  const View = isTable ? Table : isCurve(results) ? Curve : HeatMap;

  /** Puts the run's values and seed in the graph, as one step of undo. */
  const play = (run: Run, measure = column): void => {
    try {
      store.edit((document) => withRunPlayed(document, sweep, run, runs[0]!.seed));
    } catch (error) {
      current.fault.value = messageOf(error);
      return;
    }
    picked.run.value = run;
    picked.column.value = measure;
    replay.start(sweep.steps, sweep.average);
  };
  const saveButton = (label: string, name: string, rows: () => Cell[][]): JSX.Element => (
    <Button
      icon={Download}
      label={label}
      class="chip"
      aria-label={`Save the ${name} as CSV`}
      onClick={() => saveCsv(rows(), `${graph.title} ${name}`)}
    />
  );
  const notes = [
    !results.describes(graph.document) && CHANGED_GRAPH,
    setUp && !results.follows(setUp, graph.document) && 'The set-up has changed since these runs.',
    current.isUnkept.value && 'This browser cannot keep them over a reload.',
    combinations.length > MOST_SHOWN &&
      `Only the first ${MOST_SHOWN} combinations are shown; the figure and the CSV have all.`,
  ].filter(Boolean);

  return (
    <>
      <div class="results-bar sweep-bar">
        {!isTable && (
          <Select
            label="Measure"
            options={columns.map((name) => [name, headingOf(name)])}
            value={column}
            onChange={(name) => (picked.column.value = name)}
          />
        )}
        <p class="muted ellipsis" title="The mean ± the standard deviation over the seeds">
          Mean ± sd
        </p>
        {!isTable && (
          <FigureButton name={column} label="Figure" class="chip" make={() => sweepFigure(results, column, graph)} />
        )}
        {saveButton('Runs', 'runs', () => results.runTable())}
        {saveButton('Means', 'means', () => results.summaryTable())}
      </div>
      <div class="results-scroll sweep-view">
        <View
          {...{ results, column, chosen, names, headingOf }}
          headings={inputHeadings(results, graph)}
          combinations={combinations.slice(0, MOST_SHOWN)}
          onChoose={(combination, measure) => play(combination.runs[0]!, measure)}
        />
      </div>
      <div class="results-bar sweep-bar sweep-seeds">
        {notes.length > 0 && <p class="warning">{notes.join(' ')}</p>}
        <p class="muted" role="status">
          {chosen
            ? `${describeValues(names, chosen.values)}, ${describePlay(results, played, replay.outcome.value, column, headingOf(column))}`
            : 'Click a result to play its first seed.'}
        </p>
        {chosen?.runs.slice(0, MOST_SEEDS_SHOWN).map((run) => (
          <button
            key={run.seed}
            type="button"
            class="chip"
            aria-label={`Play seed ${run.seed}`}
            title={`${headingOf(column)} on seed ${run.seed}: ${results.valueOf(run, column)}`}
            aria-pressed={run === played}
            onClick={() => play(run)}
          >
            Seed {run.seed}: {figureText(results.valueOf(run, column))}
          </button>
        ))}
      </div>
    </>
  );
}

function figureText(mean: number): string {
  return summaryText({ mean, spread: NaN });
}

/** The value is measured afresh in the run on the screen, so it may differ from the table's. */
function describePlay(
  results: SweepResults,
  run: Run,
  outcome: Replayed | undefined,
  column: string,
  heading: string,
): string {
  const { steps, average = 0 } = results.sweep;
  const seed = `seed ${run.seed}`;
  if (!outcome) return `${seed}: it will stop at step ${formatCount(steps)}.`;
  if (outcome.state === 'left') return `${seed}: the screen no longer shows the measured step.`;
  const now = outcome.values.get(column) ?? NaN;
  const swept = results.valueOf(run, column);
  const span = average > 0 ? ` over the last ${formatCount(Math.min(average, steps))} steps` : '';
  const verdict = Object.is(now, swept) ? ', as in the sweep' : `, but the sweep had ${figureText(swept)}`;
  const measured = `${heading}${span} is ${figureText(now)}${results.has(run) ? verdict : ''}`;
  return `${seed}: stopped at step ${formatCount(steps)}. ${measured}.`;
}
