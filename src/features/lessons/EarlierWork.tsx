import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../editor/panels/controls';
import { WorkList } from '../../app/dialogs/OfferedWork';
import { continueWork, findLessonWork, keepNameInTab } from '../../app/sharing/lesson-work';
import { useLoaded } from '../../app/use-loaded';
import type { Workspace } from '../../app/workspace';

/** A student who follows the link again gets a fresh copy. The laptop may be shared, so the old one is only offered. */
export function EarlierWork({ workspace }: { workspace: Workspace }): JSX.Element | null {
  const works = useLoaded(() => findLessonWork(workspace.store.document.peek())).value;
  const [isDeclined, setDeclined] = useState(workspace.freshLoad === workspace.store.loads.peek());
  if (!works?.length || isDeclined) return null;
  const decline = (): void => {
    keepNameInTab('');
    setDeclined(true);
  };
  return (
    <div class="lesson-banner" role="status">
      <WorkList
        works={works}
        subject="this lesson"
        onChosen={(work) => void continueWork(work, (source) => workspace.open(source))}
      />
      <Button label="Not mine" class="chip" title="That work stays under Recent" onClick={decline} />
    </div>
  );
}
