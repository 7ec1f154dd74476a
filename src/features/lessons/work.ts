import { readProgress, withoutLesson, type Progress } from '../../document/lesson';
import { sameMeaning } from '../../document/meaning';
import { isRecord } from '../../document/types';
import type { EditorStore } from '../../editor/store';
import { tabStorage } from '../../app/sharing/web-storage';

/** It is offered for the next lesson in this tab only, since the next student may use the same laptop. */
const NAME = 'student-name';

export function nameInUse(store: EditorStore): string {
  const remembered = tabStorage.get(NAME);
  return readProgress(store.document.peek()).name || (typeof remembered === 'string' ? remembered : '');
}

/** Progress is part of the document, so it is autosaved and handed in, but undo passes over it. */
export function record(store: EditorStore, change: Partial<Progress>, given = store.document.peek()): void {
  const document = store.document.peek();
  const before = readProgress(document);
  if (change.name !== undefined) tabStorage.set(NAME, change.name);
  const unknown = isRecord(document.progress) ? document.progress : {};
  store.amend({ progress: { ...unknown, ...before, start: before.start ?? withoutLesson(given), ...change } });
}

/** Notes the starting graph at the student's first change to it. Returns what stops that. */
export function noteStart(store: EditorStore): () => void {
  const given = store.document.peek();
  const load = store.loads.peek();
  return store.document.subscribe((document) => {
    const isFirst = store.loads.peek() === load && readProgress(document).start === undefined;
    if (isFirst && !sameMeaning(given, document)) record(store, {}, given);
  });
}
