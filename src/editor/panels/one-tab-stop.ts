import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

/** Makes many controls one stop for the Tab key: the one that last had the focus. Arrow keys should reach the others. */
export function useOneTabStop(holder: RefObject<HTMLElement>, selector: string): void {
  // After every render, since the stop may have gone or been disabled.
  useLayoutEffect(() => {
    const element = holder.current;
    const choose = (): void => {
      const controls = [...(element?.querySelectorAll<HTMLElement>(selector) ?? [])];
      const usable = controls.filter((control) => !control.matches(':disabled, details:not([open]) > :not(summary)'));
      const stop =
        usable.find((control) => control === document.activeElement) ??
        usable.find((control) => control.getAttribute('tabindex') === '0') ??
        usable[0];
      for (const control of controls) control.tabIndex = control === stop ? 0 : -1;
    };
    choose();
    element?.addEventListener('focusin', choose);
    return () => element?.removeEventListener('focusin', choose);
  });
}
