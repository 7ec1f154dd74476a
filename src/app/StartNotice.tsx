import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import type { ViewProps } from './feature';

/** Lies over the viewport until there is something in it to see. */
export function StartNotice({ engine, store }: ViewProps): JSX.Element | null {
  const isStarting = useComputed(() => {
    const status = engine.status.value;
    if (engine.outage.value !== undefined) return false;
    // After an edit, the picture from before it is still there.
    return !status || (status.isPreparing && status.agents === 0 && !store.canUndo.value);
  });
  if (!isStarting.value) return null;
  return (
    <p class="start-notice" role="status">
      Starting the viewport…
    </p>
  );
}
