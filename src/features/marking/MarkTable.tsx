import { Check, Trash2, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { getOwn } from '../../document/types';
import { IconButton } from '../../editor/panels/IconButton';
import { unbroken } from '../../editor/panels/unbroken';
import { describeGoal, describeResult } from '../../study/goal-text';
import { goalsMet, reasonOf, verdictOf, type MarkScheme, type Verdict } from '../../study/marking';
import { shortPath, type Row } from '../../study/marking/sheet';

const TONES: Record<Verdict, string> = {
  passed: 'success',
  review: 'warning',
  incomplete: 'warning',
  failed: 'warning',
  broken: 'error',
};

interface TableProps {
  readonly scheme: MarkScheme;
  readonly rows: readonly Row[];
  /** The one that was looked at last, which is scrolled to. */
  readonly current: Row | undefined;
  readonly onOpen: (row: Row) => void;
  readonly onRemove: (row: Row) => void;
}

export function MarkTable({ scheme, rows, current, ...actions }: TableProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current!.querySelector('[aria-current]')?.scrollIntoView({ block: 'center' }), []);
  return (
    <div ref={box} class="results-scroll" tabIndex={0} role="group" aria-label="Marks">
      <table class="results">
        <thead>
          <tr>
            <th>Name and file</th>
            <th>Result</th>
            <th>Goals</th>
            <th>Answers</th>
            <th aria-label="Remove" />
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <MarkRow key={index} {...{ scheme, row, ...actions }} isCurrent={row === current} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface RowProps extends Pick<TableProps, 'scheme' | 'onOpen' | 'onRemove'> {
  readonly row: Row;
  readonly isCurrent: boolean;
}

function MarkRow({ scheme, row, isCurrent, onOpen, onRemove }: RowProps): JSX.Element {
  const { mark, name, notes, handIns } = row;
  const verdict = verdictOf(mark);
  const isRead = verdict !== 'broken' || Object.keys(mark.answers).length > 0;
  return (
    <tr aria-current={isCurrent || undefined}>
      <th scope="row">
        <button type="button" title="Open this hand-in, and play it" onClick={() => onOpen(row)}>
          <strong>{name || 'No name'}</strong>
          {mark.name && mark.sender && mark.sender.name !== name && <small>Sent by {mark.sender.name}</small>}
          <small class="muted" title={mark.file}>
            {shortPath(mark)}
          </small>
        </button>
      </th>
      <td class="verdict">
        <strong class={TONES[verdict]}>{verdict}</strong>
        {verdict === 'failed' && (
          <span class="muted">
            {' '}
            {goalsMet(mark)} of {scheme.goals.length}
          </span>
        )}
        {handIns > 1 && <span class="repeat">one of {handIns} hand-ins</span>}
        {[reasonOf(mark), ...notes].filter(Boolean).map((note) => (
          <p key={note} class={verdict === 'passed' || verdict === 'review' ? 'warning' : undefined}>
            {note}
          </p>
        ))}
      </td>
      <td class="goal-results">
        {mark.results.map((result, index) => {
          const goal = scheme.goals[index]!;
          const Icon = result.isMet ? Check : X;
          return (
            <p key={index} title={describeResult(goal, result)}>
              <Icon
                class={result.isMet ? 'success' : 'warning'}
                role="img"
                aria-label={result.isMet ? 'met' : 'missed'}
              />
              <span>
                {unbroken(describeGoal(goal, scheme.start))}
                {(!result.isMet || result.value !== undefined) && (
                  <span class="muted"> · {unbroken(describeResult(goal, result))}</span>
                )}
              </span>
            </p>
          );
        })}
      </td>
      <td>
        {isRead && (
          <dl>
            {scheme.questions.map(({ id, question }) => (
              <div key={id}>
                <dt class="muted ellipsis" title={question}>
                  {question}
                </dt>
                <dd>{getOwn(mark.answers, id)?.trim() || '–'}</dd>
              </div>
            ))}
          </dl>
        )}
      </td>
      <td>
        <IconButton icon={Trash2} label={`Remove ${mark.file}`} onClick={() => onRemove(row)} />
      </td>
    </tr>
  );
}
