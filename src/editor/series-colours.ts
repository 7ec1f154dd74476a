import { rgb } from '../document/colour';
import type { Theme } from './appearance';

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
export function seriesColour(hue: Hue, theme: Theme): string {
  return SHADES[hue][theme === 'dark' ? 0 : 1];
}

/** For each `#rrggbb`, the hue most like it that an earlier one has not taken. Greys take what is left. */
export function huesLike(colours: readonly (string | undefined)[]): Hue[] {
  const angles = colours.map((colour) => (colour === undefined ? undefined : angleOf(colour)));
  let free: Hue[] = [];
  const take = (angle: number | undefined): Hue => {
    if (free.length === 0) free = [...HUES];
    const likeness = (hue: Hue): number => (angle === undefined ? 0 : Math.cos(angle - angleOf(SHADES[hue][0])!));
    const best = free.reduce((a, b) => (likeness(b) > likeness(a) ? b : a));
    free = free.filter((hue) => hue !== best);
    return best;
  };
  return angles.map((angle) => (angle === undefined ? undefined : take(angle))).map((hue) => hue ?? take(undefined));
}

/** Round the colour wheel, in radians. A grey has none. */
function angleOf(colour: string): number | undefined {
  const [red, green, blue] = rgb(colour);
  const x = red - (green + blue) / 2;
  const y = ((green - blue) * Math.sqrt(3)) / 2;
  return Math.hypot(x, y) > 30 / 255 ? Math.atan2(y, x) : undefined;
}
