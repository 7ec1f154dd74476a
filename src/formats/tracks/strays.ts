// Rows that hold numbers, but no place where the animal was.
import { formatCount } from '../../document/limits';
import type { Role } from './header';
import { middleOf } from './middle';
import type { TrackRows } from './rows';

/** A leap is so many times as long as a usual move, and covers this share of the recording's width. */
const LEAP = { times: 6, share: 0.05 };
/** A place is a tracker's mark for "lost" if more than this share of the moves to and from it are leaps. */
const MARK_SHARE = 0.7;
/** A false sighting lasts at most so many rows, and lies this share of the recording's width away. */
const SIGHTING = { rows: 3, share: 0.1 };

/** The rows of each track in order of time, and their places on the ground. */
interface Paths {
  readonly lists: readonly (readonly number[])[];
  readonly times: readonly number[];
  readonly x: readonly number[];
  readonly y: readonly number[];
}

/** Leaves out marks for "lost", such as 0, 0 or -1, -1, and false sightings. Either would be measured as great speed. */
export function withoutStrays(
  rows: TrackRows,
  clock: Role,
  plane: readonly Role[],
): { rows: TrackRows; remarks: string[] } {
  const times = rows.values[clock]!;
  const [x, y] = plane.map((role) => rows.values[role]!) as [number[], number[]];
  const lists = rows.tracks.map((): number[] => []);
  rows.trackOf.forEach((track, at) => lists[track]!.push(at));
  for (const list of lists) list.sort((a, b) => times[a]! - times[b]!);
  const paths = { lists, times, x, y };
  const speed = usualSpeed(paths);
  const marks = marksIn(paths, speed);
  const isSeen = (at: number): boolean => x[at] !== y[at] || !marks.has(x[at]!);
  const seen = lists.map((list) => list.filter(isSeen));
  const lost = times.length - seen.reduce((sum, list) => sum + list.length, 0);
  const sightings = falseSightingsIn({ ...paths, lists: seen }, speed);
  if (lost + sightings.size === 0) return { rows, remarks: [] };

  const remarks: string[] = [];
  const places = [...marks].slice(0, 3).map((mark) => `(${mark}, ${mark})`);
  if (lost > 0) remarks.push(`Rows at ${places.join(' or ')} are taken for lost, and left out: ${formatCount(lost)}.`);
  if (sightings.size > 0)
    remarks.push(`Rows that leap far from their track and straight back are left out: ${formatCount(sightings.size)}.`);
  const kept = (column: readonly number[]): number[] => column.filter((_, at) => isSeen(at) && !sightings.has(at));
  const values = Object.fromEntries(Object.entries(rows.values).map(([role, column]) => [role, kept(column)]));
  return { rows: { ...rows, trackOf: kept(rows.trackOf), lineOf: kept(rows.lineOf), values }, remarks };
}

function distanceOf({ x, y }: Paths, from: number, to: number): number {
  return Math.sqrt((x[to]! - x[from]!) ** 2 + (y[to]! - y[from]!) ** 2);
}

function eachMove({ lists, times }: Paths, visit: (from: number, to: number, time: number) => void): void {
  for (const list of lists) {
    for (let index = 1; index < list.length; index++) {
      const time = times[list[index]!]! - times[list[index - 1]!]!;
      if (time > 0) visit(list[index - 1]!, list[index]!, time);
    }
  }
}

/** Of those that move, away from any place that could be a mark. With none it is NaN, and nothing is a leap. */
function usualSpeed(paths: Paths): number {
  const { x, y } = paths;
  const speeds: number[] = [];
  eachMove(paths, (from, to, time) => {
    const distance = distanceOf(paths, from, to);
    if (distance > 0 && x[from] !== y[from] && x[to] !== y[to]) speeds.push(distance / time);
  });
  return middleOf(speeds);
}

/** A mark has one number for both x and y. One who truly passes there, or is born there, walks on from it. */
function marksIn(paths: Paths, speed: number): Set<number> {
  const { lists, x, y } = paths;
  const unmarked = lists.map((list) => list.filter((at) => x[at] !== y[at]));
  const far = LEAP.share * Math.max(widthOf(unmarked, x), widthOf(unmarked, y));
  const tallies = new Map<number, { moves: number; leaps: number }>();
  eachMove(paths, (from, to, time) => {
    if (x[from] !== y[from] && x[to] !== y[to]) return;
    const distance = distanceOf(paths, from, to);
    for (const at of [from, to].filter((end) => distance > 0 && x[end] === y[end])) {
      const { moves = 0, leaps = 0 } = tallies.get(x[at]!) ?? {};
      tallies.set(x[at]!, {
        moves: moves + 1,
        leaps: leaps + Number(distance > Math.max(far, LEAP.times * speed * time)),
      });
    }
  });
  const isMark = (value: number, moves: number, leaps: number): boolean =>
    leaps > MARK_SHARE * moves && (leaps > 2 || /^(0|-1|-?9{3,})$/.test(String(value)));
  return new Set([...tallies].flatMap(([value, { moves, leaps }]) => (isMark(value, moves, leaps) ? value : [])));
}

function falseSightingsIn(paths: Paths, speed: number): Set<number> {
  const { lists, times, x, y } = paths;
  const far = SIGHTING.share * Math.max(widthOf(lists, x), widthOf(lists, y));
  const sightings = new Set<number>();
  for (const list of lists) {
    for (let index = 1; index < list.length - 1; index++) {
      const before = list[index - 1]!;
      if (distanceOf(paths, before, list[index]!) <= far) continue;
      const next = list.slice(index, index + SIGHTING.rows + 1);
      const count = next.findIndex((after, rows) => {
        const along = Math.max(distanceOf(paths, before, after), speed * (times[after]! - times[before]!));
        const isAway = (at: number): boolean => distanceOf(paths, before, at) > Math.max(far, LEAP.times * along);
        return rows > 0 && times[after]! > times[next[0]!]! && next.slice(0, rows).every(isAway);
      });
      // Two rows at one time are a clash of ids, which is reported as such.
      if (count < 0 || times[next[0]!] === times[before]) continue;
      for (const at of next.slice(0, count)) sightings.add(at);
      index += count;
    }
  }
  return sightings;
}

function widthOf(lists: Paths['lists'], column: readonly number[]): number {
  let low = Infinity;
  let high = -Infinity;
  for (const at of lists.flat()) {
    low = Math.min(low, column[at]!);
    high = Math.max(high, column[at]!);
  }
  return high - low;
}
