import { computed, signal, type ReadonlySignal } from '@preact/signals';
import { readProgress, startOf, withoutLesson } from '../../document/lesson';
import { serialiseDocument } from '../../document/serialise';
import type { GraphDocument } from '../../document/types';
import type { EditorStore } from '../../editor/store';
import type { ViewProps } from '../../app/feature';
import { givenLessons, writtenLessons } from '../../app/known-lessons';
import type { Workspace } from '../../app/workspace';
import { record } from './work';

/** Whether edits to the graph change the lesson's start, or are a student's work. */
export class WritingMode {
  /** Whether the open document is to be written. */
  readonly isChosen: ReadonlySignal<boolean> = computed(() => this.chosenFor.value === this.store.loads.value);
  /** An undo may bring a student's work back, and with it a starting graph that edits would not reach. */
  readonly isOn: ReadonlySignal<boolean> = computed(
    () => this.isChosen.value && this.store.document.value.progress === undefined,
  );
  private readonly chosenFor = signal<number | undefined>(undefined);
  private seen: number | undefined;
  private readonly store: EditorStore;

  constructor({ store }: ViewProps) {
    this.store = store;
  }

  /** A lesson that was written here opens for writing from a file or from Recent. Its link opens as it does for students. */
  noteOpening({ autosave }: Workspace): void {
    const load = this.store.loads.peek();
    if (load === this.seen) return;
    this.seen = load;
    const document = this.store.document.peek();
    if (document.progress !== undefined) return;
    givenLessons.add(document);
    if (autosave.peek()?.state.peek() !== 'unchanged' && writtenLessons.has(document)) this.chosenFor.value = load;
  }

  /** Makes `graph` the one that students start from, and clears any work on the lesson. */
  start(graph?: GraphDocument): void {
    this.chosenFor.value = this.store.loads.peek();
    if (graph) this.store.edit(({ lesson }) => ({ ...withoutLesson(graph), lesson }));
  }

  tryAsStudent(): void {
    givenLessons.add(this.store.document.peek());
    this.chosenFor.value = undefined;
    // The file then says so itself, after a reload too.
    record(this.store, {});
  }
}

/** Whether going back to writing would lose a name, an answer or a change to the graph. */
export function holdsWork(document: GraphDocument): boolean {
  const { name, answers } = readProgress(document);
  const [now, given] = [document, startOf(document)].map((each) => serialiseDocument(withoutLesson(each)));
  return name !== '' || Object.values(answers).some(Boolean) || now !== given;
}
