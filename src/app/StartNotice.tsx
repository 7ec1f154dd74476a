import type { JSX } from 'preact';
import type { ViewProps } from './feature';

/** Lies over the viewport until the open graph is in it. */
export function StartNotice({ engine }: ViewProps): JSX.Element | null {
  if (!engine.isStarting.value || engine.outage.value !== undefined) return null;
  return (
    <p class="stage-notice start-notice" role="status">
      Starting the viewport…
    </p>
  );
}
