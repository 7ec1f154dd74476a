import { signal } from '@preact/signals';
import { tabStorage } from '../../app/sharing/web-storage';
import type { Workspace } from '../../app/workspace';

const WRITING = 'writing-lesson';

/** Whether edits to the graph change the lesson's start, or are a student's work. It lasts for one opened document. */
export class WritingMode {
  private readonly draftId = signal(tabStorage.get(WRITING));

  isOn({ autosave }: Workspace): boolean {
    return this.draftId.value === autosave.value?.draftId;
  }

  set({ autosave }: Workspace, isOn: boolean): void {
    this.draftId.value = isOn ? autosave.peek()?.draftId : null;
    tabStorage.set(WRITING, this.draftId.peek());
  }
}
