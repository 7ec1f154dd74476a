import type { View } from '../viewport/types';

/** Pixels. A video's encoder needs even numbers. */
export interface PictureSize {
  readonly width: number;
  readonly height: number;
}

export const PICTURE_SIDE = { min: 16, max: 4096 } as const;
/** A taller picture has finer pixels, rather than thinner lines and smaller marks. */
const PLAIN_HEIGHT = 720;

/** The same camera at another size, with no pointer and no selection. */
export function viewToKeep(view: View, { width, height }: PictureSize): View {
  const pixelRatio = Math.max(1, height / PLAIN_HEIGHT);
  // A hair under, so that rounding up or to the nearest both give the size that was asked for.
  const inCss = (pixels: number): number => (pixels - 1e-6) / pixelRatio;
  const size = { width: inCss(width), height: inCss(height), pixelRatio };
  return { ...view, ...size, pointer: undefined, selection: [], isFinal: true };
}

/** Flocks are hard to compress: thousands of small things, each going its own way. */
export function bitrateFor({ width, height }: PictureSize, fps: number): number {
  return Math.round(Math.max(width * height * fps * 0.6, 2_000_000));
}
