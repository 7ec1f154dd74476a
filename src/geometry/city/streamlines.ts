import { SegmentTable } from '../cell-table';
import type { Bounds, Point } from '../polygon';
import * as portable from '../portable-maths';
import { direction, gapBetween, partWay, segmentsOf, stepped, simplifiedLine, type Segment } from '../segments';
import type { TensorField } from './tensor-field';

export interface Streamline {
  /** A closed one ends with its very first point. */
  readonly points: readonly Point[];
  readonly isAvenue: boolean;
}

interface TraceOptions {
  readonly field: TensorField;
  readonly bounds: Bounds;
  /** The gap between lines that follow the major direction, and between those that follow the minor one. */
  readonly gaps: readonly [number, number];
  /** At 3, every third line is an avenue. */
  readonly avenueEvery: number;
  /** The centres of radial fields. Each gets a round square, from which avenues fan out. */
  readonly hubs: readonly Point[];
}

/** In gaps: how near to its own kind a line may start, and how near it may come. */
const SEED_ROOM = 0.85;
const LINE_ROOM = 0.5;
/** In the narrower gap. The step is no simple fraction, so that lines do not cross at their very points. */
const STEP = 0.243;
const HUB_RADIUS = 0.8;
const SLACK = 0.006;
const SHARPEST_TURN = 0.6;
const SPOKES = 6;

/** Evenly spaced lines along both directions of a tensor field (Jobard and Lefer 1997): avenues first, then the rest. */
export function* traceStreets(options: TraceOptions): Generator<void, Streamline[]> {
  const { bounds, gaps, avenueEvery, hubs, field } = options;
  const narrow = Math.min(...gaps);
  const lines: Streamline[] = [];
  // The first seed keeps to a lattice, so that streets stay where they are while the outline is dragged.
  const middle = partWay(bounds.low, bounds.high, 0.5);
  const origin = ([0, 1] as const).reduce<Point>(
    (sum, family) => {
      const [x, y] = headingOf(field(middle), 1 - family);
      return stepped(sum, [x, y], Math.round((middle[0] * x + middle[1] * y) / gaps[family]) * gaps[family]);
    },
    [0, 0],
  );

  for (const family of [0, 1] as const) {
    const gap = gaps[family];
    const traced = [] as Point[][];
    const grid = new SegmentTable<Segment>(gap, [], bounds);
    const traceFrom = (seed: Point, room: number, isAvenue: boolean): void => {
      if (!isInside(bounds, seed) || grid.isWithin(seed, room)) return;
      const points = follow(options, family, seed, grid);
      if (points.length < 4) return;
      for (const segment of segmentsOf(points)) grid.addSegment(segment);
      traced.push(points);
      lines.push({ points: simplifiedLine(points, narrow * SLACK), isAvenue });
    };
    for (const hub of hubs) {
      for (let spoke = 0; spoke < SPOKES; spoke++) {
        const angle = ((spoke + 0.3) / SPOKES) * Math.PI * 2;
        traceFrom(
          stepped(hub, [portable.cos(angle), portable.sin(angle)], narrow * HUB_RADIUS),
          narrow * LINE_ROOM,
          true,
        );
      }
    }
    if (traced.length === 0) traceFrom(origin, 0, true);
    if (traced.length === 0) traceFrom(partWay(bounds.low, bounds.high, 0.4), 0, true);
    for (const [spacing, isAvenue] of [
      [gap * avenueEvery, true],
      [gap, false],
    ] as const) {
      // Lines that are traced on the way join the list, and seed more in their turn.
      for (const points of traced) {
        for (let at = 1; at < points.length; at += 2) {
          const [x, y] = direction(points[at - 1]!, points[at]!);
          for (const side of [1, -1])
            traceFrom(stepped(points[at]!, [-y, x], side * spacing), spacing * SEED_ROOM, isAvenue);
        }
        yield;
      }
    }
  }
  return lines;
}

function headingOf(angle: number, family: number): Point {
  return family === 0 ? [portable.cos(angle), portable.sin(angle)] : [-portable.sin(angle), portable.cos(angle)];
}

function isInside({ low, high }: Bounds, [x, y]: Point): boolean {
  return x >= low[0] && x <= high[0] && y >= low[1] && y <= high[1];
}

/** Traces both ways from a seed, by the midpoint rule. */
function follow(
  { field, bounds, gaps, hubs }: TraceOptions,
  family: 0 | 1,
  seed: Point,
  others: SegmentTable,
): Point[] {
  const step = Math.min(...gaps) * STEP;
  const room = gaps[family] * LINE_ROOM;
  const mostSteps = (gapBetween(bounds.low, bounds.high) * Math.PI) / step;
  const headingAt = (point: Point, like: Point): Point => {
    const [x, y] = headingOf(field(point), family);
    return x * like[0] + y * like[1] < 0 ? [-x, -y] : [x, y];
  };
  const ahead = headingOf(field(seed), family);
  const start = stepped(seed, ahead, step * 0.37);
  const points = [start];
  for (let heading of [ahead, [-ahead[0], -ahead[1]] as const]) {
    points.reverse();
    for (let point = start, turned = 0, steps = 0; steps < mostSteps; steps++) {
      const next = headingAt(stepped(point, headingAt(point, heading), step / 2), heading);
      const turn = Math.asin(heading[0] * next[1] - heading[1] * next[0]);
      // Near a degenerate point of the field the directions spin.
      if (!(Math.abs(turn) < SHARPEST_TURN)) break;
      heading = next;
      turned = turned + turn;
      point = stepped(point, next, step);
      points.push(point);
      if (Math.abs(turned) > Math.PI) {
        const toStart = (start[0] - point[0]) * heading[0] + (start[1] - point[1]) * heading[1];
        const isRound = points[0] === start && gapBetween(point, start) < room + step;
        if (isRound && toStart < step / 2) return closedUp(points);
        if (!isRound && points.slice(0, -Math.ceil((room * 3) / step)).some((own) => gapBetween(own, point) < room))
          break;
      }
      const isOnSquare = hubs.some((hub) => gapBetween(hub, point) < Math.min(...gaps) * HUB_RADIUS * 0.7);
      if (isOnSquare || !isInside(bounds, point) || others.isWithin(point, room)) break;
    }
  }
  return points;
}

/** Spreads the amount by which a loop misses its start over its whole length. */
function closedUp(points: readonly Point[]): Point[] {
  const first = points[0]!;
  const last = points.at(-1)!;
  const miss: Point = [first[0] - last[0], first[1] - last[1]];
  return points.map((point, at) =>
    at % (points.length - 1) === 0 ? first : stepped(point, miss, at / (points.length - 1)),
  );
}
