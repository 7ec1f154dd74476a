import { ScrollingDevice } from '../scrolling';
import { clamp } from '../../geometry/clamp';
import type { GraphView } from './view';

/** A mouse wheel zooms, two fingers on a trackpad pan, and a pinch zooms the graph and not the page. */
export function listenToWheel(view: GraphView, element: HTMLElement, until: AbortSignal): void {
  const options = { passive: false, signal: until };
  const device = new ScrollingDevice();
  element.addEventListener(
    'wheel',
    (event) => {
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
    },
    options,
  );

  // Safari reports a trackpad's pinch by events of its own. On a touch screen the pointer events already have it.
  let lastScale = 1;
  for (const name of ['gesturestart', 'gesturechange']) {
    element.addEventListener(
      name,
      (event) => {
        event.preventDefault();
        const pinch = event as MouseEvent & { scale: number };
        if (name === 'gesturechange' && navigator.maxTouchPoints === 0) {
          view.look((surface) =>
            surface.zoom(pinch.scale / lastScale, surface.toLocal({ x: pinch.clientX, y: pinch.clientY })),
          );
        }
        lastScale = pinch.scale;
      },
      options,
    );
  }
}
