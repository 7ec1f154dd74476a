import { CircleCheck, CircleX, Info } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { startOf } from '../../document/lesson';
import { messageOf } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import { Alert, Button } from '../../editor/panels/controls';
import { parseGraphFile } from '../../formats/page';
import { checkInPool } from '../../study/lesson-check/check-in-pool';
import { faultsIn, summaryOf, type CheckReport } from '../../study/lesson-check/findings';
import type { DialogProps } from '../../app/feature';
import { faultyLessons, soundLessons } from '../../app/known-lessons';
import { bytesOf, chooseFile, displayTitle, download, fileNameFor } from '../../app/sharing/files';
import { studyPool } from '../../app/workers';
import './lesson-check.css';
import { OwnSolution } from './own-solution';
import { WritingMode } from './writing';

interface Check {
  readonly progress?: { readonly value?: number; readonly max?: number };
  readonly report?: CheckReport;
  readonly error?: string;
}

/** Checks whenever it is given a solution, and stops when that is taken away. */
function useCheck(open: GraphDocument, solution: GraphDocument | undefined): Check {
  const [latest, setLatest] = useState<Check & { run?: object }>({});
  const run = useMemo(() => ({}), [open, solution]);
  useEffect(() => {
    if (!solution) return undefined;
    const pool = studyPool();
    const stopper = new AbortController();
    const { signal } = stopper;
    const show = (check: Check): void => {
      if (!signal.aborted) setLatest({ ...check, run });
    };
    const check = async (): Promise<void> => {
      const lesson = startOf(open);
      const report = await checkInPool(lesson, solution, pool, {
        signal,
        onProgress: (value, max) => show({ progress: { value, max } }),
      });
      (faultsIn(report).length > 0 ? faultyLessons : soundLessons).add(lesson);
      show({ report });
    };
    check().catch((error: unknown) => show({ error: messageOf(error) }));
    return () => {
      stopper.abort();
      pool.stop();
    };
  }, [run]);
  return !solution ? {} : latest.run === run ? latest : { progress: {} };
}

export default function LessonCheck({ store, layout, stateOf, onClose }: DialogProps): JSX.Element {
  const own = stateOf(OwnSolution);
  const solution = own.latest.value;
  const writing = stateOf(WritingMode);
  const [isStopped, setStopped] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const { progress, report, error } = useCheck(store.document.value, isStopped ? undefined : solution?.document);
  const take = async (file: File): Promise<void> => {
    try {
      own.choose({ document: parseGraphFile(await bytesOf(file)), file: file.name });
      setRefusal(undefined);
      setStopped(false);
    } catch (fault) {
      setRefusal(`${file.name}: ${messageOf(fault)}`);
    }
  };
  const solve = (): void => {
    onClose();
    if (writing.isOn.peek()) writing.tryAsStudent();
  };
  const isSound = report && faultsIn(report).length === 0;

  return (
    <div class="lesson-check">
      <p class="muted">
        Each step’s goals are tried on your solution, on what the step before leaves, and with each rule removed, muted,
        zeroed or wired twice.
      </p>
      {solution ? (
        <p>
          The solution is <strong>{solution.file ?? 'your latest try as a student'}</strong>. It stays out of the
          lesson’s link.{' '}
          <Button
            label="Save the solution"
            class="chip"
            onClick={() => download(solution.document, fileNameFor(`${displayTitle(solution.document)} solution`))}
          />
        </p>
      ) : (
        <p>It needs a solution. Do the lesson step by step as a student would, or choose a hand-in that passes.</p>
      )}
      <Alert text={refusal ?? error} />
      {progress && <progress aria-label="Checking the lesson" {...progress} />}
      {report && <Report report={report} />}
      <div class="dialog-actions">
        <Button label="Choose a hand-in…" onClick={() => chooseFile((file) => void take(file), '.json,.html')} />
        {!solution && <Button label="Do the lesson" class="button primary" onClick={solve} />}
        {progress && <Button label="Cancel" onClick={() => setStopped(true)} />}
        {isStopped && <Button label="Check again" class="button primary" onClick={() => setStopped(false)} />}
        {report && !isSound && (
          <Button
            label="Edit the steps"
            class="button primary"
            onClick={() => (layout.dialog.value = 'write-lesson')}
          />
        )}
        {isSound && (
          <Button label="Share the lesson" class="button primary" onClick={() => (layout.dialog.value = 'share')} />
        )}
      </div>
    </div>
  );
}

function Report({ report }: { report: CheckReport }): JSX.Element {
  const { findings, tried } = report;
  const isSound = faultsIn(report).length === 0;
  return (
    <>
      <p class={isSound ? 'success' : 'error'} role="status">
        {isSound && <CircleCheck aria-hidden />} <strong>{summaryOf(report)}</strong>
      </p>
      {findings.length > 0 && (
        <ul aria-label="Findings">
          {findings.map(({ severity, where, message, remedy }, index) => (
            <li key={index}>
              {severity === 'fault' ? (
                <CircleX class="error" aria-label="Fault" />
              ) : (
                <Info class="muted" aria-label="Note" />
              )}
              <span>
                <strong>{where}.</strong> {message} {remedy && <span class="muted">{remedy}</span>}
              </span>
            </li>
          ))}
        </ul>
      )}
      <details>
        <summary>What was tried</summary>
        <ul class="muted">
          {tried.map((name, index) => (
            <li key={index}>{name}</li>
          ))}
        </ul>
      </details>
    </>
  );
}
