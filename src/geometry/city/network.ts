import { boundsOfSegments, SegmentTable } from '../cell-table';
import type { Point } from '../polygon';
import * as portable from '../portable-maths';
import { areaOf, crossingAlong, gapBetween, partWay, segmentsOf, type Segment } from '../segments';

/** Where two ways cannot both stay, the lower rank gives way. A shore runs round the land. */
export const RANK = { street: 0, avenue: 1, shore: 2, bridge: 3 } as const;
export type StreetRank = (typeof RANK)[keyof typeof RANK];

/** From one junction to the next. Ways that meet share the very same point. */
export interface Way {
  readonly points: readonly Point[];
  readonly rank: StreetRank;
}

export interface Stretch extends Segment {
  readonly way: Way;
}

export function stretchesOf(ways: Iterable<Way>): Stretch[] {
  return [...ways].flatMap((way) => segmentsOf(way.points).map(({ from, to }) => ({ from, to, way })));
}

export function endsOf({ points }: Way): [Point, Point] {
  return [points[0]!, points.at(-1)!];
}

export function lengthOf({ points }: Way): number {
  return points.reduce((sum, point, at) => sum + gapBetween(points[at - 1] ?? point, point), 0);
}

/** Its points, starting from one of its ends. */
export function leaving({ points }: Way, end: Point): readonly Point[] {
  return points[0] === end ? points : points.toReversed();
}

/** Cuts lines wherever they cross. */
export function cutAtCrossings(lines: readonly Way[], cell: number): Way[] {
  const stretches = lines.map((line) => stretchesOf([line]).map((stretch) => ({ ...stretch, cuts: [] as Point[] })));
  const grid = new SegmentTable<Stretch & { cuts: Point[] }>(cell, [], boundsOfSegments(stretches.flat()));
  for (const stretch of stretches.flat()) {
    for (const other of grid.around(stretch, 0)) {
      const part = crossingAlong(stretch, other);
      if (part === undefined) continue;
      const crossing = partWay(stretch.from, stretch.to, part);
      for (const { cuts } of [stretch, other]) cuts.push(crossing);
    }
    grid.addSegment(stretch);
  }
  return lines.flatMap(({ points, rank }, line) => {
    const pieces = [[points[0]!]];
    for (const { from, to, cuts } of stretches[line]!) {
      for (const cut of cuts.sort((a, b) => gapBetween(from, a) - gapBetween(from, b))) {
        pieces.at(-1)!.push(cut);
        pieces.push([cut]);
      }
      pieces.at(-1)!.push(to);
    }
    return pieces.map((piece) => ({ points: piece, rank }));
  });
}

/** Ways, and the junctions at which they meet. */
export class Network {
  readonly ways = new Set<Way>();
  /** A loop is listed twice at its junction. */
  readonly junctions = new Map<Point, Way[]>();

  add(way: Way): void {
    this.ways.add(way);
    for (const end of endsOf(way)) this.junctions.set(end, [...this.at(end), way]);
  }

  remove(way: Way): void {
    this.ways.delete(way);
    for (const end of endsOf(way)) {
      const rest = this.at(end).filter((other) => other !== way);
      if (rest.length > 0) this.junctions.set(end, rest);
      else this.junctions.delete(end);
    }
  }

  at(junction: Point): readonly Way[] {
    return this.junctions.get(junction) ?? [];
  }

  /** Cuts dead ends back, and makes one way of two that meet with no third. */
  prune(): void {
    const doubtful = [...this.junctions.keys()];
    for (const junction of doubtful) {
      const [only, other] = this.at(junction);
      if (!only || other) continue;
      this.remove(only);
      doubtful.push(...endsOf(only));
    }
    for (const junction of doubtful) {
      const [first, second, third] = this.at(junction);
      if (!first || !second || third || first === second) continue;
      this.remove(first);
      this.remove(second);
      const points = [...leaving(first, junction).toReversed(), ...leaving(second, junction).slice(1)];
      this.add({ points, rank: (lengthOf(first) > lengthOf(second) ? first : second).rank });
    }
  }

  /** The sets of ways that are joined to each other. */
  parts(): Set<Way>[] {
    const parts = [] as Set<Way>[];
    const left = new Set(this.ways);
    for (const first of left) {
      const part = new Set([first]);
      for (const way of part) {
        left.delete(way);
        for (const end of endsOf(way)) for (const other of this.at(end)) part.add(other);
      }
      parts.push(part);
    }
    return parts;
  }

  /** The ways round each enclosed face, anticlockwise, each with its points in that order. */
  faces(): Way[][] {
    const sides = new Map<Point, { way: Way; angle: number; back: Way }[]>();
    for (const way of this.ways) {
      const reversed = { ...way, points: way.points.toReversed() };
      for (const [out, back] of [
        [way, reversed],
        [reversed, way],
      ] as const) {
        const [from, to] = out.points as [Point, Point];
        sides.set(from, [
          ...(sides.get(from) ?? []),
          { way: out, back, angle: portable.atan2(to[1] - from[1], to[0] - from[0]) },
        ]);
      }
    }
    // Arriving along one way, a walk with the face on its left leaves by the next way clockwise.
    const next = new Map<Way, Way>();
    for (const around of sides.values())
      around.sort((a, b) => a.angle - b.angle).forEach(({ back }, at) => next.set(back, around.at(at - 1)!.way));
    const faces: Way[][] = [];
    for (const first of next.keys()) {
      const face: Way[] = [];
      for (let way = first, after = next.get(way); after; way = after, after = next.get(way)) {
        face.push(way);
        next.delete(way);
      }
      if (areaOf(face.flatMap(({ points }) => points)) > 0) faces.push(face);
    }
    return faces;
  }
}
