import { packHeights } from '../document/packed-heights';

/** A larger picture is scaled down to this, which is about a pixel for each of 100,000 agents. */
export const LONGEST_SIDE = 384;

/** Red, green, blue and alpha for each pixel, from the top row down. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: ArrayLike<number>;
}

/** The data of an `image` input: its four layers, one above the other, packed as a heightmap is. */
export function packPicture({ width, height, data }: Pixels): string {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const [columns, rows] = [width, height].map((side) => Math.max(2, Math.round(side * scale))) as [number, number];
  const span = (index: number, count: number, whole: number): [number, number] => {
    const start = Math.floor((index * whole) / count);
    return [start, Math.max(start + 1, Math.floor(((index + 1) * whole) / count))];
  };
  const levels = new Float32Array(columns * rows * 4);
  for (let pixel = 0; pixel < columns * rows; pixel++) {
    const [left, right] = span(pixel % columns, columns, width);
    const [top, bottom] = span(Math.floor(pixel / columns), rows, height);
    const sums = [0, 0, 0];
    let cover = 0;
    for (let y = top; y < bottom; y++)
      for (let at = (y * width + left) * 4; at < (y * width + right) * 4; at += 4) {
        // The colour of what is transparent must not bleed into an edge.
        for (let layer = 0; layer < 3; layer++) sums[layer]! += data[at + layer]! * data[at + 3]!;
        cover += data[at + 3]!;
      }
    const means = [...sums.map((sum) => sum / (cover || 1)), cover / ((right - left) * (bottom - top))];
    means.forEach((mean, layer) => (levels[layer * columns * rows + pixel] = Math.round(mean)));
  }
  return packHeights({ width: columns, height: rows * 4, levels });
}
