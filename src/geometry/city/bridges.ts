import { SegmentTable } from '../cell-table';
import type { Point } from '../polygon';
import * as portable from '../portable-maths';
import { crossingAlong, direction, gapBetween, gapTo, partWay, stepped, type Segment } from '../segments';
import { subdivide } from '../spline';
import { endsOf, leaving, RANK, stretchesOf, type Network, type Stretch, type Way } from './network';

interface BridgeOptions {
  readonly longest: number;
  /** The usual gap between bridges. */
  readonly spacing: number;
  /** A bridge that lands this near a junction goes to it. */
  readonly snap: number;
  readonly isWet: (point: Point) => boolean;
}

interface Span extends Segment {
  readonly banks: readonly [number, number];
  readonly cost: number;
}

/** The cosine of the narrowest angle at which a bridge may meet a way. */
const NARROWEST = portable.cos(Math.PI / 3.6);
/** What a span's length is multiplied by for each end, so that bridges carry on from avenues where they can. */
const COSTS = { avenue: 0.55, street: 0.7, none: 1 };

/** Joins the parts of a network that water lies between. A lake that can be walked round gets no bridge. */
export function addBridges(network: Network, options: BridgeOptions): void {
  const parts = network.parts();
  if (parts.length < 2) return;
  const leaders = parts.map((_, part) => part);
  const leaderOf = (part: number): number => (leaders[part] === part ? part : leaderOf(leaders[part]!));
  const built: Span[] = [];
  for (const span of spansBetween(network, parts, options).sort((a, b) => a.cost - b.cost)) {
    const [near, far] = span.banks.map(leaderOf) as [number, number];
    const room = Math.max(near === far ? options.spacing : 0, options.snap * 1.5);
    const isCrowding = (other: Span): boolean =>
      crossingAlong(span, other) !== undefined ||
      Math.min(gapTo(other, span.from), gapTo(other, span.to), gapTo(span, other.from), gapTo(span, other.to)) < room;
    if (built.some(isCrowding)) continue;
    built.push(span);
    leaders[near] = far;
  }
  for (const { from, to } of built) {
    for (const end of [from, to]) if (!network.junctions.has(end)) openJunction(network, end);
    network.add({ points: [from, to], rank: RANK.bridge });
  }
}

/** Looks straight out from many places on each shore for another part of the network. */
function spansBetween(network: Network, parts: readonly Set<Way>[], { longest, snap, isWet }: BridgeOptions): Span[] {
  const partOf = new Map(parts.flatMap((part, index) => [...part].map((way) => [way, index] as const)));
  const stretches = stretchesOf(network.ways);
  const grid = new SegmentTable(snap * 3, stretches);
  const snapped = (point: Point, { way }: Stretch): Point =>
    endsOf(way).find((end) => gapBetween(end, point) < snap) ?? point;
  const meetsWell = (end: Point, stretch: Stretch, heading: Point): boolean => {
    const ways = network.at(end);
    const onward = ways.length > 0 ? ways.map((way) => leaving(way, end)[1]!) : [stretch.from, stretch.to];
    return onward.map((point) => direction(end, point)).every(([x, y]) => x * heading[0] + y * heading[1] < NARROWEST);
  };
  const costAt = (end: Point): number => {
    const ranks = network.at(end).map(({ rank }) => rank);
    return ranks.includes(RANK.avenue) ? COSTS.avenue : ranks.includes(RANK.street) ? COSTS.street : COSTS.none;
  };
  const spanFrom = (from: Point, bank: Stretch, heading: Point): Span[] => {
    const ray = { from: stepped(from, heading, snap / 4), to: stepped(from, heading, longest) };
    const [hit] = [...grid.around(ray, 0)]
      .flatMap((stretch) => [crossingAlong(ray, stretch) ?? []].flat().map((part) => ({ stretch, part })))
      .sort((a, b) => a.part - b.part);
    if (!hit || partOf.get(hit.stretch.way) === partOf.get(bank.way)) return [];
    const to = snapped(partWay(ray.from, ray.to, hit.part), hit.stretch);
    const length = gapBetween(from, to);
    const middle = { from: partWay(from, to, 0.01), to: partWay(from, to, 0.99) };
    const isSound =
      length <= longest &&
      meetsWell(from, bank, direction(from, to)) &&
      meetsWell(to, hit.stretch, direction(to, from)) &&
      subdivide([from, to], snap / 8).some(isWet) &&
      !grid.some(middle, 0, (other) => crossingAlong(middle, other) !== undefined);
    const banks = [partOf.get(bank.way)!, partOf.get(hit.stretch.way)!] as const;
    return isSound ? [{ from, to, banks, cost: length * costAt(from) * costAt(to) }] : [];
  };
  return stretches
    .filter(({ way }) => way.rank === RANK.shore)
    .flatMap((bank) => {
      const [x, y] = direction(bank.from, bank.to);
      const places = Math.ceil(gapBetween(bank.from, bank.to) / snap);
      const starts = Array.from({ length: places }, (_, at) =>
        snapped(partWay(bank.from, bank.to, (at + 0.5) / places), bank),
      );
      return [...new Set(starts)].flatMap((from) => [
        ...spanFrom(from, bank, [-y, x]),
        ...spanFrom(from, bank, [y, -x]),
      ]);
    });
}

/** Cuts the way that a point lies on in two. */
function openJunction(network: Network, point: Point): void {
  const { way, from } = stretchesOf(network.ways).reduce((best, other) =>
    gapTo(other, point) < gapTo(best, point) ? other : best,
  );
  const cut = way.points.indexOf(from) + 1;
  network.remove(way);
  network.add({ points: [...way.points.slice(0, cut), point], rank: way.rank });
  network.add({ points: [point, ...way.points.slice(cut)], rank: way.rank });
}
