import { readProgress, withoutLesson, type Progress, type Step } from '../../document/lesson';
import { sameMeaning } from '../../document/meaning';
import { graphsWithStep } from '../../document/step-graphs';
import { getOwn, isRecord } from '../../document/types';
import type { EditorStore } from '../../editor/store';
import { keepNameInTab, nameInTab } from '../../app/sharing/lesson-work';

export function nameInUse(store: EditorStore): string {
  return readProgress(store.document.peek()).name || nameInTab();
}

/** Progress is part of the document, so it is autosaved and handed in, but undo passes over it. */
export function record(store: EditorStore, change: Partial<Progress>, given = store.document.peek()): void {
  const document = store.document.peek();
  const before = readProgress(document);
  if (change.name !== undefined) keepNameInTab(change.name);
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

/** Keeps the graph as a step leaves it. A later look at the step, with no edit, changes nothing. */
export function noteStepLeft(store: EditorStore, { id, goals }: Step, wasEdited: boolean): void {
  const document = store.document.peek();
  const isFirst = goals !== undefined && getOwn(readProgress(document).graphs, id) === undefined;
  if (wasEdited || isFirst) record(store, { graphs: graphsWithStep(document, id) });
}
