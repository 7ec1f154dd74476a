import type { Playing } from '../../../src/geometry/tracks';
import type { Point3 } from '../../../src/geometry/vectors';
import { placedBox, type Placement } from '../../../src/geometry/world-fit';
import { OnDemand, tracksHeader, type EmbeddedFile, type JobDefinition, type JobResult } from '../../../src/sdk';

export const TRACK_TABLES = new OnDemand(() => import('./table'));

interface Filed {
  readonly file: EmbeddedFile;
}

/** Of the world's size. */
const SLACK = 0.01;

/** One row: the number of tracks, and whether they have heights. It reads only the header, so it needs no other code. */
export const countJob: JobDefinition<Filed, { table: Float32Array; count: number }> = {
  name: 'count of tracks',
  run({ file }) {
    const { count = 0, hasHeights = false } = tracksHeader(file.data) ?? {};
    return { count, table: Float32Array.of(count, +hasHeights, 0, 0) };
  },
};

export const tableJob: JobDefinition<Filed & Playing> = {
  name: 'tracks',
  run: ({ file, ...playing }) => TRACK_TABLES.code.tableOf(file, playing),
};

interface Room {
  readonly size: Point3;
  readonly edges: 'wrap' | 'bounce' | 'open';
  readonly isFlat: boolean;
}

export const fitJob: JobDefinition<Filed & Placement & Room, JobResult> = {
  name: 'fit of tracks',
  run({ file, size, edges, isFlat, ...placement }) {
    if (file.data === '') return { warning: 'It has no file, so it plays nothing. Choose a file of tracks.' };
    const { low, high } = placedBox(TRACK_TABLES.code.boxOf(file), placement);
    const isOut = ([0, 1, 2] as const).some((axis) => {
      const middle = axis === 1 ? size[1] / 2 : 0;
      return (axis !== 1 || !isFlat) && Math.max(high[axis] - middle, middle - low[axis]) > size[axis] * (0.5 + SLACK);
    });
    if (!isOut || edges === 'open') return {};
    const outcome = edges === 'wrap' ? 'so they are wrapped into it, which spoils their measures' : 'where no agent can follow';
    return { warning: `The tracks go outside the world, ${outcome}. Move them, or make the world larger.` };
  },
};
