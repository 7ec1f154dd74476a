const CONTROLS = 'button, a, [role=menuitem], [role=option]';
const DOUBLE_CLICK_MS = 400;
const DOUBLE_CLICK_PIXELS = 5;

function controlOf({ target }: Event): Element | null {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Makes a double-click on a button, or a held Enter, one press. By the second half the button may mean something else,
 * as Bake turns into Cancel, or have left another thing under the pointer. One with `data-repeats` counts every press.
 */
export function pressButtonsOnce(): void {
  let first: { readonly control: Element; readonly event: MouseEvent } | undefined;
  const on = <Name extends keyof WindowEventMap>(name: Name, act: (event: WindowEventMap[Name]) => void): void =>
    window.addEventListener(name, act, { capture: true });

  on('click', (event) => {
    if (event.detail !== 1) return;
    const control = controlOf(event);
    first = control ? { control, event } : undefined;
  });
  for (const name of ['mousedown', 'click', 'dblclick'] as const) {
    on(name, (event) => {
      if (event.detail < 2 || !first) return;
      if (controlOf(event) !== first.control || !first.control.hasAttribute('data-repeats')) swallow(event);
    });
  }
  // A canvas acts on pointer events, which do not say that they are a second click.
  on('pointerdown', (event) => {
    if (!first || first.control.isConnected || !(event.target instanceof HTMLCanvasElement)) return;
    const { clientX, clientY, timeStamp } = first.event;
    const isNear = Math.hypot(event.clientX - clientX, event.clientY - clientY) < DOUBLE_CLICK_PIXELS;
    if (isNear && event.timeStamp - timeStamp < DOUBLE_CLICK_MS) swallow(event);
  });
  on('keydown', (event) => {
    if (event.repeat && event.key === 'Enter' && controlOf(event)?.hasAttribute('data-repeats') === false)
      swallow(event);
  });
}
