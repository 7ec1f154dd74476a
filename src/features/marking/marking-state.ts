import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import { readProgress } from '../../document/lesson';
import { parseDocument } from '../../document/parse';
import { messageOf, orElse } from '../../document/problems';
import { serialiseDocument } from '../../document/serialise';
import { cleanName } from '../../document/text';
import type { GraphDocument } from '../../document/types';
import type { EditorStore } from '../../editor/store';
import { checksumOf, parseGraphFile } from '../../formats/page';
import { MarkScheme, type Mark } from '../../study/marking';
import { comparePaths, sortPile, type Skipped } from '../../study/marking/pile';
import type { ViewProps } from '../../app/feature';
import { givenLessons } from '../../app/known-lessons';
import { bytesOf, displayTitle } from '../../app/sharing/files';
import { tabStorage } from '../../app/sharing/web-storage';
import { studyPool } from '../../app/workers';
import { changeKept, keyOf, readKept, type Kept, type KeptHandIn, type KeptLesson } from './kept-marking';
import { shownHandIn } from '../../app/shown-hand-in';

const TABLE = 'marking-table';
const CONSIDERED = 'marking-considered';
const OPEN = 'the open graph';

/** A lesson that could be marked against. */
export interface Candidate {
  readonly scheme: MarkScheme;
  readonly text: string;
  readonly from: string;
  /** Set where it has been worked on, and this browser never saw it before that. The name may be empty. */
  readonly worker?: string;
}

function candidateOf(document: GraphDocument, from: string): Candidate {
  const scheme = new MarkScheme(document);
  const isSure = document.progress === undefined || givenLessons.has(document);
  return {
    scheme,
    text: serialiseDocument(scheme.start),
    from,
    worker: isSure ? undefined : readProgress(document).name,
  };
}

/** A table for each lesson, by its title. They outlast the dialog and the page. */
export class MarkingState {
  private readonly kept = signal<readonly Kept[]>([]);
  private readonly table = signal<string | undefined>(undefined);
  readonly lessons: ReadonlySignal<KeptLesson[]> = computed(() =>
    this.kept.value.filter((each) => each.kind === 'lesson').sort((a, b) => b.usedAt - a.usedAt),
  );
  readonly lesson: ReadonlySignal<KeptLesson | undefined> = computed(() =>
    this.lessons.value.find(({ table }) => table === this.table.value),
  );
  private readonly text = computed(() => this.lesson.value?.text);
  readonly scheme: ReadonlySignal<MarkScheme | undefined> = computed(() => {
    const text = this.text.value;
    return orElse(
      () => (text === undefined ? undefined : new MarkScheme(parseDocument(text))),
      () => undefined,
    );
  });
  readonly handIns: ReadonlySignal<KeptHandIn[]> = computed(() =>
    this.handInsOf(this.table.value).sort((a, b) => comparePaths(a.name, b.name) || a.addedAt - b.addedAt),
  );
  /** Those that wait for a lesson. */
  readonly waiting: ReadonlySignal<KeptHandIn[]> = computed(() => this.handInsOf(null));
  /** By the hand-in's id. */
  readonly marks = signal<ReadonlyMap<string, Mark>>(new Map());
  /** A lesson that may be a student's. Nothing new is marked until the lecturer has said. */
  readonly doubted = signal<Candidate | undefined>(undefined);
  /** The open lesson, where it is not the one that is marked against. */
  readonly otherOpen: ReadonlySignal<Candidate | undefined> = computed(() => {
    const open = orElse(
      () => this.openLesson(),
      () => undefined,
    );
    return open?.text === this.text.value ? undefined : open;
  });
  readonly fault = signal<string | undefined>(undefined);
  /** Of the files that were given since the page was opened. */
  readonly skipped = signal<readonly Skipped[]>([]);
  readonly isReading = signal(true);
  readonly isStored = signal(true);
  readonly job = signal<AbortController | undefined>(undefined);
  /** The hand-in that was looked at last. */
  lastShown: string | undefined;
  private markedWith: MarkScheme | undefined;
  private stored = Promise.resolve();
  private queue = Promise.resolve();
  private readonly store: EditorStore;

  constructor({ store }: ViewProps) {
    this.store = store;
  }

  /** Takes in what other tabs have stored, and turns to the open lesson if that is new. */
  refresh(): void {
    this.inTurn(async () => {
      await this.load();
      this.consider();
    });
  }

  /** Adds to the table. */
  take(files: readonly File[]): void {
    const given = files.map((file) => ({
      name: file.webkitRelativePath || file.name,
      size: file.size,
      read: async () => new Uint8Array(await file.arrayBuffer()),
    }));
    this.inTurn(async () => {
      await this.load();
      this.consider();
      const table = this.doubted.peek() || !this.scheme.peek() ? null : this.table.peek()!;
      const { handIns, skipped } = await sortPile(given, new Set(this.handInsOf(table).map(({ id }) => id)));
      const again = new Set(skipped.map(({ file }) => file));
      this.skipped.value = [
        ...skipped,
        ...this.skipped.peek().filter(({ file, isFault }) => !isFault && !again.has(file)),
      ];
      this.change(handIns.map((handIn) => ({ ...handIn, kind: 'hand-in', table, addedAt: Date.now() })));
    });
  }

  useFile(file: File): void {
    this.inTurn(async () => {
      try {
        this.offer(candidateOf(parseGraphFile(await bytesOf(file)), file.name));
      } catch (error) {
        this.fault.value = `${file.name}: ${messageOf(error)}`;
      }
    });
  }

  /** Marks against a lesson, or asks first if it may be a student's. */
  offer(candidate: Candidate): void {
    const isKnown = this.lessons.peek().some(({ text }) => text === candidate.text);
    if (candidate.worker === undefined || isKnown) this.use(candidate);
    else this.doubted.value = candidate;
  }

  use({ scheme, text, from }: Candidate): void {
    this.turnTo({ kind: 'lesson', table: cleanName(displayTitle(scheme.start)), text, from, usedAt: 0 });
  }

  /** Hand-ins come along if they have no lesson, or were marked against the last one but are for this one. */
  turnTo(lesson: KeptLesson): void {
    const { table } = lesson;
    const isOther = table !== this.table.peek();
    const isFor = ({ id }: KeptHandIn): boolean => cleanName(this.marks.peek().get(id)?.otherTitle ?? '') === table;
    const moved = [...this.waiting.peek(), ...(isOther ? this.handIns.peek().filter(isFor) : [])];
    batch(() => {
      if (isOther && moved.length === 0) this.skipped.value = [];
      this.doubted.value = undefined;
      this.fault.value = undefined;
      this.table.value = table;
      this.change([{ ...lesson, usedAt: Date.now() }, ...moved.map((handIn) => ({ ...handIn, table }))], moved);
    });
    tabStorage.set(TABLE, table);
    this.noteConsidered();
    this.mark();
  }

  remove(handIns: readonly KeptHandIn[]): void {
    this.change([], handIns);
  }

  /** Puts back what was removed. */
  restore(handIns: readonly KeptHandIn[]): void {
    this.change(handIns);
    this.mark();
  }

  /** Marks those that have no mark yet, and all if the lesson has changed. */
  mark(): void {
    const scheme = this.scheme.peek();
    if (scheme !== this.markedWith) {
      this.cancel();
      this.marks.value = new Map();
      this.markedWith = scheme;
    }
    const open = this.handIns.peek().filter(({ id }) => !this.marks.peek().has(id));
    if (!scheme || open.length === 0 || this.job.peek()) return;
    const job = (this.job.value = new AbortController());
    const onMark = (mark: Mark, index: number): void => {
      if (!job.signal.aborted) this.marks.value = new Map(this.marks.peek()).set(open[index]!.id, mark);
    };
    void scheme.mark(open, studyPool(), { signal: job.signal, onMark }).then(() => {
      if (job.signal.aborted) return;
      this.job.value = undefined;
      // More may have been added meanwhile.
      this.mark();
    });
  }

  cancel(): void {
    this.job.peek()?.abort();
    this.job.value = undefined;
  }

  private handInsOf(table: string | null | undefined): KeptHandIn[] {
    return this.kept.value.filter((each): each is KeptHandIn => each.kind === 'hand-in' && each.table === table);
  }

  /** Throws a `GraphError` if it is damaged. */
  private openLesson(): Candidate | undefined {
    const document = this.store.document.value;
    return document.lesson === undefined || shownHandIn(document) ? undefined : candidateOf(document, OPEN);
  }

  /** A choice of another lesson stands until a lesson is opened or changed. */
  private consider(): void {
    if (this.doubted.peek()?.from === OPEN) this.doubted.value = undefined;
    try {
      const open = this.openLesson();
      if (open && (!this.lesson.peek() || checksumOf(open.text) !== tabStorage.get(CONSIDERED))) this.offer(open);
    } catch (error) {
      this.table.value = undefined;
      this.fault.value = `The open lesson cannot be marked against. ${messageOf(error)}`;
    }
  }

  private noteConsidered(): void {
    const open = orElse(
      () => this.openLesson(),
      () => undefined,
    );
    if (open) tabStorage.set(CONSIDERED, checksumOf(open.text));
  }

  private async load(): Promise<void> {
    // What could not be stored is here alone.
    if (this.isStored.peek()) this.kept.value = await readKept().catch(() => this.kept.peek());
    if (this.lesson.peek()) return;
    const lessons = this.lessons.peek();
    const isInUse = ({ table }: KeptLesson): boolean => this.handInsOf(table).length > 0;
    this.table.value = (lessons.find(({ table }) => table === tabStorage.get(TABLE)) ?? lessons.find(isInUse))?.table;
  }

  private change(added: readonly Kept[], removed: readonly Kept[] = []): void {
    const gone = new Set([...added, ...removed].map(keyOf));
    this.kept.value = [...this.kept.peek().filter((each) => !gone.has(keyOf(each))), ...added];
    this.stored = changeKept(added, removed).catch(() => void (this.isStored.value = false));
  }

  /** Files that are dropped one after another are read in that order. */
  private inTurn(work: () => Promise<void>): void {
    this.isReading.value = true;
    const turn = this.queue
      .then(() => this.stored)
      .then(work)
      .catch((error: unknown) => void (this.fault.value = messageOf(error)))
      .then(() => {
        this.mark();
        if (this.queue === turn) this.isReading.value = false;
      });
    this.queue = turn;
  }
}
