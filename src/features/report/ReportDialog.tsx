import { Download, Printer } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { DialogProps } from '../../app/feature';
import { keptResults } from '../../app/kept-sweeps';
import { fileNameFor, saveBlob } from '../../app/sharing/files';
import { encodeFragment, LONGEST_LINK } from '../../app/sharing/link';
import { useLoaded } from '../../app/use-loaded';
import { studyPool } from '../../app/workers';
import { readProgress } from '../../document/lesson';
import { formatCount } from '../../document/limits';
import { messageOf, orElse } from '../../document/problems';
import { readWrittenNumber } from '../../document/text';
import { settingsOf } from '../../document/types';
import { Alert, Button, Switch } from '../../editor/panels/controls';
import { countOf } from '../../editor/panels/names';
import { gatherFindings, sweepFor, usualSteps } from '../../report/findings';
import { linkToRun, reportPage } from '../../report/page';
import { MOST_STEPS } from '../../study/sweep';
import './report.css';

type Stage =
  | { readonly kind: 'running'; readonly done: number; readonly total?: number }
  | { readonly kind: 'done' | 'failed'; readonly text: string };

export default function ReportDialog({ store, workspace }: DialogProps): JSX.Element {
  const open = store.document.value;
  const [typed, setTyped] = useState(() => String(usualSteps(open)));
  const [hasSweep, setHasSweep] = useState(true);
  const [stage, setStage] = useState<Stage>();
  const { value: kept } = useLoaded(() => keptResults(workspace));
  const job = useRef<AbortController>();
  const made = useRef<{ readonly of: string; readonly html: string }>();
  useEffect(() => () => job.current?.abort(), []);
  const steps = readWrittenNumber(typed, 'thousands') ?? NaN;
  const isSound = Number.isInteger(steps) && steps >= 1 && steps <= MOST_STEPS;
  const isRunning = stage?.kind === 'running';

  const make = async (): Promise<string> => {
    const of = `${steps} ${hasSweep}`;
    if (made.current?.of === of) return made.current.html;
    const { signal } = (job.current = new AbortController());
    const onProgress = (done: number, total: number): void => setStage({ kind: 'running', done, total });
    setStage({ kind: 'running', done: 0 });
    const findings = await gatherFindings(open, { steps, hasSweep, kept, signal, onProgress }, studyPool());
    const link = linkToRun(location.href, await encodeFragment(findings.graph), steps);
    made.current = { of, html: reportPage(findings, link.length <= LONGEST_LINK ? link : undefined) };
    return made.current.html;
  };
  const deliver = (use: (html: string) => string): void =>
    void make().then(
      (html) => setStage({ kind: 'done', text: use(html) }),
      (error: unknown) =>
        setStage(job.current?.signal.aborted ? undefined : { kind: 'failed', text: messageOf(error) }),
    );
  const save = (html: string): string => {
    const name = fileNameFor(`${readProgress(open).name} ${open.title ?? ''} report`, '.html');
    saveBlob(new Blob([html], { type: 'text/html' }), name);
    return `Saved as ${name}.`;
  };
  const sweepLabel = orElse(
    () => {
      const sweep = sweepFor(open, kept);
      if (!sweep) return undefined;
      return `Include the sweep (${countOf(sweep.runs.length, 'run')}, ${sweep === kept ? 'already done' : 'to be done'})`;
    },
    () => 'Include the sweep',
  );

  return (
    <div class="share report">
      <p class="muted">
        One page to print, with the graph, its formulas and values,{' '}
        {open.lesson !== undefined && 'your answers, the goals, '}
        charts of a fresh run, and a link that repeats that run.
      </p>
      <div class="field">
        Steps
        <span class="typed numeric">
          <input
            aria-label="Steps"
            aria-invalid={!isSound}
            value={typed}
            readOnly={isRunning}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </span>
        <span class={isSound ? 'muted' : 'error'}>
          {isSound
            ? `${formatCount(steps)} steps are ${Number((steps * settingsOf(open).timeStep).toPrecision(6))} s`
            : 'This should be a whole number, from 1.'}
        </span>
      </div>
      {sweepLabel && <Switch label={sweepLabel} isOn={hasSweep} onChange={(isOn) => isRunning || setHasSweep(isOn)} />}
      <Alert text={stage?.kind === 'failed' ? `The report could not be made. ${stage.text}` : undefined} />
      <p class="success" role="status" hidden={stage?.kind !== 'done'}>
        {stage?.kind === 'done' && stage.text}
      </p>
      <div class="dialog-actions">
        {isRunning ? (
          <>
            <progress aria-label="Runs" value={stage.total && stage.done} max={stage.total} />
            <Button label="Cancel" onClick={() => job.current?.abort()} />
          </>
        ) : (
          <>
            <Button icon={Printer} label="Print" disabled={!isSound} onClick={() => deliver(print)} />
            <Button
              icon={Download}
              label="Save the report"
              class="button primary"
              disabled={!isSound}
              onClick={() => deliver(save)}
            />
          </>
        )}
      </div>
    </div>
  );
}

/** From a frame, since a window that opens after a long run is taken for a pop-up. */
function print(html: string): string {
  document.querySelector('.report-frame')?.remove();
  const frame = Object.assign(document.createElement('iframe'), {
    className: 'report-frame',
    srcdoc: html,
    inert: true,
  });
  frame.addEventListener('load', () => frame.contentWindow!.print());
  document.body.append(frame);
  return 'To get a PDF, choose that as the printer.';
}
