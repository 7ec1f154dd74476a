import type { Pair } from '../../document/types';
import type { ChosenColumns } from './header';

/** What the file's axes mean. Seen from above, a map's y runs up the page, and a picture's down it. */
export const AXES = {
  map: 'x and y are a map',
  picture: 'x and y are a picture, with y downwards',
  'z-up': 'z is up',
  'y-up': 'y is up',
} as const;
export type Axes = keyof typeof AXES;

export const UNITS: Readonly<Record<string, number>> = { m: 1, cm: 0.01, mm: 0.001, km: 1000 };

export const STRAYS = ['drop', 'keep'] as const;

export interface TrackOptions {
  readonly columns?: ChosenColumns | undefined;
  /** Frames a second. */
  readonly fps?: number | undefined;
  /** The metres in one of the file's units. */
  readonly unit?: number | undefined;
  readonly axes?: Axes | undefined;
  /** The seconds to keep, counted from the first sample. */
  readonly between?: Pair | undefined;
  /** Whether to keep rows that look like a mark for "lost" or a false sighting. */
  readonly strays?: (typeof STRAYS)[number] | undefined;
}

/** Thrown with one of these, a file lacks only that option. */
export const QUESTIONS = {
  fps: 'It counts frames, and does not say how many there are a second.',
  unit: 'Its positions are not in metres, centimetres or millimetres, so the length of its unit is needed.',
  columns: 'Say which column is which.',
} as const;
