import type { Pair } from '../document/types';

/** The way that each points on the screen. */
export const ARROW_KEYS: Readonly<Record<string, Pair>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
