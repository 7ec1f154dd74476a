import { Download, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { GraphDocument } from '../../document/types';
import { IconButton } from '../../editor/panels/IconButton';
import { countOf } from '../../editor/panels/names';
import type { DialogProps } from '../feature';
import { deleteDraft, listDrafts } from '../sharing/drafts';
import { displayTitle, download } from '../sharing/files';
import { useLoaded } from '../use-loaded';

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export default function Recent({ workspace, onClose }: DialogProps): JSX.Element {
  const [toDelete, setToDelete] = useState<string>();
  const [deletions, setDeletions] = useState(0);
  const autosave = workspace.autosave.value!;
  const { value: drafts, error } = useLoaded(() => autosave.flush().then(listDrafts), deletions);
  if (error !== undefined) return <p class="empty">This browser does not let the page store graphs.</p>;
  if (drafts?.length === 0) return <p class="empty">Graphs that you open or change are kept here, in this browser.</p>;

  return (
    <ul class="recent">
      {drafts?.map((draft) => {
        const title = displayTitle(draft);
        const isOpen = draft.id === autosave.draftId;
        const open = (): void => {
          onClose();
          void workspace.open({ kind: 'draft', draft });
        };
        const remove = (): void => void deleteDraft(draft.id).finally(() => setDeletions((count) => count + 1));
        return (
          <li key={draft.id}>
            <button type="button" class="recent-open" onClick={open}>
              <strong class="ellipsis">{title}</strong>
              <span class="muted">
                {countOf(draft.nodes, 'node')} · {DATE.format(draft.savedAt)}
                {isOpen && ' · open now'}
              </span>
            </button>
            <IconButton
              icon={Download}
              label={`Save ${title} as a file`}
              onClick={() => download(JSON.parse(draft.text) as GraphDocument)}
            />
            {toDelete === draft.id ? (
              <button ref={(button) => button?.focus()} type="button" class="button error" onClick={remove}>
                Delete for good
              </button>
            ) : (
              <IconButton
                icon={Trash2}
                label={`Delete ${title}`}
                disabled={isOpen}
                onClick={() => setToDelete(draft.id)}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}
