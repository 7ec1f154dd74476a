import { Check, Download, FolderOpen, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { getOwn } from '../../document/types';
import { Alert, Button } from '../../editor/panels/controls';
import { countOf } from '../../editor/panels/names';
import { describeGoal, describeResult, shortNumber } from '../../study/goal-text';
import { goalsMet, reasonOf, verdictOf, type Mark, type MarkScheme } from '../../study/marking';
import { chooseFile, chooseFiles, displayTitle, saveCsv } from '../../app/sharing/files';
import '../../app/styles/results.css';
import type { DialogProps } from '../../app/feature';
import { MarkingState } from './marking-state';
import './marking.css';

const TONES = { passed: 'success', failed: 'warning', broken: 'error' };

export default function Marking({ stateOf, workspace, onClose }: DialogProps): JSX.Element {
  const marking = stateOf(MarkingState);
  useLayoutEffect(() => marking.consider(), []);
  const scheme = marking.scheme.value;
  const fault = marking.fault.value;
  const files = marking.files.value;
  const job = marking.job.value;
  const marks = marking.marks.value.filter((mark) => mark !== undefined);
  const passed = marks.filter((mark) => verdictOf(mark) === 'passed').length;
  const choose = (webkitdirectory: boolean): void => chooseFiles((chosen) => marking.take(chosen), { webkitdirectory });
  const view = async (file: File): Promise<void> => {
    onClose();
    if (await workspace.open({ kind: 'file', file })) marking.noteViewed();
  };
  const unmarked = files.length - marks.length;
  const status = job
    ? `Marked ${marks.length} of ${files.length}`
    : scheme && files.length > 0
      ? `${passed} of ${marks.length} passed${unmarked > 0 ? `, and ${unmarked} were not marked` : ''}`
      : files.length > 0 && `${countOf(files.length, 'file')} to mark`;

  return (
    <div class="marking">
      <div class="results-bar">
        <p>
          {scheme ? (
            <>
              Against <strong>{displayTitle(scheme.start)}</strong>: {countOf(scheme.goals.length, 'goal')} and{' '}
              {countOf(scheme.questions.length, 'question')}.
            </>
          ) : (
            'Open your lesson first, or choose its file. The goals come from there.'
          )}
        </p>
        <Button
          label="Choose the lesson’s file"

          onClick={() => chooseFile((file) => void marking.useFile(file), '.json,.html')}
        />
      </div>
      <Alert text={fault} />
      {scheme && marks.length > 0 ? (
        <div class="results-scroll" tabIndex={0} role="group" aria-label="Marks">
          <table class="results">
            <thead>
              <tr>
                <th>Name and file</th>
                <th>Result</th>
                {scheme.goals.map((goal, index) => (
                  <th key={index} class="goal">
                    {describeGoal(goal)}
                  </th>
                ))}
                <th>Reason</th>
                {scheme.questions.map(({ id, question }) => (
                  <th key={id} title={question}>
                    <span class="clipped">{question}</span>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {marking.marks.value.map(
                (mark, index) =>
                  mark && <Row key={index} {...{ scheme, mark }} onView={() => void view(files[index]!)} />,
              )}
            </tbody>
          </table>
        </div>
      ) : (
        <p class="marking-drop">{job ? 'Marking…' : 'Drop the hand-ins here, or the folder that holds them.'}</p>
      )}
      <div class="results-bar">
        <Button label="Choose files" onClick={() => choose(false)} />
        <Button icon={FolderOpen} label="Choose a folder" onClick={() => choose(true)} />
        <p role="status">{status}</p>
        {job && <progress aria-label="Marking" value={marks.length} max={files.length} />}
        {job && <Button label="Cancel" onClick={() => job.abort()} />}
        <Button
          icon={Download}
          label="Save as CSV"

          class="button primary"
          disabled={marks.length === 0 || job !== undefined}
          onClick={() => saveCsv(scheme!.table(marks), `${displayTitle(scheme!.start)} marks`)}
        />
      </div>
    </div>
  );
}

function Row({ scheme, mark, onView }: { scheme: MarkScheme; mark: Mark; onView: () => void }): JSX.Element {
  const verdict = verdictOf(mark);
  return (
    <tr>
      <th scope="row">
        <button type="button" title="Open this hand-in" onClick={onView}>
          <strong class="ellipsis">{mark.name || 'No name'}</strong>
          <small class="ellipsis muted">{mark.file}</small>
        </button>
      </th>
      <td class="figures">
        <span class={TONES[verdict]}>{verdict}</span>
        {verdict === 'failed' && (
          <small class="muted">
            {' '}
            {goalsMet(mark)} of {scheme.goals.length}
          </small>
        )}
      </td>
      {scheme.goals.map((goal, index) => {
        const result = mark.results[index];
        if (!result) return <td key={index} />;
        const Icon = result.isMet ? Check : X;
        return (
          <td key={index} class="figures" title={describeResult(goal, result)}>
            <Icon
              class={result.isMet ? 'success' : 'warning'}
              role="img"
              aria-label={result.isMet ? 'met' : 'missed'}
            />{' '}
            {Number.isFinite(result.value) && shortNumber(result.value!)}
          </td>
        );
      })}
      <td class="words reason">{reasonOf(mark)}</td>
      {scheme.questions.map(({ id }) => (
        <td key={id} class="words" title={getOwn(mark.answers, id)}>
          <span class="clipped">{getOwn(mark.answers, id)}</span>
        </td>
      ))}
    </tr>
  );
}
