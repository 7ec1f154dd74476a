import type { Pair } from '../../document/types';
import type { Painter } from './painter';

/**
 * Gives the brush the main button over the picture, ahead of the camera, which keeps the other buttons, Shift and the
 * wheel. Returns what stops it.
 */
export function listenForStrokes(stage: HTMLElement, painter: Painter): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let pointerId: number | undefined;
  const pictureOf = ({ target }: Event): HTMLElement | null => (target as Element).closest('.stage-picture');
  const locate = (event: PointerEvent): Pair | undefined => {
    const box = pictureOf(event)?.getBoundingClientRect();
    return box && [event.clientX - box.left, event.clientY - box.top];
  };
  const down = (event: PointerEvent): void => {
    if (painter.isPainting) return event.stopPropagation();
    if (event.button !== 0 || event.shiftKey) return;
    painter.pointAt(locate(event));
    if (!painter.begin()) return;
    event.stopPropagation();
    pointerId = event.pointerId;
    pictureOf(event)!.setPointerCapture(pointerId);
  };
  const move = (event: PointerEvent): void => {
    if (!painter.isPainting || event.pointerId === pointerId) painter.pointAt(locate(event));
    if (painter.isPainting) event.stopPropagation();
  };
  // No other key counts during a stroke: an undo would take the painting from under it.
  const key = (event: KeyboardEvent): void => {
    if (!painter.isPainting) return;
    if (event.key === 'Escape') painter.cancel();
    event.preventDefault();
    event.stopPropagation();
  };
  stage.addEventListener('pointerdown', down, options);
  stage.addEventListener('pointermove', move, options);
  stage.addEventListener('pointerup', (event) => event.pointerId === pointerId && painter.end(), options);
  stage.addEventListener('pointercancel', (event) => event.pointerId === pointerId && painter.cancel(), options);
  stage.addEventListener('pointerleave', () => painter.pointAt(undefined), { signal: listening.signal });
  window.addEventListener('keydown', key, options);
  return () => {
    listening.abort();
    painter.end();
    painter.pointAt(undefined);
  };
}
