// Brings waters that touch to one level, so that none steps up and none stands against another.

import { boundsOf, contains, widened, type Bounds, type Point } from './polygon';
import {
  areaOf,
  crossingAlong,
  direction,
  gapBetween,
  gapsAlong,
  gapTo,
  nearestOn,
  segmentsOf,
  stepped,
} from './segments';
import { subdivide } from './spline';

/** Level water inside an outline. */
export interface Basin {
  readonly outline: readonly Point[];
  readonly level: number;
}

/** Running water, with a level for each point of its line. */
export interface Stream {
  readonly points: readonly Point[];
  readonly halfWidth: number;
  /** Where it would lie by itself. They never rise from its source to its mouth. */
  readonly levels: readonly number[];
  /** The top of the land or the water at each point, which is the highest that a lake can hold it back to. */
  readonly brims: readonly number[];
  /** Whether it runs from its last point to its first. */
  readonly isReversed: boolean;
}

export type Water = Basin | Stream;

/** How much faster than its land a river falls where it leaves or nears other water, for each metre. */
const RAPIDS = 0.08;
/** Two points of one river are different reaches of it where the way between them is this many times their gap. */
const DOUBLING_BACK = 2;
/** In metres: outlines this near share a shore, and levels this near are one. */
const TOUCHING = 0.01;
/** In margins: the widest dam between two lakes, and the width of the smallest lake that has room for one. */
const WIDEST_DAM = 3;
const ROOMY = 8;

/** A place that has one level: a lake, or a point of a river. Places that touch share a pool. */
interface Place {
  pool: Place | undefined;
  level: number;
  brim: number;
  /** The level of the highest lake that holds it back. */
  held: number;
  isJoined: boolean;
}

/**
 * The levels of each water: one for a basin, and one for each point of a stream. Waters within `margin` of each other
 * meet at the lower level, but for lakes that `dammedOutline` can keep apart. `limits` has the most that each level may
 * be. The order of the waters does not matter.
 */
export function joinedLevels(
  waters: readonly Water[],
  limits: readonly (readonly number[])[],
  margin: number,
): number[][] {
  const places = waters.map((water, index) => placesOf(water, limits[index]!));
  const bounds = waters.map((water) => widened(boundsOfWater(water), margin));
  waters.forEach((water, index) =>
    waters.forEach((other, otherIndex) => {
      if (!overlap(bounds[index]!, bounds[otherIndex]!)) return;
      for (const [at, otherAt] of contacts(water, other, bounds[otherIndex]!, margin)) {
        const place = places[index]![at]!;
        // The lake's bank carries a river that far, whatever the land does.
        if ('points' in water && 'outline' in other) place.level = place.brim = limits[index]![at]!;
        join(place, places[otherIndex]![otherAt]!);
      }
    }),
  );
  for (const place of places.flat()) {
    const pool = poolOf(place);
    pool.level = Math.min(pool.level, place.level);
    pool.brim = Math.min(pool.brim, place.brim);
  }

  const courses = waters.flatMap((water, index) => ('points' in water ? [downstream(water, places[index]!)] : []));
  const steps = courses.flatMap((course) =>
    course.slice(1).map((to, at) => [poolOf(course[at]!), poolOf(to)] as const),
  );
  spread(steps, 'level', Math.min);
  spread(steps, 'brim', Math.min);
  waters.forEach((water, index) => {
    const pool = poolOf(places[index]![0]!);
    if ('outline' in water) pool.held = pool.brim;
  });
  spread(steps.map(([from, to]) => [to, from] as const).toReversed(), 'held', Math.max);

  return waters.map((water, index) => {
    const levels = places[index]!.map(poolOf).map(({ level, held, brim }) => Math.max(level, Math.min(held, brim)));
    return 'points' in water ? eased(water, places[index]!, levels) : levels;
  });
}

function placesOf(water: Water, limits: readonly number[]): Place[] {
  const levels = 'points' in water ? water.levels : [water.level];
  const brims = 'points' in water ? water.brims : levels;
  return limits.map((limit, at) => ({
    pool: undefined,
    level: Math.min(levels[at]!, limit),
    brim: Math.min(brims[at]!, limit),
    held: -Infinity,
    isJoined: false,
  }));
}

function poolOf(place: Place): Place {
  let pool = place;
  while (pool.pool) pool = pool.pool;
  if (pool !== place) place.pool = pool;
  return pool;
}

function join(place: Place, other: Place): void {
  place.isJoined = true;
  other.isJoined = true;
  if (poolOf(place) !== poolOf(other)) poolOf(place).pool = poolOf(other);
}

/** Carries the least or the greatest of a value along the steps, until nothing changes. */
function spread(
  steps: readonly (readonly [Place, Place])[],
  value: 'level' | 'brim' | 'held',
  choose: (a: number, b: number) => number,
): void {
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const [from, to] of steps) {
      const chosen = choose(from[value], to[value]);
      hasChanged ||= !Object.is(chosen, to[value]);
      to[value] = chosen;
    }
  }
}

/** A stream's values from its source to its mouth. Doing it twice gives them back. */
function downstream<Item>({ isReversed }: Stream, items: readonly Item[]): Item[] {
  return isReversed ? items.toReversed() : [...items];
}

/** Turns the steps above and below each meeting into rapids. */
function eased(stream: Stream, ownPlaces: readonly Place[], joined: readonly number[]): number[] {
  const places = downstream(stream, ownPlaces);
  const levels = downstream(stream, joined);
  const alone = downstream(stream, stream.levels);
  const gaps = gapsAlong(downstream(stream, stream.points));
  const brims = places.map((place) => poolOf(place).brim);
  let lift = -Infinity;
  places.forEach(({ isJoined }, at) => {
    lift = isJoined ? levels[at]! - brims[at]! : lift - gaps[at]! * RAPIDS;
    // Below another river there may be no brim yet, as when both come out of a lake.
    if (!isJoined && at > 0) levels[at] = Math.max(levels[at]!, Math.min(brims[at]! + lift, levels[at - 1]!));
  });
  let isNearing = false;
  for (let at = places.length - 2; at >= 0; at--) {
    const highest = levels[at + 1]! + alone[at]! - alone[at + 1]! + gaps[at + 1]! * RAPIDS * 3;
    isNearing = (isNearing || places[at + 1]!.isJoined) && !places[at]!.isJoined && levels[at]! > highest;
    if (isNearing) levels[at] = highest;
  }
  return downstream(stream, levels);
}

/** Pairs of a place of one water and the place of the other that it touches. */
function contacts(water: Water, other: Water, otherBounds: Bounds, margin: number): [number, number][] {
  if ('outline' in water) return water !== other && 'outline' in other && meet(water, other, margin) ? [[0, 0]] : [];
  const gaps = gapsAlong(water.points);
  let total = 0;
  const along = gaps.map((gap) => (total += gap));
  const near = widened(otherBounds, water.halfWidth + margin);
  const gapToShore = 'outline' in other ? gapToBasin(other) : undefined;
  return water.points.flatMap((point, at): [number, number][] => {
    if (!overlap({ low: point, high: point }, near)) return [];
    // The level between two points is a mix of theirs, so both have to be in the pool.
    const reach = water.halfWidth + margin + Math.max(gaps[at]!, gaps[at + 1] ?? 0) / 2;
    if ('outline' in other) return gapToShore!(point) < reach ? [[at, 0]] : [];
    let least = reach + other.halfWidth;
    let nearest = -1;
    const detour = least * DOUBLING_BACK;
    other.points.forEach((otherPoint, otherAt) => {
      if (water === other && Math.abs(along[otherAt]! - along[at]!) < detour) return;
      const gap = gapBetween(point, otherPoint);
      if (gap >= least) return;
      least = gap;
      nearest = otherAt;
    });
    return nearest < 0 ? [] : [[at, nearest]];
  });
}

function meet(basin: Basin, other: Basin, margin: number): boolean {
  const gapToOther = gapToBasin(other);
  const upper = basin.level > other.level ? basin : other;
  const reach = Math.abs(areaOf(upper.outline)) > (margin * ROOMY) ** 2 ? 0 : margin;
  if (basin.outline.some((point) => gapToOther(point) < reach + TOUCHING)) return true;
  const edges = segmentsOf(other.outline, true);
  return segmentsOf(basin.outline, true).some((edge) => edges.some((each) => crossingAlong(edge, each) !== undefined));
}

/** A lake's outline, drawn back from any lower lakes that leave no room for a dam. Otherwise it is the very same list. */
export function dammedOutline(basin: Basin, others: readonly Basin[], margin: number): readonly Point[] {
  const near = widened(boundsOfWater(basin), margin * WIDEST_DAM);
  const lower = others.filter((other) => other.level < basin.level - TOUCHING && overlap(near, boundsOfWater(other)));
  return lower.reduce((outline, other) => {
    const dam = Math.min(margin + basin.level - other.level, margin * WIDEST_DAM);
    const edges = segmentsOf(other.outline, true);
    const points = subdivide([...outline, outline[0]!], margin).slice(1);
    const moved = points.map((point) => {
      const edge = edges.reduce((best, each) => (gapTo(each, point) < gapTo(best, point) ? each : best));
      const shore = nearestOn(edge, point);
      return gapBetween(shore, point) < dam ? stepped(shore, direction(shore, point), dam) : point;
    });
    return moved.some((point, at) => point !== points[at]) ? moved : outline;
  }, basin.outline);
}

/** Measures from any point to the shore: negative inside. */
export function gapToBasin({ outline }: Basin): (point: Point) => number {
  const edges = segmentsOf(outline, true);
  return (point) => {
    const gap = edges.reduce((least, edge) => Math.min(least, gapTo(edge, point)), Infinity);
    return contains(outline, point[0], point[1]) ? -gap : gap;
  };
}

export function boundsOfWater(water: Water): Bounds {
  return 'outline' in water ? boundsOf(water.outline) : widened(boundsOf(water.points), water.halfWidth);
}

export function overlap(a: Bounds, b: Bounds): boolean {
  return a.low[0] <= b.high[0] && b.low[0] <= a.high[0] && a.low[1] <= b.high[1] && b.low[1] <= a.high[1];
}
