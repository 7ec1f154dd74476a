// Keys, as a Keyframes node holds them.
import type { Triple } from './types';

/**
 * How a value goes from one key to the next: its pace at the start and at the end, where 1 is the even pace. With `hold`
 * it waits, and jumps at the next key.
 */
export const EASINGS = {
  linear: [1, 1],
  smooth: [0, 0],
  'ease in': [0, 2],
  'ease out': [2, 0],
  hold: undefined,
} as const;

export type Easing = keyof typeof EASINGS;
export const EASING_NAMES = Object.keys(EASINGS) as Easing[];

/** A time in seconds, a value, and perhaps the easing from here to the next key. */
export type Key = readonly [time: number, value: number | Triple, easing?: Easing];

/** Whether what a file holds, which may be anything, is meant as keys of vectors. */
export function hasVectors(written: unknown): boolean {
  return (
    Array.isArray(written) && written.some((key) => Array.isArray(key) && (Array.isArray(key[1]) || key.length > 3))
  );
}

export function isKeys(type: string): boolean {
  return type === 'keys' || type === 'vectorKeys';
}
