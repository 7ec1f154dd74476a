import { signal, type Signal } from '@preact/signals';
import type { GraphDocument } from '../../document/types';
import type { Engine } from '../../app/stage/engine';
import { perEngine } from '../../app/per-engine';
import type { FeatureProps } from '../../app/feature';

export interface Twins {
  /** Graph A, while it runs beside the open graph, which is B. */
  readonly frozen: Signal<GraphDocument | undefined>;
  /** Whether an edit starts both again, so that the edit is all that sets them apart. */
  readonly restartsOnEdit: Signal<boolean>;
}

export const twinsOf: (engine: Engine) => Twins = perEngine(() => ({
  frozen: signal<GraphDocument | undefined>(undefined),
  restartsOnEdit: signal(true),
}));

/** Freezes the open graph as A, and shows the plots. */
export function startTwins({ engine, store, layout }: FeatureProps): void {
  twinsOf(engine).frozen.value = store.document.peek();
  // A close-up of one of B's agents would show nothing of A.
  if (engine.picked.peek()) engine.viewpoint.reset();
  layout.drawer.value = 'measures';
  layout.arrangement.value = 'both';
}
