import { untracked } from '@preact/signals';
import type { Change } from '../changes';
import { boundsOf, boxAt, holdsBox } from './geometry';
import { NODE_WIDTH, TITLE_HEIGHT } from './shape';
import type { GraphView } from './view';

/** Brings what each undo and redo changes into view, until the signal aborts. */
export function showChanges(view: GraphView, until: AbortSignal): void {
  const earlier = view.store.lastChange.peek();
  const stop = view.store.lastChange.subscribe((change) => {
    if (change !== earlier) untracked(() => show(view, change));
  });
  until.addEventListener('abort', stop);
}

function show(view: GraphView, change: Change | undefined): void {
  const marked = view.scene
    .peek()
    .annotations.filter(({ kind, index }) =>
      change?.annotations.some((each) => each.kind === kind && each.index === index),
    );
  // Marks are places in lists, so the old ones now mean something else.
  view.marks.value = new Set(marked.map(({ key }) => key));
  if (!change || view.surface.width === 0) return;
  const boxes = [...view.selectedNodes, ...marked].map(({ box }) => box);
  const bounds = boundsOf(boxes.length > 0 ? boxes : change.gaps.map((gap) => boxAt(gap, [NODE_WIDTH, TITLE_HEIGHT])));
  const { visible } = view.surface;
  if (!bounds || holdsBox(visible, bounds)) return;
  if (bounds.width > visible.width || bounds.height > visible.height) view.frame([bounds]);
  else view.bringIntoView(bounds);
}
