import { Download, Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from '../../document/limits';
import { messageOf } from '../../document/problems';
import { getOwn } from '../../document/types';
import { resolveReference } from '../../document/wires';
import { speciesTitle, labelAlong, titleOf } from '../../editor/panels/names';
import type { EditorStore } from '../../editor/store';
import { Alert, Button, Select } from '../../editor/panels/controls';
import type { Cell } from '../../formats/csv';
import { shortNumber } from '../../study/goal-text';
import { readSweep, type Sweep } from '../../study/sweep';
import { displayTitle, saveCsv } from '../../app/sharing/files';
import '../../app/styles/results.css';
import type { FeatureProps } from '../../app/feature';
import { roleOf } from '../../sdk/roles';
import { library } from '../../../nodes';
import { Curve } from './Curve';
import { columnTitle, Experiment, SweepState } from './experiment';
import './sweep.css';
import { firstSweep, SweepForm } from './SweepForm';
import { describeValues, HeatMap, Table } from './views';

/** More than can be read on a screen. The CSV has them all. */
const MOST_SHOWN = 400;
const MOST_SEEDS_SHOWN = 20;
const PAGES = ['Set up', 'Chart', 'Table'] as const;

export default function SweepPanel(editor: FeatureProps): JSX.Element {
  const { store } = editor;
  const { experiment } = editor.stateOf(SweepState);
  const current = experiment.value?.load === store.loads.value ? experiment.value : undefined;
  const [wantedPage, setPage] = useState<(typeof PAGES)[number]>('Chart');
  const [refusal, setRefusal] = useState<string>();
  const page = current ? wantedPage : 'Set up';
  let sweep: Sweep | undefined;
  let fault = refusal ?? current?.fault.value;
  try {
    sweep = readSweep(store.document.value) ?? firstSweep(store);
  } catch (error) {
    fault = messageOf(error);
  }
  const run = (): void => {
    try {
      const document = store.document.peek();
      const next = new Experiment(document, readSweep(document) ?? sweep!, store.loads.peek());
      if (document.sweep === undefined) store.edit((before) => ({ ...before, sweep }));
      experiment.peek()?.cancel();
      experiment.value = next;
      setRefusal(undefined);
      setPage(wantedPage === 'Table' ? 'Table' : 'Chart');
    } catch (error) {
      setRefusal(messageOf(error));
    }
  };
  // One that belongs to another graph is still shown here, so that it can be cancelled.
  const running = experiment.value?.isRunning.value ? experiment.value : undefined;
  const counted = running ?? current;

  return (
    <>
      <header class="results-bar">
        <h2>Sweep</h2>
        {current &&
          PAGES.map((name) => (
            <Button key={name} label={name} class="chip" aria-pressed={name === page} onClick={() => setPage(name)} />
          ))}
        <p class="muted" role="status">
          {counted && `${formatCount(counted.done.value)} of ${formatCount(counted.runs.length)} runs`}
        </p>
        {running && <progress aria-label="Runs" value={running.done.value} max={running.runs.length} />}
        {running ? (
          <Button label="Cancel" onClick={() => running.cancel()} />
        ) : (
          <Button icon={Play} label="Run" class="button primary" disabled={!sweep} onClick={run} />
        )}
      </header>
      <Alert class="empty error" text={fault} />
      {current && page !== 'Set up' ? (
        <Results {...editor} current={current} isTable={page === 'Table'} />
      ) : (
        sweep && <SweepForm {...{ store, sweep }} />
      )}
    </>
  );
}

/** A parameter goes by its title. */
function nameOf(store: EditorStore, input: string): string {
  const document = store.document.value;
  const { node: id, output: name = '' } = resolveReference(document, input);
  const node = getOwn(document.nodes, id);
  const title = titleOf(store, id, document);
  return roleOf(node, library) === 'parameter' && name === 'value'
    ? title
    : `${title}: ${labelAlong(store, [id], name)}`;
}

function Results({
  current,
  isTable,
  ...editor
}: FeatureProps & { current: Experiment; isTable: boolean }): JSX.Element {
  const [wantedColumn, setColumn] = useState('polarisation');
  if (current.done.value === 0) return <p class="empty">{current.isRunning.value ? 'Running…' : 'No run finished.'}</p>;
  const document = editor.store.document.value;
  const { columns, combinations, sweep } = current;
  const column = columns.includes(wantedColumn) ? wantedColumn : columns[0];
  if (column === undefined) return <p class="empty">The graph has no species to measure.</p>;
  const played = current.played.value;
  const chosen = played && combinations[Math.floor(played.index / sweep.seeds)];
  const names = sweep.vary.map(({ input }) => nameOf(editor.store, input));
  const headingOf = (name: string): string => columnTitle(name, (species) => speciesTitle(editor.store, species));
  const isCurve = names.length === 1 && combinations.every(({ values }) => typeof values[0] === 'number');
  const View = isTable ? Table : isCurve ? Curve : HeatMap;
  const title = displayTitle(document);
  const saveButton = (label: string, name: string, rows: () => Cell[][]): JSX.Element => (
    <Button
      icon={Download}
      label={label}
      class="chip"
      aria-label={`Save the ${name} as CSV`}
      onClick={() => saveCsv(rows(), `${title} ${name}`)}
    />
  );
  const notes = [
    !current.describes(document) && 'The graph has changed since these runs.',
    combinations.length > MOST_SHOWN && `Only the first ${MOST_SHOWN} combinations are shown; the CSV has all.`,
  ].filter(Boolean);

  return (
    <>
      <div class="results-bar sweep-bar">
        {!isTable && (
          <Select
            label="Measure"
            options={columns.map((name) => [name, headingOf(name)])}
            value={column}
            onChange={setColumn}
          />
        )}
        <p class="muted">Mean ± standard deviation</p>
        {saveButton('Runs', 'runs', () => current.runTable())}
        {saveButton('Means', 'means', () => current.summaryTable())}
      </div>
      <div class="results-scroll sweep-view">
        <View
          {...{ column, chosen, names, headingOf }}
          experiment={current}
          combinations={combinations.slice(0, MOST_SHOWN)}
          onChoose={({ runs }) => current.play(runs[0]!, editor)}
        />
      </div>
      <div class="results-bar sweep-bar sweep-seeds">
        {notes.length > 0 && <span class="warning">{notes.join(' ')}</span>}
        <span class="muted">
          {chosen ? `${describeValues(names, chosen.values)}, seed` : 'Click a result to play that run.'}
        </span>
        {chosen?.runs.slice(0, MOST_SEEDS_SHOWN).map((run) => (
          <button
            key={run.seed}
            type="button"
            class="chip"
            aria-label={`Play seed ${run.seed}`}
            title={`${headingOf(column)}: ${shortNumber(current.valueOf(run, column))}`}
            aria-pressed={run === played}
            onClick={() => current.play(run, editor)}
          >
            {run.seed}
          </button>
        ))}
      </div>
    </>
  );
}
