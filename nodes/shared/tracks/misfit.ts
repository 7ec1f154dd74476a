import type { Point3 } from '../../../src/geometry/vectors';
import { placedBox, type Placement } from '../../../src/geometry/world-fit';
import { tracksHeader, type EmbeddedFile } from '../../../src/sdk';

export interface PlacedFile extends Placement {
  readonly file: EmbeddedFile;
  readonly size: Point3;
  readonly edges: 'wrap' | 'bounce' | 'open';
  readonly isFlat: boolean;
}

/** Of the world's size. */
const SLACK = 0.01;

/** A warning, if there are no tracks or they do not lie in the world. */
export function misfitOf({ file, size, edges, isFlat, ...placement }: PlacedFile): string | undefined {
  const header = tracksHeader(file.data);
  if (!header) return 'It has no file, so it plays nothing. Choose a file of tracks.';
  const { low, high } = placedBox(header.box, placement);
  const isOut = ([0, 1, 2] as const).some((axis) => {
    const middle = axis === 1 ? size[1] / 2 : 0;
    return (axis !== 1 || !isFlat) && Math.max(high[axis] - middle, middle - low[axis]) > size[axis] * (0.5 + SLACK);
  });
  if (!isOut || edges === 'open') return undefined;
  const outcome =
    edges === 'wrap' ? 'so they are wrapped into it, which spoils their measures' : 'where no agent can follow';
  return `The tracks go outside the world, ${outcome}. Move them, or make the world larger.`;
}
