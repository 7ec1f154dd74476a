import { Download, Trash2, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { GraphDocument } from '../../document/types';
import { Alert } from '../../editor/panels/controls';
import { IconButton } from '../../editor/panels/IconButton';
import { countOf } from '../../editor/panels/names';
import type { DialogProps } from '../feature';
import type { Notices } from '../notices';
import type { Draft } from '../sharing/draft';
import { deleteDraft, listDrafts, putDraft } from '../sharing/drafts';
import { displayTitle, download } from '../sharing/files';
import { lessonWorkIn } from '../sharing/lesson-work';
import { useLoaded } from '../use-loaded';

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const restore = (draft: Draft): Promise<unknown> => putDraft(draft, undefined);

function offerToRestore(notices: Notices, drafts: readonly Draft[]): void {
  if (!drafts[0]) return;
  const topic = 'deleted';
  const run = (): void => {
    notices.close(topic);
    Promise.all(drafts.map(restore)).catch((error: unknown) => notices.showError(topic, 'It was not restored', error));
  };
  const what = drafts.length > 1 ? countOf(drafts.length, 'graph') : `“${displayTitle(drafts[0])}”`;
  notices.show({ topic, tone: 'info', text: `Deleted ${what}.`, actions: [{ label: 'Restore', run }] });
}

/** A deleted graph keeps its row until the list is closed, so that it can be restored and no other row moves. */
export default function Recent({ workspace, onClose }: DialogProps): JSX.Element {
  const [deleted, setDeleted] = useState<readonly Draft[]>([]);
  const [fault, setFault] = useState<string>();
  const autosave = workspace.autosave.value!;
  const { value: drafts, error } = useLoaded(() => autosave.flush().then(listDrafts));
  // Only a draft that speaks of progress is worth parsing, as one may hold a large map.
  const owners = useMemo(
    () => drafts?.map((draft) => draft.text.includes('"progress"') && lessonWorkIn(draft)?.who),
    [drafts],
  );
  const latest = useRef(deleted);
  latest.current = deleted;
  useEffect(() => () => offerToRestore(workspace.notices, latest.current), [workspace]);
  if (error !== undefined) return <p class="empty">This browser does not let the page store graphs.</p>;
  if (drafts?.length === 0) return <p class="empty">Graphs that you open or change are kept here, in this browser.</p>;

  const mark = (draft: Draft, isDeleted: boolean): void =>
    setDeleted((before) => [...before.filter((each) => each !== draft), ...(isDeleted ? [draft] : [])]);
  const change = (draft: Draft, isDeleted: boolean): void => {
    mark(draft, isDeleted);
    (isDeleted ? deleteDraft(draft.id) : restore(draft)).catch(() => {
      mark(draft, !isDeleted);
      setFault(`The browser’s storage refused that. “${displayTitle(draft)}” can still be saved as a file.`);
    });
  };

  return (
    <>
      <ul class="recent">
        {drafts?.map((draft, index) => {
          const facts = [owners![index], countOf(draft.nodes, 'node'), DATE.format(draft.savedAt)].filter(Boolean);
          const title = displayTitle(draft);
          const isOpen = draft.id === autosave.draftId;
          const isDeleted = deleted.includes(draft);
          const open = (): void => {
            onClose();
            void workspace.open({ kind: 'draft', draft });
          };
          return (
            <li key={draft.id}>
              <button type="button" class="recent-open" disabled={isDeleted} onClick={open}>
                <strong class="ellipsis">{title}</strong>
                <span class="muted" aria-live="polite">
                  {isDeleted ? 'Deleted' : facts.join(' · ')}
                  {isOpen && ' · open now'}
                </span>
              </button>
              <IconButton
                icon={Download}
                label={`Save ${title} as a file`}
                onClick={() => download(JSON.parse(draft.text) as GraphDocument)}
              />
              <IconButton
                icon={isDeleted ? Undo2 : Trash2}
                class={isDeleted ? 'info' : undefined}
                label={`${isDeleted ? 'Restore' : 'Delete'} ${title}`}
                disabled={isOpen}
                onClick={() => change(draft, !isDeleted)}
              />
            </li>
          );
        })}
      </ul>
      <Alert text={fault} />
    </>
  );
}
