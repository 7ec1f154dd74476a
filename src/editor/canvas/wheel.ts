import { listenToSafariPinch, ScrollingDevice } from '../devices';
import { clamp } from '../../geometry/clamp';
import type { GraphView } from './view';

/** A mouse wheel zooms, two fingers on a trackpad pan, and a pinch zooms the graph and not the page. */
export function listenToWheel(view: GraphView, element: HTMLElement, until: AbortSignal): void {
  const device = new ScrollingDevice();
  const onWheel = (event: WheelEvent): void => {
    const isPinch = event.ctrlKey || event.metaKey;
    if (event.target !== view.surface.canvas && !isPinch) return;
    event.preventDefault();
    const isWheel = device.isMouseWheel(event);
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 32);
    const rate = isPinch && !isWheel ? 0.01 : 0.0015;
    // A box that is being typed in would be left behind.
    if (view.popup.peek()) view.surface.canvas.focus();
    view.tip.value = undefined;
    view.look((surface) => {
      if (isPinch || isWheel) surface.zoom(Math.exp(clamp(-pixels * rate, -0.5, 0.5)), surface.toLocal(event));
      else surface.pan(-event.deltaX, -event.deltaY);
    });
  };
  element.addEventListener('wheel', onWheel, { passive: false, signal: until });
  listenToSafariPinch(element, until, (growth, { clientX: x, clientY: y }) => {
    if (navigator.maxTouchPoints === 0) view.look((surface) => surface.zoom(growth, surface.toLocal({ x, y })));
  });
}
