import type { Theme } from '../../editor/appearance';

const SHADES = {
  blue: ['#5aa9ff', '#1668d6'],
  orange: ['#ffa94d', '#b85c00'],
  green: ['#5fd98a', '#1a7f3c'],
  pink: ['#ff7bc8', '#c2187f'],
  yellow: ['#f0e060', '#857400'],
  cyan: ['#5fe3e8', '#0b7d8a'],
  red: ['#ff6b6b', '#cf2222'],
  violet: ['#b49bff', '#6b46d6'],
} as const;

export type Hue = keyof typeof SHADES;
export const HUES = Object.keys(SHADES) as readonly Hue[];

/** Colours that tell a few arrows or lines apart. */
export function seriesColour(hue: Hue | number, theme: Theme): string {
  return SHADES[typeof hue === 'number' ? HUES[hue % HUES.length]! : hue][theme === 'dark' ? 0 : 1];
}
