import type { ComponentChildren } from 'preact';
import { LABEL, type Drawing } from './axes';
import { Text, wrapped } from './text';

export const KEY_WIDTH = 26;

export interface LegendEntry {
  readonly label: string;
  /** Drawn from 0 to `KEY_WIDTH`, about y = 0. */
  readonly key: ComponentChildren;
}

/** Entries flow like words, and a long one takes several lines. */
export function legendOf(entries: readonly LegendEntry[], width: number): Drawing {
  let x = 0;
  let y = 0;
  let height = 0;
  const content = entries.map(({ label, key }) => {
    const block = wrapped(label, width - KEY_WIDTH - 6, LABEL);
    if (x > 0 && x + KEY_WIDTH + 6 + block.width > width) {
      x = 0;
      y = height + 2;
    }
    const left = Math.round(x);
    x += KEY_WIDTH + 6 + block.width + 16;
    height = Math.max(height, y + block.height);
    return (
      <>
        <g transform={`translate(${left} ${y + 7.5})`}>{key}</g>
        <Text block={block} x={left + KEY_WIDTH + 6} y={y} />
      </>
    );
  });
  return { content, height };
}
