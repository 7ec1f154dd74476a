import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Formula } from '../../../nodes/shared/formula/terms';
import { typesetLines } from '../../maths/typeset';

const FONT_SIZES = [16, 14.5, 13, 12];

export function Typeset({ formula }: { readonly formula: Formula }): JSX.Element | null {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (box.current) shrinkToFit(box.current);
  }, [formula]);
  const lines = typesetLines(formula);
  if (lines.length === 0) return null;
  return (
    <div ref={box} class="typeset" tabIndex={0} role="group" aria-label="Typeset formula">
      {lines}
    </div>
  );
}

/** What is still too wide in the smallest letters scrolls. */
function shrinkToFit(box: HTMLElement): void {
  for (const size of FONT_SIZES) {
    box.style.fontSize = `${size}px`;
    if (box.scrollWidth <= box.clientWidth) return;
  }
}
