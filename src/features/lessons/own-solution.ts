import { effect, signal } from '@preact/signals';
import { readProgress } from '../../document/lesson';
import { sameMeaning } from '../../document/meaning';
import { meaningOf } from '../../document/step-graphs';
import { isRecord, type GraphDocument } from '../../document/types';
import type { ViewProps } from '../../app/feature';
import { writtenLessons } from '../../app/known-lessons';
import { shownHandIn } from '../../app/shown-hand-in';
import { keepSolution, keptSolution, versionOf, type Solution } from './kept-solutions';

const KEEP_AFTER_MS = 400;

function graphText({ nodes, groups }: { nodes?: unknown; groups?: unknown }): string {
  return meaningOf({ nodes, groups });
}

/**
 * The latest solution to the open lesson. It outlasts going back to writing, and is never part of the lesson's file.
 * That of a lesson which was written here is kept in this browser.
 */
export class OwnSolution {
  readonly latest = signal<Solution | undefined>(undefined);
  /** The lesson as it was opened, and as it is now. */
  private opened: GraphDocument;
  private open: GraphDocument;
  /** Whether the solution was made or chosen here. A file that was only opened may be a student's. */
  private isOwn = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor({ store }: ViewProps) {
    let load: number | undefined;
    this.opened = store.document.peek();
    this.open = this.opened;
    effect(() => {
      const document = store.document.value;
      if (load !== store.loads.value) this.turnTo(document);
      load = store.loads.value;
      this.follow(document);
    });
    window.addEventListener('pagehide', () => this.keep());
  }

  choose(solution: Solution): void {
    this.latest.value = solution;
    this.isOwn = true;
    this.keepSoon();
  }

  private turnTo(document: GraphDocument): void {
    this.keep();
    this.opened = document;
    this.open = document;
    const kept = document.lesson === undefined ? undefined : keptSolution(versionOf(document));
    this.latest.value = kept;
    this.isOwn = kept !== undefined;
  }

  private follow(document: GraphDocument): void {
    const isRewritten = document.lesson !== this.open.lesson || document.title !== this.open.title;
    this.open = document;
    if (shownHandIn(document)) return;
    if (isRewritten && this.isOwn) this.keepSoon();
    if (document.progress === undefined) return;
    const { start, name } = readProgress(document);
    if (isRecord(start) && graphText(start) === graphText(document)) return;
    if (!sameMeaning(this.opened, document)) return this.choose({ document });
    const before = this.latest.peek();
    this.isOwn &&= before !== undefined && graphText(before.document) === graphText(document);
    this.latest.value = { document, file: name && !this.isOwn ? `the open hand-in, by ${name}` : undefined };
  }

  private keepSoon(): void {
    this.timer ??= setTimeout(() => this.keep(), KEEP_AFTER_MS);
  }

  private keep(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const solution = this.latest.peek();
    const versions = [this.open, this.opened].filter((each) => writtenLessons.has(each)).map(versionOf);
    if (solution && this.isOwn && versions.length > 0) keepSolution(versions, solution);
  }
}
