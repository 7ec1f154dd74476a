// The table that ghosts follow. It has a row for each track, with its first row of samples and their number. A sample has
// two rows: its position and time, and then its velocity and whether it leads on to the next.
import { linksOf, velocitiesOf, type Playing } from '../../../src/geometry/tracks';
import type { EmbeddedFile, Work } from '../../../src/sdk';
import { unpackTracks } from '../../../src/sdk/track-files';

export function* tableOf(file: EmbeddedFile, playing: Playing): Work<{ table: Float32Array }> {
  const tracks = unpackTracks(file);
  const { starts, times, positions } = tracks;
  yield;
  const links = linksOf(tracks, playing);
  yield;
  const velocities = velocitiesOf(tracks, links, playing);
  yield;
  const count = starts.length - 1;
  const table = new Float32Array((count + times.length * 2) * 4);
  for (let track = 0; track < count; track++)
    table.set([count + starts[track]! * 2, starts[track + 1]! - starts[track]!], track * 4);
  for (let at = 0; at < times.length; at++) {
    const row = (count + at * 2) * 4;
    for (let axis = 0; axis < 3; axis++) {
      table[row + axis] = positions[axis]![at]!;
      table[row + 4 + axis] = velocities[axis]![at]!;
    }
    table[row + 3] = times[at]!;
    table[row + 7] = links[at]!;
  }
  return { table };
}
