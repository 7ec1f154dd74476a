/** Wheel events closer together than this come from one device. */
const STREAM_MS = 200;
/** A mouse on a Mac scrolls in multiples of this. */
const MAC_NOTCH = 4.000244140625;

/**
 * Browsers do not say which device scrolled. A wheel moves in large steps along one axis; fingers start gently,
 * and stay fingers as they speed up.
 */
export class ScrollingDevice {
  private fingersUntil = -Infinity;

  /** Give it every wheel event, in order. */
  isMouseWheel({ deltaMode, deltaX, deltaY, timeStamp }: WheelEvent): boolean {
    const isStep = deltaX === 0 && deltaY !== 0 && (Math.abs(deltaY) >= 40 || deltaY % MAC_NOTCH === 0);
    const isWheel = (deltaMode !== 0 || isStep) && timeStamp >= this.fingersUntil;
    if (!isWheel) this.fingersUntil = timeStamp + STREAM_MS;
    return isWheel;
  }
}

/** Safari alone reports a trackpad's pinch by events of its own. On a touch screen they repeat the pointer events. */
export function listenToSafariPinch(
  element: HTMLElement,
  until: AbortSignal,
  onPinch: (growth: number, event: MouseEvent) => void,
): void {
  let lastScale = 1;
  const follow = (event: Event): void => {
    event.preventDefault();
    const pinch = event as MouseEvent & { scale: number };
    if (pinch.type === 'gesturechange') onPinch(pinch.scale / lastScale, pinch);
    lastScale = pinch.scale;
  };
  for (const type of ['gesturestart', 'gesturechange'])
    element.addEventListener(type, follow, { passive: false, signal: until });
}

/** Calls back whenever `devicePixelRatio` changes, as it does on another screen. */
export function listenToDensity(until: AbortSignal, onChange: () => void): void {
  const changed = (): void => {
    onChange();
    listenToDensity(until, onChange);
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', changed, {
    once: true,
    signal: until,
  });
}

/**
 * The `accept` of a file input. Tablets and phones grey out each file whose extension they do not know, such as .glb or
 * .hgt, so there a list of extensions is dropped. An iPad calls itself a Mac, but no Mac has a touch screen.
 */
export function acceptedHere(accept: string, { userAgent, maxTouchPoints } = navigator): string {
  const isHandheld = /Android|iPhone|iPad|Macintosh/.test(userAgent) && maxTouchPoints > 1;
  return isHandheld && accept.includes('.') ? '' : accept;
}
