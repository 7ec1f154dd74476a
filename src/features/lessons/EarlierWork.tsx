import type { JSX } from 'preact';
import { readProgress } from '../../document/lesson';
import { parseDocument } from '../../document/parse';
import { orElse } from '../../document/problems';
import { emptyDocument, type GraphDocument } from '../../document/types';
import { Button } from '../../editor/panels/controls';
import type { Draft } from '../../app/sharing/draft';
import { listDrafts } from '../../app/sharing/drafts';
import { useLoaded } from '../../app/use-loaded';
import type { Workspace } from '../../app/workspace';

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** The newest autosaved work on a lesson of this title and these steps. */
async function findWork(given: GraphDocument): Promise<{ draft: Draft; name: string } | undefined> {
  for (const draft of await listDrafts()) {
    if (draft.title !== (given.title ?? '')) continue;
    const work = orElse(() => parseDocument(draft.text), emptyDocument);
    const isSame = JSON.stringify(work.lesson) === JSON.stringify(given.lesson);
    if (isSame && work.progress !== undefined) return { draft, name: readProgress(work).name };
  }
  return undefined;
}

/** A student who follows the link again gets a fresh copy. The laptop may be shared, so the old one is only offered. */
export function EarlierWork({ workspace }: { workspace: Workspace }): JSX.Element | null {
  const found = useLoaded(() => findWork(workspace.store.document.peek())).value;
  if (!found) return null;
  const { draft, name } = found;
  return (
    <div class="lesson-banner" role="status">
      <p>
        {name || 'Someone'} worked on this lesson here on {DATE.format(draft.savedAt)}.
      </p>
      <Button label="Continue that work" class="chip" onClick={() => void workspace.open({ kind: 'draft', draft })} />
    </div>
  );
}
