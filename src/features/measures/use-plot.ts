import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type UPlot from 'uplot';

/** Keeps a plot that fills a box, and makes it afresh when one of `causes` changes. */
export function usePlot(
  box: RefObject<HTMLElement>,
  make: (element: HTMLElement) => UPlot,
  causes: readonly unknown[],
): { readonly current: UPlot | undefined } {
  const plot = useRef<UPlot>();
  useLayoutEffect(() => {
    const element = box.current!;
    const made = make(element);
    const observer = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    observer.observe(element);
    plot.current = made;
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, causes);
  return plot;
}
