// What a recording comes to as a whole.
import { formatCount } from '../../document/limits';
import { hasHeights } from '../../document/packed-tracks';
import type { Triple } from '../../document/types';
import { brief, type Recording } from '../../formats/tracks/read';
import { boxRound, eachMove, median, periodOf, speedAfter } from '../../geometry/tracks';
import type { Box } from '../../geometry/world-fit';

export interface Extent {
  readonly box: Box;
  readonly isFlat: boolean;
  /** The size of the world that it wraps round, along each axis on which it does, or else 0. */
  readonly period: Triple;
  readonly seconds: number;
  /** The median, in metres a second. */
  readonly speed: number;
}

export function extentOf({ species }: Pick<Recording, 'species'>): Extent {
  const all = species.map(({ tracks }) => tracks);
  const corners = all.map(({ positions }) => boxRound(positions)).flatMap(({ low, high }) => [low, high]);
  const periods = all.map(periodOf);
  const along = (axis: number): number => Math.max(...periods.map((each) => each[axis]!));
  const period: Triple = [along(0), along(1), along(2)];
  const speeds: number[] = [];
  for (const tracks of all) eachMove(tracks, (at) => speeds.push(speedAfter(tracks, at, period)));
  return {
    box: boxRound([0, 1, 2].map((axis) => corners.map((corner) => corner[axis]!))),
    isFlat: !all.some(hasHeights),
    period,
    seconds: Math.max(...all.map(({ times }) => times.reduce((most, time) => Math.max(most, time)))),
    speed: median(speeds),
  };
}

export function describeRecording({ species, reading }: Recording, { box, isFlat, seconds, speed }: Extent): string {
  const count = species.reduce((sum, { tracks }) => sum + tracks.starts.length - 1, 0);
  const samples = species.reduce((sum, { tracks }) => sum + tracks.times.length, 0);
  const [width, height, depth] = box.high.map((high, axis) => brief(high - box.low[axis]!));
  const kinds = species.length > 1 ? ` of ${species.length} species` : '';
  const rate = reading.fps ? ` at ${reading.fps} frames a second` : '';
  return [
    `It has ${formatCount(count)} ${count === 1 ? 'track' : 'tracks'}${kinds}, and ${formatCount(samples)} samples over ${brief(seconds)} s${rate}.`,
    `They cover ${width} × ${depth} m${isFlat ? '' : ` and ${height} m of height`}, at about ${brief(speed)} m/s.`,
  ].join(' ');
}
