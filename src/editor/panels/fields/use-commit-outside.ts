import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** These act on the release, and only if they are still under the pointer then. */
const CLICKED = 'button:enabled, a, summary, .switch-label, [type=checkbox], [type=radio]';
/** A finger's tap has been turned into a click by this time after it lifts. */
const TAP_MS = 350;

/**
 * Commits a box's text on a press elsewhere, and returns what to call when the box loses the focus. A commit may show a
 * field or a message, and so move what was pressed. So on a button it waits for the release, which is before the click.
 */
export function useCommitOutside(box: RefObject<HTMLElement>, isTyped: boolean, commit: () => void): () => void {
  const latest = useRef(commit);
  latest.current = commit;
  const isHeld = useRef(false);
  useLayoutEffect(() => {
    if (!isTyped) return undefined;
    const release = (): void => {
      if (!isHeld.current) return;
      isHeld.current = false;
      latest.current();
    };
    const onPress = ({ target }: Event): void => {
      if (box.current?.contains(target as Node)) return;
      isHeld.current = target instanceof Element && target.closest(CLICKED) !== null;
      // A press on the canvas changes the selection, and so removes this box, before the box loses focus.
      if (!isHeld.current) latest.current();
    };
    const onLift = ({ pointerType }: PointerEvent): void =>
      pointerType === 'mouse' ? release() : void setTimeout(release, TAP_MS);

    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    window.addEventListener('pointerdown', onPress, options);
    window.addEventListener('pointerup', onLift, options);
    for (const type of ['mouseup', 'pointercancel', 'contextmenu']) window.addEventListener(type, release, options);
    return () => {
      stop.abort();
      release();
    };
  }, [isTyped]);
  return () => {
    if (!isHeld.current) latest.current();
  };
}
