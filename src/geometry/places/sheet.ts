import { plus, yawed, type Point3 } from '../vectors';
import { weightedChoice, type Sampler } from './even-points';

/** Something flat, such as a text. Its samples have an x from 0 to `width`, and a y from 0 up to `height`. */
export interface Sheet {
  readonly width: number;
  readonly height: number;
  readonly sampler: Sampler;
}

/** The sheet is as large as fits into `width` and `height`. */
export interface Frame {
  readonly centre: Point3;
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly yaw: number;
}

const UP: Point3 = [0, 1, 0];

/** Upright, it is read from +z. Lying, it is read from above, with its top at the lowest z. */
export function framed(sheet: Sheet, { centre, width, height, depth, yaw }: Frame, lies: boolean): Sampler {
  const scale = Math.min(width / sheet.width, height / sheet.height);
  return (random) => {
    const sample = sheet.sampler(random);
    if (!sample) return undefined;
    const across = (sample.point[0] - sheet.width / 2) * scale;
    const up = (sample.point[1] - sheet.height / 2) * scale;
    const forwards = (random() - 0.5) * depth;
    const point = plus(centre, yawed(lies ? [across, forwards, -up] : [across, up, forwards], yaw));
    return { point, out: lies ? UP : undefined, spacing: sample.spacing, colour: sample.colour };
  };
}

/** Red, green, blue and alpha from 0 to 255, each as a whole picture from the top row down. */
export interface Picture {
  readonly columns: number;
  readonly rows: number;
  readonly layers: ArrayLike<number>;
}

/** Below this share of the strongest pixel there are no points, so that paper and a JPEG's noise stay empty. */
const FAINTEST = 0.1;

export function pictureSheet(
  { columns, rows, layers }: Picture,
  by: 'darkness' | 'lightness' | 'alpha',
): Sheet & { isPlain: boolean } {
  const part = (pixel: number, layer: number): number => layers[layer * columns * rows + pixel]! & 255;
  const tones = new Float64Array(columns * rows).map((_, pixel) => {
    const light = (2126 * part(pixel, 0) + 7152 * part(pixel, 1) + 722 * part(pixel, 2)) / 2_550_000;
    return part(pixel, 3) * { darkness: 1 - light, lightness: light, alpha: 1 }[by];
  });
  const strongest = tones.reduce((most, tone) => Math.max(most, tone), 0);
  const densities = tones.map((tone) => (tone > strongest * FAINTEST ? tone / strongest : 0));
  const choosePixel = weightedChoice(densities);
  const sampler: Sampler = (random) => {
    const pixel = choosePixel(random);
    if (pixel < 0) return undefined;
    return {
      point: [(pixel % columns) + random(), rows - Math.floor(pixel / columns) - random(), 0],
      spacing: 1 / Math.sqrt(densities[pixel]!),
      colour: (part(pixel, 0) << 16) | (part(pixel, 1) << 8) | part(pixel, 2),
    };
  };
  return { width: columns, height: rows, sampler, isPlain: densities.every((density) => density > 0.95) };
}
