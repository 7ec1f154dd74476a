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

const ORIENTATION_TAG = 0x112;

/** Exif's number, from 1 to 8, for how a camera was held. */
function orientationOf(file: Uint8Array): number {
  const head = new TextDecoder('latin1').decode(file.subarray(0, 4096));
  const start = head.indexOf('Exif\0\0') + 6;
  if (start < 6 || start + 8 > file.length) return 1;
  const view = new DataView(file.buffer, file.byteOffset + start, file.length - start);
  const isLittle = head[start] === 'I';
  const list = view.getUint32(4, isLittle);
  const count = list + 2 <= view.byteLength ? view.getUint16(list, isLittle) : 0;
  for (let at = list + 2; at + 12 <= Math.min(view.byteLength, list + 2 + count * 12); at += 12)
    if (view.getUint16(at, isLittle) === ORIENTATION_TAG) return view.getUint16(at + 8, isLittle);
  return 1;
}

/** As a browser shows the file that they came from. */
export function turnedUpright(pixels: Pixels, file: Uint8Array): Pixels {
  const orientation = orientationOf(file);
  if (orientation < 2 || orientation > 8) return pixels;
  const isTurned = orientation > 4;
  const [width, height] = isTurned ? [pixels.height, pixels.width] : [pixels.width, pixels.height];
  const flipsAcross = [2, 3, 7, 8].includes(orientation);
  const flipsDown = [3, 4, 6, 7].includes(orientation);
  const data = new Uint8Array(pixels.data.length);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const column = isTurned ? y : x;
      const row = isTurned ? x : y;
      const from =
        (flipsDown ? pixels.height - 1 - row : row) * pixels.width + (flipsAcross ? pixels.width - 1 - column : column);
      for (let lane = 0; lane < 4; lane++) data[(y * width + x) * 4 + lane] = pixels.data[from * 4 + lane]!;
    }
  return { width, height, data };
}
