// A sweep's results, kept in the browser beside the draft of the graph that made them.
import { createStore, del, entries, get, set } from 'idb-keyval';
import * as v from 'valibot';
import { SweepResults, type KeptResults } from '../study/sweep-results';
import { tabStorage } from './sharing/web-storage';
import type { Workspace } from './workspace';

const MOST_KEPT = 20;
const LAST_IN_TAB = 'last-sweep';
const KEPT = v.object({
  sweep: v.looseObject({ vary: v.array(v.unknown()), seeds: v.pipe(v.number(), v.minValue(1)) }),
  runs: v.pipe(v.array(v.unknown()), v.nonEmpty()),
  fingerprint: v.string(),
  columns: v.array(v.string()),
  rows: v.instance(Map),
});
const results = createStore('flockwright-sweeps', 'results');
/** Apart from the results, so that the oldest are found without reading them. */
const times = createStore('flockwright-sweep-times', 'times');

/** Rejects where the browser's storage is full or blocked. */
export async function keepResults(draft: string, kept: SweepResults): Promise<void> {
  tabStorage.set(LAST_IN_TAB, draft);
  await set(draft, kept.kept(), results);
  await set(draft, Date.now(), times);
  const newestFirst = (await entries<string, number>(times)).sort(([, a], [, b]) => b - a);
  for (const [old] of newestFirst.slice(MOST_KEPT)) await Promise.all([del(old, results), del(old, times)]);
}

/**
 * Those of the open draft, whatever it has become since. A graph that was never changed has no lasting draft, so it
 * gets this tab's last results if they are true of it.
 */
export async function keptResults({ autosave, store }: Workspace): Promise<SweepResults | undefined> {
  const read = async (draft: unknown): Promise<SweepResults | undefined> => {
    const kept = typeof draft === 'string' ? await get<unknown>(draft, results).catch(() => undefined) : undefined;
    return v.is(KEPT, kept) ? new SweepResults(kept as unknown as KeptResults) : undefined;
  };
  const own = await read(autosave.peek()?.draftId);
  if (own) return own;
  const last = await read(tabStorage.get(LAST_IN_TAB));
  return last?.describes(store.meaning.peek()) ? last : undefined;
}
