import type { Recording } from '../../formats/tracks/read';
import { linksOf } from '../../geometry/tracks';
import type { Extent } from '../../study/tracks/describe';

/** Some of the tracks from above, as SVG paths in a square of `SKETCH_SIDE`. */
export interface Sketch {
  readonly lines: readonly { readonly path: string; readonly species: number }[];
  /** A round length in metres, and how long it is drawn. */
  readonly bar: { readonly metres: number; readonly length: number };
}

export const SKETCH_SIDE = 300;
const MOST_LINES = 120;
const MOST_POINTS = 400;

export function sketchOf({ species }: Recording, { box: { low, high } }: Extent): Sketch {
  const width = Math.max(high[0] - low[0], high[2] - low[2], 1e-6);
  const scale = (SKETCH_SIDE * 0.88) / width;
  const drawn = (value: number, axis: 0 | 2): string =>
    (SKETCH_SIDE / 2 + (value - (low[axis] + high[axis]) / 2) * scale).toFixed(1);
  const lines = species.flatMap(({ tracks }, index) => {
    const { starts, positions } = tracks;
    const links = linksOf(tracks, { period: [0, 0, 0], gap: 1 });
    const count = starts.length - 1;
    const shown = Math.min(count, Math.ceil(MOST_LINES / species.length));
    return Array.from({ length: shown }, (_, line) => {
      const track = Math.floor((line * count) / shown);
      const first = starts[track]!;
      const stride = Math.ceil((starts[track + 1]! - first) / MOST_POINTS);
      let path = '';
      for (let at = first; at < starts[track + 1]!; at++) {
        if (links[at - 1] && links[at] && (at - first) % stride !== 0) continue;
        path += `${links[at - 1] ? 'L' : 'M'}${drawn(positions[0][at]!, 0)} ${drawn(positions[2][at]!, 2)}`;
      }
      return { path, species: index };
    });
  });
  const power = 10 ** Math.floor(Math.log10(width / 3));
  const metres = Number((power * [5, 2, 1].find((times) => power * times <= width / 2.99)!).toPrecision(1));
  return { lines, bar: { metres, length: metres * scale } };
}
