import { createStore, del, get, set, update, values, type UseStore } from 'idb-keyval';
import * as v from 'valibot';
import { DRAFT, isDraft, mayReplace, randomId, type Draft, type Revision } from './draft';
import { browserStorage } from './web-storage';

const PARKED = 'parked.';
const PARKED_DRAFT = v.object({ draft: DRAFT, base: v.optional(v.pick(DRAFT, ['writer', 'savedAt'])) });
const PATIENCE_MS = 10_000;
const database = createStore('flockwright', 'drafts');

/** Some browsers never answer instead of refusing, and the page must still start. */
const draftStore: UseStore = (mode, use) =>
  new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('The storage does not answer.')), PATIENCE_MS);
    database(mode, use).then(resolve, reject);
  });

/** Stores a draft, and returns its id: a new one where another tab has changed the draft since `base`. */
export async function putDraft(draft: Draft, base: Revision | undefined): Promise<string> {
  let isTaken = false;
  await update<unknown>(
    draft.id,
    (stored) => {
      isTaken = !mayReplace(stored, draft, base);
      return isTaken ? stored : draft;
    },
    draftStore,
  );
  if (!isTaken) return draft.id;
  const id = randomId();
  await set(id, { ...draft, id }, draftStore);
  return id;
}

export async function getDraft(id: string): Promise<Draft | undefined> {
  const stored = await get<unknown>(id, draftStore);
  return isDraft(stored) ? stored : undefined;
}

/** The newest first. */
export async function listDrafts(): Promise<Draft[]> {
  return (await values<unknown>(draftStore)).filter(isDraft).sort((a, b) => b.savedAt - a.savedAt);
}

export function deleteDraft(id: string): Promise<void> {
  return del(id, draftStore);
}

/** A page that is closing cannot wait for the database, so its last change waits here for the next start. */
export function parkDraft(draft: Draft, base: Revision | undefined): boolean {
  return browserStorage.set(PARKED + draft.writer, { draft, base });
}

export function dropParkedDraft(writer: string): void {
  browserStorage.remove(PARKED + writer);
}

/** Moves parked drafts into the database, and returns the id that each one ended up with, by its old id. */
export async function collectParkedDrafts(): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  for (const key of browserStorage.keys().filter((name) => name.startsWith(PARKED))) {
    const parked = browserStorage.get(key);
    if (!v.is(PARKED_DRAFT, parked)) continue;
    ids.set(parked.draft.id, await putDraft(parked.draft, parked.base));
    browserStorage.remove(key);
  }
  return ids;
}
