// What the samples of measured tracks imply: where a track breaks off, and how fast it goes.
import type { Point3 } from './vectors';
import type { Box } from './world-fit';
import { shortWay } from './wrap';

/** In order of track and then of time. `starts` has each track's first sample, and then the number of samples. */
export interface Samples {
  readonly starts: Uint32Array;
  readonly times: Float32Array;
  readonly positions: readonly Float32Array[];
  readonly velocities?: readonly Float32Array[] | undefined;
}

export interface Playing {
  /** The world's size along the axes that wrap, and 0 along the others. */
  readonly period: Point3;
  /** In seconds: the longest gap that is crossed, and the time over which a velocity is taken. */
  readonly gap: number;
  readonly smoothing: number;
}

const AXES = [0, 1, 2] as const;
/** A jump is so many times as fast as the moves on both sides of it, and covers this share of the recording's width. */
const JUMP = { times: 6, share: 0.1 };
const MOST_SORTED = 20_000;

/** Of an even sample of the values, and NaN of none. */
export function median(values: ArrayLike<number>): number {
  const stride = Math.max(1, values.length / MOST_SORTED);
  const length = Math.floor(values.length / stride);
  return Float64Array.from({ length }, (_, index) => values[Math.floor(index * stride)]!).sort()[length >> 1] ?? NaN;
}

export function boxRound(positions: readonly ArrayLike<number>[]): Box {
  const low: [number, number, number] = [Infinity, Infinity, Infinity];
  const high: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const axis of AXES) {
    const column = positions[axis]!;
    for (let at = 0; at < column.length; at++) {
      low[axis] = Math.min(low[axis], column[at]!);
      high[axis] = Math.max(high[axis], column[at]!);
    }
  }
  return { low, high };
}

/** Calls `visit` for each sample that has another after it in its track. */
export function eachMove({ starts }: Samples, visit: (at: number, first: number, last: number) => void): void {
  for (let track = 0; track < starts.length - 1; track++) {
    const first = starts[track]!;
    const last = starts[track + 1]! - 1;
    for (let at = first; at < last; at++) visit(at, first, last);
  }
}

/** The usual time between two samples. */
export function intervalOf(samples: Samples): number {
  const intervals: number[] = [];
  eachMove(samples, (at) => intervals.push(samples.times[at + 1]! - samples.times[at]!));
  return median(intervals);
}

function moveAlong({ positions }: Samples, at: number, axis: 0 | 1 | 2, period: Point3): number {
  return shortWay(positions[axis]![at + 1]! - positions[axis]![at]!, period[axis]);
}

/** From a sample to the next. */
export function speedAfter(samples: Samples, at: number, period: Point3): number {
  let squares = 0;
  for (const axis of AXES) squares += moveAlong(samples, at, axis, period) ** 2;
  return Math.sqrt(squares) / (samples.times[at + 1]! - samples.times[at]!);
}

/** 1 for each sample that leads on to the next, and 0 at a track's end, before a long gap and before a jump. */
export function linksOf(samples: Samples, { period, gap }: Omit<Playing, 'smoothing'>): Uint8Array {
  const { times } = samples;
  const longest = Math.max(gap * 1.001, intervalOf(samples) * 1.5);
  const { low, high } = boxRound(samples.positions);
  const far = JUMP.share * Math.max(...AXES.map((axis) => high[axis] - low[axis]));
  const links = new Uint8Array(times.length);
  eachMove(samples, (at, first, last) => {
    const seconds = times[at + 1]! - times[at]!;
    const speed = speedAfter(samples, at, period);
    const isSudden = (other: number): boolean =>
      other < first || other >= last || speed > JUMP.times * speedAfter(samples, other, period);
    const isJump = speed * seconds > far && last - first > 1 && isSudden(at - 1) && isSudden(at + 1);
    links[at] = +(seconds <= longest && !isJump);
  });
  return links;
}

/**
 * Three columns. A velocity that was not measured is the move over the `smoothing` time round its sample, and at least
 * from the sample before to the one after. With no smoothing it is the last move alone, as a simulated agent's is.
 */
export function velocitiesOf(samples: Samples, links: Uint8Array, { period, smoothing }: Playing): Float32Array[] {
  const { times, velocities: measured } = samples;
  const reach = smoothing * 0.5005;
  const isMeasured = (at: number): boolean => measured?.every((column) => Number.isFinite(column[at])) ?? false;
  const known = new Uint8Array(times.length).map((_, at) => +isMeasured(at));
  const travelled = new Float64Array(times.length);
  return AXES.map((axis) => {
    for (let at = 1; at < times.length; at++)
      travelled[at] = links[at - 1] ? travelled[at - 1]! + moveAlong(samples, at - 1, axis, period) : 0;
    const column = new Float32Array(times.length);
    let from = 0;
    let to = 0;
    for (let at = 0; at < times.length; at++) {
      if (!links[at - 1]) from = at;
      while (from < at - 1 && times[at]! - times[from]! > reach) from++;
      to = Math.max(to, at);
      const looksAhead = smoothing > 0 || from === at;
      while (looksAhead && links[to] && (to === at || times[to + 1]! - times[at]! <= reach)) to++;
      if (known[at]) column[at] = measured![axis]![at]!;
      else if (to > from) column[at] = (travelled[to]! - travelled[from]!) / (times[to]! - times[from]!);
    }
    return column;
  });
}

/** The size of the wrapping world that the tracks were made in, along each axis on which they cross an edge, or else 0. */
export function periodOf(samples: Samples): Point3 {
  const { times, positions } = samples;
  const { low, high } = boxRound(positions);
  const longest = intervalOf(samples) * 1.5;
  const along = (axis: 0 | 1 | 2): number => {
    const width = high[axis] - low[axis];
    const moveAt = (at: number, each: number = axis): number => positions[each]![at + 1]! - positions[each]![at]!;
    const periods: number[] = [];
    let others = 0;
    eachMove(samples, (at, first) => {
      if (at === first || Math.abs(moveAt(at)) < width * 0.7 || Math.abs(moveAt(at - 1)) > width * 0.2) return;
      // One who wraps goes on as before, where one who is born again has been away, or starts elsewhere.
      const goesOn = (each: number): boolean =>
        each === axis || Math.abs(moveAt(at, each) - moveAt(at - 1, each)) <= width * 0.03;
      if (times[at + 1]! - times[at]! <= longest && AXES.every(goesOn))
        periods.push(Math.abs(moveAt(at) - moveAt(at - 1)));
      else others++;
    });
    if (width === 0 || periods.length <= others) return 0;
    const period = median(periods);
    const round = Number(period.toPrecision(2));
    return Math.abs(round - period) < period * 0.005 ? round : Number(period.toPrecision(4));
  };
  return [along(0), along(1), along(2)];
}
