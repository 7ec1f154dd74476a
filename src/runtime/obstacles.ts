import { fail, quote } from '../document/problems';
import type { Triple } from '../document/types';
import { shapeOf, SHAPES } from '../geometry/solids';
import { distanceBetween, minus, scaled } from '../geometry/vectors';
import type { Solid } from '../ir/scene';
import { listOf, tripleOf } from './values';

/** In m/s. A faster move is a jump, or another obstacle that has taken this one's place in the list. */
const FASTEST = 100;
/** A list that comes later than this many seconds after the last shows no motion. */
const LONGEST_INTERVAL = 1;

/** The lists of obstacles that a game has handed over, as plain data. Their times are simulated. */
export interface ObstacleHistory {
  readonly latest?: { readonly solids: readonly Solid[]; readonly time: number };
  readonly before?: ObstacleHistory['latest'];
}

export function withObstacles(history: ObstacleHistory, given: readonly Solid[], time: number): ObstacleHistory {
  // Those that have not changed stay the very same, which is all that the jobs then have to look at.
  const known = history.latest?.solids ?? [];
  const solids = listOf(given, 'The obstacles').map((solid, at) =>
    isAs(known[at], solid) ? known[at]! : solidOf(solid),
  );
  return withList(history, solids, time);
}

function isAs(known: Solid | undefined, solid: Solid | undefined): boolean {
  if (!known || known.shape !== solid?.shape || known.yaw !== (solid.yaw === undefined ? 0 : solid.yaw)) return false;
  // A round shape takes its radius from x alone.
  const { shape, half } = known;
  const depth = shape === 'box' ? half[2] : solid.half?.[2];
  const height = shape === 'sphere' ? solid.half?.[1] : half[1];
  const hasSize = half[0] === solid.half?.[0] && height === solid.half[1] && depth === solid.half[2];
  const isSized = hasSize && Number.isFinite(depth) && Number.isFinite(height);
  return isSized && isSameTriple(known.centre, solid.centre) && isSameTriple(known.velocity, solid.velocity);
}

function isSameTriple(a: Triple | undefined, b: Triple | undefined): boolean {
  return a === b || (a !== undefined && a[0] === b?.[0] && a[1] === b[1] && a[2] === b[2]);
}

/** The same history if nothing has moved, since most edits are of something else. */
export function withOwnSolids(history: ObstacleHistory, solids: readonly Solid[], time: number): ObstacleHistory {
  const known = history.latest?.solids;
  const isStill =
    known?.length === solids.length && solids.every(({ centre }, at) => isSameTriple(centre, known[at]!.centre));
  return isStill ? history : withList(history, solids, time);
}

function withList(history: ObstacleHistory, solids: readonly Solid[], time: number): ObstacleHistory {
  // Frames may come faster than steps.
  return { latest: { solids, time }, before: history.latest?.time === time ? history.before : history.latest };
}

/** When the latest list goes stale: the game has then missed two turns to move them, so they have stopped. */
export function stillFrom({ latest, before }: ObstacleHistory): number {
  const interval = latest && before ? latest.time - before.time : Infinity;
  return interval <= LONGEST_INTERVAL ? latest!.time + interval * 2.5 : -Infinity;
}

/** The latest solids. One that was given no velocity has that of its move since the list before. */
export function obstaclesAt(history: ObstacleHistory, time: number): readonly Solid[] {
  const { latest, before } = history;
  if (!latest || !before || time >= stillFrom(history)) return latest?.solids ?? [];
  const seconds = latest.time - before.time;
  return latest.solids.map((solid, index) => {
    const old = before.solids[index];
    if (old === solid || isSameTriple(solid.centre, old?.centre)) return solid;
    const isSame = old?.shape === solid.shape && distanceBetween(old.centre, solid.centre) < FASTEST * seconds;
    return solid.velocity || !isSame
      ? solid
      : { ...solid, velocity: scaled(minus(solid.centre, old.centre), 1 / seconds) as Triple };
  });
}

export function movingAt(history: ObstacleHistory, time: number): Solid[] {
  return obstaclesAt(history, time).filter(({ velocity }) => velocity?.some((part) => part !== 0));
}

function solidOf(solid: Solid): Solid {
  if (!Object.keys(SHAPES).includes(solid?.shape))
    fail('bad-value', `An obstacle's shape is one of ${Object.keys(SHAPES).join(', ')}, not ${quote(solid?.shape)}.`);
  const { shape, centre, half, velocity, yaw = 0 } = solid;
  if (!Number.isFinite(yaw)) fail('bad-value', `An obstacle's yaw should be a finite number, not ${quote(yaw)}.`);
  const checked = {
    shape,
    centre: tripleOf(centre, "An obstacle's centre"),
    half: tripleOf(half, "An obstacle's half"),
    yaw,
    ...(velocity !== undefined && { velocity: tripleOf(velocity, "An obstacle's velocity") }),
  };
  // A round shape takes its radius from x alone.
  return { ...checked, half: shapeOf(checked).half };
}

/** As plain JSON, with no more of each solid than its motion needs. */
export function plainHistory({ latest, before }: ObstacleHistory): ObstacleHistory {
  const keys = ['latest', 'before', 'solids', 'time', 'shape', 'centre', 'half', 'yaw', 'velocity'];
  return JSON.parse(JSON.stringify({ latest, before }, keys)) as ObstacleHistory;
}

/** After a load. The saved obstacles move on as they did, unless the game has handed over others, which then stand still. */
export function historyAfterLoad(now: ObstacleHistory, saved: ObstacleHistory, time: number): ObstacleHistory {
  const solids = now.latest?.solids;
  const isLike = ({ shape, half }: Solid, at: number): boolean =>
    shape === solids![at]!.shape && distanceBetween(half, solids![at]!.half) === 0;
  const areSaved = !solids || (saved.latest?.solids.length === solids.length && saved.latest.solids.every(isLike));
  return areSaved ? plainHistory(saved) : { latest: { solids, time } };
}
