import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Pair } from '../../document/types';
import { clamp } from '../../geometry/clamp';

const MARGIN = 4;

/** The nearest start at which a length lies in a stretch, or at least begins in it. */
function within(start: number, length: number, from: number, room: number): number {
  return clamp(start, from + MARGIN, Math.max(from + MARGIN, from + room - length - MARGIN));
}

/**
 * Holds its children at a point of the canvas, or as near to it as fits. They may reach out of a small canvas, but
 * never out of the window or under a tablet's keyboard.
 */
export function Floating({ at, children }: { at: Pair; children: ComponentChildren }): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = ref.current!;
    const screen = visualViewport!;
    const place = (): void => {
      element.style.setProperty('--room', `${screen.height - 2 * MARGIN}px`);
      const { offsetWidth, offsetHeight } = element;
      const canvas = element.parentElement!.getBoundingClientRect();
      const left = within(canvas.left + at[0], offsetWidth, canvas.left, canvas.width);
      const top = within(canvas.top + at[1], offsetHeight, canvas.top, canvas.height);
      element.style.left = `${within(left, offsetWidth, screen.offsetLeft, screen.width)}px`;
      element.style.top = `${within(top, offsetHeight, screen.offsetTop, screen.height)}px`;
    };
    place();
    // A list that shrinks as one types stays where it is.
    let tallest = element.offsetHeight;
    const observer = new ResizeObserver(() => {
      if (element.offsetHeight <= tallest) return;
      tallest = element.offsetHeight;
      place();
    });
    observer.observe(element);
    screen.addEventListener('resize', place);
    return () => {
      observer.disconnect();
      screen.removeEventListener('resize', place);
    };
  }, [at[0], at[1]]);
  return (
    <div ref={ref} class="canvas-floating">
      {children}
    </div>
  );
}
