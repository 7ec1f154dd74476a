import { signal } from '@preact/signals';
import { session } from '../../app/sharing/web-storage';
import type { Workspace } from '../../app/workspace';

const WRITING = 'writing-lesson';
const writtenDraft = signal(session.get(WRITING));

/** Whether edits to the graph change the lesson's start, or are a student's work. It lasts for one opened document. */
export function isWriting({ autosave }: Workspace): boolean {
  return writtenDraft.value === autosave.value?.draftId;
}

export function setWriting({ autosave }: Workspace, isOn: boolean): void {
  session.set(WRITING, (writtenDraft.value = isOn ? autosave.peek()?.draftId : null));
}
