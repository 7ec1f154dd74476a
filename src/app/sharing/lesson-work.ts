import { readProgress, startOf, withoutLesson } from '../../document/lesson';
import { parseDocument } from '../../document/parse';
import { orElse } from '../../document/problems';
import { serialiseDocument } from '../../document/serialise';
import { emptyDocument, type GraphDocument } from '../../document/types';
import { givenLessons, writtenLessons } from '../known-lessons';
import type { Draft } from './draft';
import { getDraft, listDrafts } from './drafts';
import type { GraphSource } from './source';
import { tabStorage } from './web-storage';

/** It is offered for the next lesson in this tab only, since the next student may use the same laptop. */
const NAME = 'student-name';
const MOST_OFFERED = 4;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** Autosaved work on a lesson. The laptop may be shared, so it is only ever offered. */
export interface LessonWork {
  readonly draft: Draft;
  readonly document: GraphDocument;
  /** Initials, which are enough for its owner to know it by. Empty where it holds no name. */
  readonly who: string;
  readonly when: string;
}

export function nameInTab(): string {
  const name = tabStorage.get(NAME);
  return typeof name === 'string' ? name : '';
}

export function keepNameInTab(name: string): void {
  tabStorage.set(NAME, name);
}

export function lessonWorkIn(draft: Draft): LessonWork | undefined {
  const document = orElse(() => parseDocument(draft.text), emptyDocument);
  // A lesson that is being written is the lecturer's graph, and holds no student's work.
  if (document.progress === undefined && (document.lesson === undefined || writtenLessons.has(document)))
    return undefined;
  const initials = readProgress(document).name.match(/(?<![\p{L}\p{M}])\p{L}\p{M}*/gu) ?? [];
  const who = initials.slice(0, 3).map((letter) => `${letter}.`);
  return { draft, document, who: who.join(' '), when: DATE.format(draft.savedAt) };
}

/** The lesson without the work. One known only from somebody's work still says so, or marking would trust its goals. */
export function freshStartOf(work: GraphDocument): GraphDocument {
  const start = startOf(work);
  const isKnown = work.progress === undefined || givenLessons.has(start);
  return isKnown ? start : { ...start, progress: { start: withoutLesson(start) } };
}

/** The work on a lesson of this title and these steps, the newest first. */
export async function findLessonWork({ title = '', lesson }: GraphDocument): Promise<LessonWork[]> {
  // A saved file has its keys in another order.
  const textOf = (steps: unknown): string => serialiseDocument({ ...emptyDocument(), lesson: steps });
  const wanted = textOf(lesson);
  return (await listDrafts())
    .flatMap((draft) => (draft.title === title ? (lessonWorkIn(draft) ?? []) : []))
    .filter(({ document }) => document.progress !== undefined && textOf(document.lesson) === wanted)
    .slice(0, MOST_OFFERED);
}

/** Opens it as it is now, since another tab may have gone on with it. Its name then serves for the next lesson. */
export async function continueWork(work: LessonWork, open: (source: GraphSource) => Promise<boolean>): Promise<void> {
  const draft = (await getDraft(work.draft.id).catch(() => undefined)) ?? work.draft;
  if (await open({ kind: 'draft', draft })) keepNameInTab(readProgress((lessonWorkIn(draft) ?? work).document).name);
}
