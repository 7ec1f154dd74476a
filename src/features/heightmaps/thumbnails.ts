import { keyOf } from '../../compiler/expand';
import { EmbeddedFileCache } from '../../document/embedded';
import { hasThumbnail, THUMBNAIL } from '../../editor/canvas/thumbnails';
import type { EditorStore } from '../../editor/store';
import { LatestSender } from '../../app/stage/latest-sender';
import { startTasks } from '../../app/workers';
import type { WorkerHandle } from '../../threads/worker-handle';
import type HeightmapTasks from './tasks';

/** The pictures wait for a pause in a drag, so that they never take the processor from the ground itself. */
const PAUSE_MS = 300;
const MOST_THUMBNAILS = 200;
const PIXEL_RATIO = 2;

/** Keeps the pictures of the open graph's terrain nodes up to date, until the signal aborts. */
export function keepThumbnails(store: EditorStore, until: AbortSignal): void {
  if (until.aborted) return;
  const files = new EmbeddedFileCache();
  let worker: WorkerHandle<HeightmapTasks> | undefined;
  const redraw = async (): Promise<void> => {
    const { graph, trail, isEditable } = store.open.peek();
    const nodes = Object.entries(isEditable ? graph.nodes : {})
      .filter(([, node]) => hasThumbnail(store.definitionOf(node)))
      .slice(0, MOST_THUMBNAILS)
      .map(([id, { type }]) => [id, type] as const);
    const size = [THUMBNAIL.width * PIXEL_RATIO, THUMBNAIL.height * PIXEL_RATIO] as const;
    const order = { ...files.pack(store.document.peek()), trail, nodes, size };
    const changed = await (worker ??= startTasks('heightmaps')).call((api) => api.thumbnails(order));
    const before = store.thumbnails.peek();
    const pictures = nodes.flatMap(([id]) => {
      const key = keyOf([...trail, id]);
      const picture = changed.has(key) ? changed.get(key) : before.get(key);
      return picture ? [[key, picture] as const] : [];
    });
    if (changed.size > 0) store.thumbnails.value = new Map(pictures);
  };
  // A picture that cannot be made is left out. The Problems panel has the reason.
  const orders = new LatestSender<void>(() => redraw().catch(() => {}));
  let timer: ReturnType<typeof setTimeout> | undefined;
  const postpone = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => orders.post(), PAUSE_MS);
  };
  const stops = [store.meaning.subscribe(postpone), store.trail.subscribe(postpone)];
  until.addEventListener('abort', () => {
    for (const stop of stops) stop();
    clearTimeout(timer);
    worker?.stop();
    store.thumbnails.value = new Map();
  });
}
