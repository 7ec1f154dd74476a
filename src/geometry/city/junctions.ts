import { SegmentTable } from '../cell-table';
import type { Point } from '../polygon';
import { crossingAlong, direction, gapBetween, gapTo, nearestOn, partWay, segmentsOf } from '../segments';
import { subdivide } from '../spline';
import { endsOf, leaving, lengthOf, RANK, stretchesOf, type Network, type Stretch, type Way } from './network';

/** Two ways that part more narrowly than twice the angle with this tangent, about 33°, are too alike. */
const NARROWEST_FORK = 0.3;
/** In snaps: how near two ways may come without meeting. */
const CLEARANCE = 0.8;
/** The cosine of the widest angle at which one way runs beside another. */
const BESIDE = 0.85;

/** Leaves no dead end, no two junctions within `snap` along a way, and no ways that cross or graze without meeting. */
export function* tidyJunctions(network: Network, snap: number): Generator<void, void> {
  for (let before = Infinity; network.ways.size < before;) {
    network.prune();
    before = network.ways.size;
    for (const way of network.ways) if (isTooShort(way, snap)) collapse(network, way, snap);
    network.prune();
    const grid = new SegmentTable(snap * 2, stretchesOf(network.ways));
    for (const way of [...network.ways].sort((a, b) => a.rank - b.rank || lengthOf(a) - lengthOf(b))) {
      if (clashes(way, grid, network, snap * CLEARANCE)) network.remove(way);
      yield;
    }
  }
}

/** Removes the ways that run beside a shore with no room for a row of houses between. */
export function clearVerges(network: Network, room: number): void {
  const shores = new SegmentTable(room * 2, stretchesOf([...network.ways].filter(({ rank }) => rank === RANK.shore)));
  const isBeside = (point: Point, [x, y]: Point): boolean =>
    shores.some({ from: point, to: point }, room, (shore) => {
      const [alongX, alongY] = direction(shore.from, shore.to);
      return gapTo(shore, point) < room && Math.abs(x * alongX + y * alongY) > BESIDE;
    });
  for (const way of network.ways) {
    if (way.rank === RANK.shore) continue;
    const points = subdivide(way.points, room / 3);
    const beside = segmentsOf(points).filter(({ from, to }) => isBeside(partWay(from, to, 0.5), direction(from, to)));
    if (beside.length > (points.length - 1) * 0.6) network.remove(way);
  }
}

function isTooShort(way: Way, snap: number): boolean {
  const [start, end] = endsOf(way);
  return lengthOf(way) < snap * (start === end ? 3.5 : 1);
}

/** Draws the two junctions of a short way into one, at the place of the more important. Shores keep their course. */
function collapse(network: Network, short: Way, snap: number): void {
  network.remove(short);
  const importance = (end: Point): number => Math.max(-1, ...network.at(end).map(({ rank }) => rank));
  const [kept, gone] = endsOf(short).sort((a, b) => importance(b) - importance(a)) as [Point, Point];
  if (kept === gone || (importance(gone) === RANK.shore && short.rank !== RANK.shore)) return;
  for (let way = network.at(gone)[0]; way; way = network.at(gone)[0]) {
    const [, ...rest] = leaving(way, gone);
    const firstFar = rest.findIndex((point, at) => at === rest.length - 1 || gapBetween(point, gone) > snap * 1.5);
    const points = way.rank === RANK.shore ? [...leaving(short, kept), ...rest] : [kept, ...rest.slice(firstFar)];
    network.remove(way);
    network.add({ points, rank: way.rank });
  }
}

/** Whether a way crosses another, or comes near it other than by meeting it at a good angle. */
function clashes(way: Way, grid: SegmentTable<Stretch>, { ways }: Network, clearance: number): boolean {
  const ends = endsOf(way);
  const grazes = (point: Point, other: Stretch): boolean => {
    const nearest = nearestOn(other, point);
    const gap = gapBetween(point, nearest);
    if (gap >= clearance) return false;
    const shared = endsOf(other.way).filter((end) => ends.includes(end));
    return shared.every((end) => gap + 1e-6 < (gapBetween(point, end) + gapBetween(nearest, end)) * NARROWEST_FORK);
  };
  return stretchesOf([way]).some((stretch) => {
    const near = [...grid.around(stretch, clearance)].filter((other) => ways.has(other.way));
    if (near.some((other) => crossingAlong(stretch, other) !== undefined)) return true;
    if (way.rank === RANK.shore) return false;
    const points = subdivide([stretch.from, stretch.to], clearance / 2);
    return near.some((other) => other.way !== way && points.some((point) => grazes(point, other)));
  });
}
