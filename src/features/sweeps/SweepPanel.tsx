import { Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { FeatureProps } from '../../app/feature';
import { PlayedValues } from '../../app/PlayedValues';
import '../../app/styles/results.css';
import { formatCount } from '../../document/limits';
import { messageOf } from '../../document/problems';
import { Alert, Button } from '../../editor/panels/controls';
import type { Sweep } from '../../study/sweep';
import { SweepResults } from '../../study/sweep-results';
import { Experiment, SweepState } from './experiment';
import { Results } from './Results';
import './sweep.css';
import { SweepForm } from './SweepForm';
import { TypedSweep } from './typed-sweep';

const PAGES = ['Set up', 'Chart', 'Table'] as const;

export default function SweepPanel(editor: FeatureProps): JSX.Element {
  const { store, workspace } = editor;
  const state = editor.stateOf(SweepState);
  const typed = editor.stateOf(TypedSweep);
  const { experiment } = state;
  const current = experiment.value?.load === store.loads.value ? experiment.value : undefined;
  const [wantedPage, setPage] = useState<(typeof PAGES)[number]>('Chart');
  const [refusal, setRefusal] = useState<{ readonly text: string; readonly of: string }>();
  // One that belongs to another graph is still shown here, so that it can be cancelled.
  const running = experiment.value?.isRunning.value ? experiment.value : undefined;
  useEffect(() => void state.restore(workspace), [store.loads.value, running === undefined]);
  const page = current ? wantedPage : 'Set up';
  let sweep: Sweep | undefined;
  let fault = current?.fault.value;
  try {
    sweep = typed.saved;
    if (refusal?.of === JSON.stringify(typed.form)) fault = refusal.text;
  } catch (error) {
    fault = messageOf(error);
  }
  const refuse = (text: string): void => {
    setRefusal({ text: `Nothing was run. ${text}`, of: JSON.stringify(typed.form) });
    setPage('Set up');
  };
  const run = (): void => {
    const refused = typed.keep();
    if (refused) return refuse(`${refused.label}: ${refused.fault}`);
    try {
      const document = store.document.peek();
      const next = new Experiment(SweepResults.planned(document, typed.saved), workspace);
      if (document.sweep === undefined) typed.save(typed.saved);
      experiment.value = next;
      void next.perform(document);
      setRefusal(undefined);
      setPage(wantedPage === 'Table' ? 'Table' : 'Chart');
    } catch (error) {
      refuse(messageOf(error));
    }
  };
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
          {counted && `${formatCount(counted.done.value)} of ${formatCount(counted.results.runs.length)} runs`}
        </p>
        {running && <progress aria-label="Runs" value={running.done.value} max={running.results.runs.length} />}
        {running ? (
          <Button label="Cancel" onClick={() => running.cancel()} />
        ) : (
          <Button icon={Play} label="Run" class="button primary" disabled={!sweep} onClick={run} />
        )}
      </header>
      <Alert class="sweep-bar error" text={fault} />
      {current && page !== 'Set up' ? (
        <Results {...editor} current={current} setUp={sweep} isTable={page === 'Table'} />
      ) : (
        sweep && <SweepForm {...{ store, typed }} />
      )}
      <PlayedValues {...editor} class="sweep-bar sweep-played warning" />
    </>
  );
}
