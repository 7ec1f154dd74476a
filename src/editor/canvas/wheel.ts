import { clamp } from './geometry';
import type { GraphView } from './view';

/** Wheel events closer together than this come from one device. */
const STREAM_MS = 200;
/** A mouse on a Mac scrolls in multiples of this. */
const MAC_NOTCH = 4.000244140625;

/** Browsers do not say which device scrolled. A wheel moves in large steps along one axis, and fingers start gently. */
function isMouseWheel({ deltaMode, deltaX, deltaY }: WheelEvent): boolean {
  return deltaMode !== 0 || (deltaX === 0 && deltaY !== 0 && (Math.abs(deltaY) >= 40 || deltaY % MAC_NOTCH === 0));
}

/** A mouse wheel zooms, two fingers on a trackpad pan, and a pinch zooms the graph and not the page. */
export function listenToWheel(view: GraphView, element: HTMLElement, until: AbortSignal): void {
  const options = { passive: false, signal: until };
  let stream = { time: -Infinity, isWheel: true };
  element.addEventListener(
    'wheel',
    (event) => {
      const isPinch = event.ctrlKey || event.metaKey;
      if (event.target !== view.surface.canvas && !isPinch) return;
      event.preventDefault();
      const continues = event.timeStamp - stream.time < STREAM_MS;
      stream = { time: event.timeStamp, isWheel: isMouseWheel(event) && (!continues || stream.isWheel) };
      const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 32);
      const rate = isPinch && !stream.isWheel ? 0.01 : 0.0015;
      // A box that is being typed in would be left behind.
      if (view.popup.peek()) view.surface.canvas.focus();
      view.tip.value = undefined;
      view.look((surface) => {
        if (isPinch || stream.isWheel) surface.zoom(Math.exp(clamp(-pixels * rate, -0.5, 0.5)), surface.toLocal(event));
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
