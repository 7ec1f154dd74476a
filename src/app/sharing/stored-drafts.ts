import { OPEN_DRAFT } from './autosave';
import type { Draft } from './draft';
import { collectParkedDrafts, getDraft, listDrafts } from './drafts';
import type { GraphSource } from './source';
import { tabStorage } from './web-storage';

/** The draft of an id, and the one that this tab had open or else the newest. */
export async function storedDrafts(id: string | undefined): Promise<{ own?: GraphSource; last?: GraphSource }> {
  // With storage full, they stay parked for a later start.
  const moved = await collectParkedDrafts().catch(() => undefined);
  const find = async (key: unknown): Promise<Draft | undefined> =>
    typeof key === 'string' ? getDraft(moved?.get(key) ?? key) : undefined;
  const own = await find(id);
  const last = own ?? (await find(tabStorage.get(OPEN_DRAFT))) ?? (await listDrafts())[0];
  return { own: own && { kind: 'draft', draft: own }, last: last && { kind: 'draft', draft: last } };
}
