import type { Playing } from '../../../src/geometry/tracks';
import { OnDemand, tracksHeader, type EmbeddedFile, type JobDefinition } from '../../../src/sdk';

export const TRACK_TABLES = new OnDemand(() => import('./table'));

interface Filed {
  readonly file: EmbeddedFile;
}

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
  demand({ file }) {
    const { samples = 0 } = tracksHeader(file.data) ?? {};
    return { effort: samples * 1000, bytes: samples * 30 };
  },
  run: ({ file, ...playing }) => TRACK_TABLES.code.tableOf(file, playing),
};
