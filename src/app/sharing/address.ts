import * as v from 'valibot';
import { SLIDERS } from './sliders';
import type { GraphSource } from './source';
import { tabStorage } from './web-storage';

const ENTRY = v.object({ draft: v.string(), isFirstVisit: v.boolean() });
const LAST_SHOWN = 'last-entry';
const SHOWN = v.object({ entry: ENTRY, address: v.string() });

/**
 * What an entry of the tab's history keeps beside its address: the draft that holds its graph once that has been
 * changed, and whether it began with the first example, which the address does not name.
 */
export type Entry = Readonly<v.InferOutput<typeof ENTRY>>;

export function currentEntry(): Entry | undefined {
  const state: unknown = history.state;
  return v.is(ENTRY, state) ? state : undefined;
}

/**
 * A browser drops an entry's state when its page gains or loses isolation, as at the first reload under the service
 * worker. The tab's storage stays, so that has a copy.
 */
export function recoverEntry(): void {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const isReturn = visit?.type === 'reload' || visit?.type === 'back_forward';
  const shown = tabStorage.get(LAST_SHOWN);
  if (isReturn && !currentEntry() && v.is(SHOWN, shown) && shown.address === location.href)
    history.replaceState(shown.entry, '');
}

/** Makes a reload, and a return by Back or Forward, open this source, or the entry's draft once that is stored. */
export function showInAddress(entry: Entry, source?: GraphSource): void {
  const url = new URL(location.href);
  for (const name of ['example', 'new', SLIDERS]) url.searchParams.delete(name);
  if (source?.kind === 'example') url.searchParams.set('example', source.name);
  if (source?.kind === 'new') url.searchParams.set('new', '');
  url.hash = source?.kind === 'link' ? source.fragment : '';
  // Safari refuses more than a few changes a second.
  const isSame = url.href === location.href && JSON.stringify(entry) === JSON.stringify(history.state);
  if (!isSame) history.replaceState(entry, '', url);
  tabStorage.set(LAST_SHOWN, { entry, address: url.href });
}
