import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface MenuState {
  /** For what holds both the menu and its button. */
  readonly root: RefObject<HTMLDivElement>;
  readonly isOpen: boolean;
  readonly setOpen: (isOpen: boolean) => void;
  /** Moves the focus on from the item that has it, round the ends. */
  readonly focusNext: (step: number) => void;
}

/** A menu that takes the focus when it opens, and closes when the pointer or the focus goes elsewhere. */
export function useMenu(): MenuState {
  const [isOpen, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const focusNext = (step: number): void => {
    const items = [...root.current!.querySelectorAll<HTMLElement>('[role=menuitem]')];
    items.at((items.indexOf(document.activeElement as HTMLElement) + step) % items.length)!.focus();
  };
  useLayoutEffect(() => {
    if (!isOpen) return undefined;
    focusNext(1);
    const leave = ({ target }: Event): void => setOpen(root.current?.contains(target as Node) === true);
    const stop = new AbortController();
    for (const type of ['pointerdown', 'focusin'])
      window.addEventListener(type, leave, { capture: true, signal: stop.signal });
    return () => stop.abort();
  }, [isOpen]);
  return { root, isOpen, setOpen, focusNext };
}
