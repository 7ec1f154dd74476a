import { signal } from '@preact/signals';
import type { GraphDocument } from '../../document/types';
import { DRAFT_VERSION, randomId, type Draft, type Revision } from './draft';
import { dropParkedDraft, parkDraft, putDraft } from './drafts';
import { tabStorage } from './web-storage';

const PAUSE_MS = 400;
export const OPEN_DRAFT = 'open-draft';

export type SaveState = 'unchanged' | 'saving' | 'saved' | 'full' | 'blocked';

/** Keeps one opened document stored as it changes. */
export class Autosave {
  readonly state = signal<SaveState>('unchanged');
  private readonly writer = randomId();
  private readonly base: Revision | undefined;
  private id: string;
  private pending: GraphDocument | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private writes = Promise.resolve();

  /** With a draft, it carries that draft on. */
  constructor(draft?: Draft) {
    this.id = draft?.id ?? randomId();
    this.base = draft && { writer: draft.writer, savedAt: draft.savedAt };
    if (draft) this.state.value = 'saved';
    tabStorage.set(OPEN_DRAFT, this.id);
  }

  get draftId(): string {
    return this.id;
  }

  get hasFailed(): boolean {
    return this.state.value === 'full' || this.state.value === 'blocked';
  }

  save(document: GraphDocument): void {
    this.pending = document;
    if (!this.hasFailed) this.state.value = 'saving';
    this.timer ??= setTimeout(() => void this.flush(), PAUSE_MS);
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return (this.writes = this.writes.then(() => this.write()));
  }

  /** For a page that is closing. Returns false where a change is left unstored. */
  park(): boolean {
    return !this.pending || parkDraft(this.draftOf(this.pending), this.base);
  }

  private async write(): Promise<void> {
    const document = this.pending;
    if (!document) return;
    try {
      this.id = await putDraft(this.draftOf(document), this.base);
      tabStorage.set(OPEN_DRAFT, this.id);
      if (this.pending !== document) return;
      this.pending = undefined;
      dropParkedDraft(this.writer);
      this.state.value = 'saved';
    } catch (error) {
      this.state.value = error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'blocked';
    }
  }

  private draftOf(document: GraphDocument): Draft {
    return {
      version: DRAFT_VERSION,
      id: this.id,
      writer: this.writer,
      savedAt: Date.now(),
      title: document.title ?? '',
      nodes: Object.keys(document.nodes).length,
      text: JSON.stringify(document),
    };
  }
}
