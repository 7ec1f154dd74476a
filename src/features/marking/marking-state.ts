import { signal } from '@preact/signals';
import { readProgress } from '../../document/lesson';
import { messageOf } from '../../document/problems';
import { isRecord, type GraphDocument } from '../../document/types';
import type { EditorStore } from '../../editor/store';
import { parseGraphFile } from '../../formats/page';
import { MarkScheme, type Mark } from '../../study/marking';
import type { ViewProps } from '../../app/feature';
import { bytesOf } from '../../app/sharing/files';
import { studyPool } from '../../app/workers';

function pathOf({ webkitRelativePath, name }: File): string {
  return webkitRelativePath || name;
}

/** The lesson, the hand-ins and their marks. It outlasts the dialog, so that a hand-in can be looked at half-way through. */
export class MarkingState {
  readonly scheme = signal<MarkScheme | undefined>(undefined);
  /** Why there is no lesson to mark against. */
  readonly fault = signal<string | undefined>(undefined);
  readonly files = signal<readonly File[]>([]);
  /** By the index of the file. */
  readonly marks = signal<readonly (Mark | undefined)[]>([]);
  readonly job = signal<AbortController | undefined>(undefined);
  /** The open document when it was last considered as the lesson. */
  private considered: GraphDocument | undefined;
  /** The opening of the hand-in that is being looked at. */
  private viewed: number | undefined;
  private readonly store: EditorStore;

  constructor({ store }: ViewProps) {
    this.store = store;
  }

  /** The open lesson is the one to mark against, unless it may be a student's. */
  consider(): void {
    const { store } = this;
    const document = store.document.peek();
    if (document === this.considered || store.loads.peek() === this.viewed || !isRecord(document.lesson)) return;
    this.considered = document;
    const { name } = readProgress(document);
    if (!name) this.use(document);
    else if (!this.scheme.peek())
      this.fault.value = `The open file is a hand-in by ${name}, who could have changed its goals.`;
  }

  noteViewed(): void {
    this.viewed = this.store.loads.peek();
  }

  async useFile(file: File): Promise<void> {
    try {
      this.use(parseGraphFile(await bytesOf(file)));
    } catch (error) {
      this.fault.value = `${file.name}: ${messageOf(error)}`;
    }
  }

  /** Marks the hand-ins again, if the lesson is another. */
  use(document: GraphDocument): void {
    try {
      const scheme = new MarkScheme(document);
      this.fault.value = undefined;
      if (JSON.stringify(scheme.start) === JSON.stringify(this.scheme.peek()?.start)) return;
      this.scheme.value = scheme;
    } catch (error) {
      this.scheme.value = undefined;
      this.fault.value = messageOf(error);
    }
    void this.mark();
  }

  take(files: readonly File[]): void {
    this.files.value = files
      .filter((file) => !/(^|\/)\./.test(pathOf(file)))
      .toSorted((a, b) => pathOf(a).localeCompare(pathOf(b), undefined, { numeric: true }));
    this.consider();
    void this.mark();
  }

  private async mark(): Promise<void> {
    this.job.peek()?.abort();
    this.marks.value = [];
    const scheme = this.scheme.peek();
    const files = this.files.peek();
    if (!scheme || files.length === 0) return;
    const job = (this.job.value = new AbortController());
    const marks = files.map((): Mark | undefined => undefined);
    const onMark = (mark: Mark, index: number): void => {
      marks[index] = mark;
      this.marks.value = [...marks];
    };
    const handIns = files.map((file) => ({ name: pathOf(file), read: () => bytesOf(file) }));
    await scheme.mark(handIns, studyPool(), { signal: job.signal, onMark });
    if (this.job.peek() === job) this.job.value = undefined;
  }
}
