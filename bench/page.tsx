import { signal } from '@preact/signals';
import { wrap } from 'comlink';
import { render, type JSX } from 'preact';
import { messageOf } from '../src/document/problems';
import { atMostRow, toMarkdown, verdict, type Row } from './report';
import type { TrialWorker } from './worker';
// oxlint-disable-next-line import/default -- Vite makes this export.
import BenchWorker from './worker?worker';
import { NEIGHBOURS } from './workload';

const rows = signal<readonly Row[]>([]);
const machine = signal('');
const activity = signal('');
const state = signal<'idle' | 'running' | 'done' | 'failed'>('idle');
/** `?only=yuka,edit` runs some of the trials. */
const only = new URLSearchParams(location.search).get('only')?.split(',');

async function editorRows(): Promise<Row[]> {
  const { measureDragFrames } = await import('./editor');
  const { nodes, medianMs } = await measureDragFrames();
  return [atMostRow(`A frame of dragging in a ${nodes}-node graph`, medianMs, 16, ' ms')];
}

async function runTrials(): Promise<void> {
  const worker = new BenchWorker();
  const trials = wrap<TrialWorker>(worker);
  rows.value = [];
  state.value = 'running';
  try {
    const browser = /(Firefox|Edg|Chrome|Version)\/\d+/.exec(navigator.userAgent)?.[0] ?? 'an unknown browser';
    machine.value = `${navigator.hardwareConcurrency} cores, ${browser}, renderer: ${await trials.renderer()}.`;
    const names = [...(await trials.names()), 'editor'].filter((name) => only?.includes(name) ?? true);
    for (const [index, name] of names.entries()) {
      activity.value = `Trial ${index + 1} of ${names.length}: ${name}`;
      rows.value = [...rows.value, ...(name === 'editor' ? await editorRows() : await trials.run(name))];
    }
    activity.value = 'Done.';
    state.value = 'done';
  } catch (error) {
    activity.value = `The benchmark stopped: ${messageOf(error)}`;
    state.value = 'failed';
  } finally {
    worker.terminate();
  }
}

function Benchmark(): JSX.Element {
  const markdown = toMarkdown(machine.value, rows.value);
  return (
    <main data-state={state.value}>
      <h1>Flockwright benchmark</h1>
      <p>
        A drawn graph races hand-written boids on this machine: the three rules in 3D, with about {NEIGHBOURS}{' '}
        neighbours each. It takes a minute or two, and runs best with other tabs closed.{' '}
        <a href="./">Back to the editor</a>
      </p>
      <p>
        <button type="button" disabled={state.value === 'running'} onClick={() => void runTrials()}>
          Run
        </button>{' '}
        <button
          type="button"
          disabled={rows.value.length === 0}
          onClick={() => void navigator.clipboard.writeText(markdown)}
        >
          Copy the table
        </button>{' '}
        <span role="status">{activity}</span>
      </p>
      <p>{machine}</p>
      <table hidden={rows.value.length === 0} data-markdown={markdown}>
        <thead>
          <tr>
            <th>What</th>
            <th>Measured</th>
            <th>Target</th>
            <th>Result</th>
          </tr>
        </thead>
        <tbody>
          {rows.value.map((row) => (
            <tr key={row.what}>
              <td>{row.what}</td>
              <td>{row.measured}</td>
              <td>{row.target}</td>
              <td class={verdict(row)}>{verdict(row)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </main>
  );
}

render(<Benchmark />, document.body);
