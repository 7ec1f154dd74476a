import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Pair } from '../../document/types';
import { clamp } from '../../geometry/clamp';

const MARGIN = 4;

/** Holds its children at a point of the canvas, or as near to it as fits. */
export function Floating({ at, children }: { at: Pair; children: ComponentChildren }): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { style, offsetWidth, offsetHeight, parentElement } = ref.current!;
    const within = (start: number, size: number, room: number): string =>
      `${clamp(start, MARGIN, Math.max(MARGIN, room - size - MARGIN))}px`;
    style.left = within(at[0], offsetWidth, parentElement!.clientWidth);
    style.top = within(at[1], offsetHeight, parentElement!.clientHeight);
  }, [at[0], at[1]]);
  return (
    <div ref={ref} class="canvas-floating">
      {children}
    </div>
  );
}
