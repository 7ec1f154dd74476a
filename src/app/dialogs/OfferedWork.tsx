import type { JSX } from 'preact';
import { orElse } from '../../document/problems';
import { Button } from '../../editor/panels/controls';
import { displayTitle } from '../sharing/files';
import { continueWork, findLessonWork, freshStartOf, keepNameInTab, type LessonWork } from '../sharing/lesson-work';
import { useLoaded } from '../use-loaded';
import type { Workspace } from '../workspace';
import { Dialog } from './Dialog';

/** A line for each piece of work, with the button that opens it. */
export function WorkList({
  works,
  subject,
  isProminent,
  onChosen,
}: {
  works: readonly LessonWork[];
  subject: string;
  isProminent?: boolean;
  onChosen: (work: LessonWork) => void;
}): JSX.Element {
  return (
    <>
      {works.map((work) => (
        <div key={work.draft.id} class="earlier-work">
          <p>
            {work.who || 'Someone'} worked on {subject} here on {work.when}.
          </p>
          <Button
            label={works.length > 1 ? 'Continue' : 'Continue that work'}
            aria-label={works.length > 1 ? `Continue the work of ${work.who || 'someone'}, ${work.when}` : undefined}
            class={isProminent ? 'button primary' : 'chip'}
            onClick={() => onChosen(work)}
          />
        </div>
      ))}
    </>
  );
}

/** Asks whose the last work is, where a new tab would have opened a lesson. */
export function OfferedWork({ workspace, last }: { workspace: Workspace; last: LessonWork }): JSX.Element {
  const found = useLoaded(() => findLessonWork(last.document)).value ?? [];
  const works = [last, ...found.filter(({ draft }) => draft.id !== last.draft.id)];
  const start = orElse(
    () => (last.document.lesson === undefined ? undefined : freshStartOf(last.document)),
    () => undefined,
  );
  const close = (): void => {
    workspace.offeredWork.value = undefined;
    keepNameInTab('');
  };
  const goOn = (work: LessonWork): void => {
    close();
    void continueWork(work, (source) => workspace.open(source));
  };
  const startAfresh = (): void => {
    close();
    workspace.freshLoad = workspace.store.loads.peek() + 1;
    void workspace.open({ kind: 'pasted', text: JSON.stringify(start) });
  };
  return (
    <Dialog title="Is this your work?" onClose={close}>
      <WorkList works={works} subject={`“${displayTitle(last.draft)}”`} isProminent onChosen={goOn} />
      <p class="muted">Whatever you choose, it stays under Recent.</p>
      <div class="dialog-actions">
        <Button label="Do something else" onClick={close} />
        {start && <Button label="Start the lesson afresh" onClick={startAfresh} />}
      </div>
    </Dialog>
  );
}
