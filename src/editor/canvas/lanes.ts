import FlatQueue from 'flatqueue';
import type { Pair } from '../../document/types';
import { segmentsOf } from '../../geometry/segments';
import { grown, type Rectangle } from './geometry';

/** How near a wire may come to a node. */
export const CLEARANCE = 4;
/** Lanes lie this far apart, and the nearest upright one is two of them from a node, clear of its ports. */
const PITCH = 6;
/** What a bend costs, as a length. */
const BEND = 40;
/** What a length costs in a lane: one that the wire's own bundle uses, a free one, and one that is taken. */
const TOLL = { shared: 1, free: 1.7, taken: 10 };

export interface Ends {
  readonly from: Pair;
  readonly to: Pair;
}

interface Stretch {
  readonly low: number;
  readonly high: number;
  readonly ends: Ends;
}

/** Finds level and upright ways between nodes, and keeps wires that have nothing in common out of one lane. */
export class Lanes {
  /** For level and for upright stretches, by their lane. */
  private readonly stretches = [new Map<number, Stretch[]>(), new Map<number, Stretch[]>()] as const;

  /** `work` is how many crossings of lanes may be looked at in all, so that a huge tangle still draws at once. */
  constructor(private work: number) {}

  get isSpent(): boolean {
    return this.work < 0;
  }

  take(corners: readonly Pair[]): void {
    const ends = { from: corners[0]!, to: corners.at(-1)! };
    for (const { from, to } of segmentsOf(corners)) {
      const axis = from[1] === to[1] ? 0 : 1;
      const lane = laneAt(from[1 - axis]!);
      const stretch = { low: Math.min(from[axis], to[axis]), high: Math.max(from[axis], to[axis]), ends };
      this.stretches[axis].set(lane, [...(this.stretches[axis].get(lane) ?? []), stretch]);
    }
  }

  /** The corners of a cheap way round some boxes, if there is one. It runs level for `stub` at each port. */
  find(ends: Ends, boxes: readonly Rectangle[], stub: number): Pair[] | undefined {
    const start: Pair = [ends.from[0] + stub, ends.from[1]];
    const goal: Pair = [ends.to[0] - stub, ends.to[1]];
    const xs = sorted([start[0], goal[0], ...boxes.flatMap(uprightLanes)]);
    const ys = sorted([start[1], goal[1], ...boxes.flatMap(levelLanes)]);
    const cells = xs.length * ys.length;
    // Marking a crossing is far quicker than looking at it.
    this.work -= cells / 32;
    if (this.isSpent) return undefined;
    const isBlocked = blockedCells(xs, ys, boxes);
    const cellAt = ([x, y]: Pair): number => ys.indexOf(y) * xs.length + xs.indexOf(x);
    const pointOf = (cell: number): Pair => [xs[cell % xs.length]!, ys[Math.floor(cell / xs.length)]!];

    // A state is a cell and the axis along which it was reached.
    const costs = new Float64Array(2 * cells).fill(Infinity);
    const previous = new Int32Array(2 * cells).fill(-1);
    const isDone = new Uint8Array(2 * cells);
    const queue = new FlatQueue<number>();
    const last = cellAt(goal);
    costs[2 * cellAt(start)] = 0;
    queue.push(2 * cellAt(start), 0);
    for (let state = queue.pop(); state !== undefined && !this.isSpent; state = queue.pop()) {
      const cell = state >> 1;
      if (cell === last) {
        const way: Pair[] = [];
        for (let step = state; step >= 0; step = previous[step]!) way.push(pointOf(step >> 1));
        return cornersOf([ends.from, ...way.reverse(), ends.to]);
      }
      if (isDone[state]) continue;
      isDone[state] = 1;
      this.work--;
      const here = pointOf(cell);
      const column = cell % xs.length;
      for (const stride of [column + 1 < xs.length ? 1 : 0, column > 0 ? -1 : 0, xs.length, -xs.length]) {
        const next = cell + stride;
        if (stride === 0 || isBlocked[next] !== 0) continue;
        const axis = Math.abs(stride) === 1 ? 0 : 1;
        const there = pointOf(next);
        const bends = +(axis !== (state & 1)) + +(next === last && axis === 1);
        const length = Math.abs(there[axis] - here[axis]);
        const cost = costs[state]! + bends * BEND + length * this.tollOf(axis, here, there, ends);
        if (cost >= costs[2 * next + axis]!) continue;
        costs[2 * next + axis] = cost;
        previous[2 * next + axis] = state;
        queue.push(2 * next + axis, cost + TOLL.free * (Math.abs(goal[0] - there[0]) + Math.abs(goal[1] - there[1])));
      }
    }
    return undefined;
  }

  private tollOf(axis: 0 | 1, here: Pair, there: Pair, { from, to }: Ends): number {
    const middle = (here[axis] + there[axis]) / 2;
    let toll = TOLL.free;
    for (const { low, high, ends } of this.stretches[axis].get(laneAt(here[1 - axis]!)) ?? []) {
      if (middle < low || middle > high) continue;
      if (!isSame(ends.from, from) && !isSame(ends.to, to)) return TOLL.taken;
      toll = TOLL.shared;
    }
    return toll;
  }
}

function laneAt(coordinate: number): number {
  return Math.round(coordinate / PITCH);
}

function isSame(a: Pair, b: Pair): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

function sorted(numbers: readonly number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

function uprightLanes({ x, width }: Rectangle): number[] {
  const beside = [2, 3, 4].flatMap((lanes) => [(laneAt(x) - lanes) * PITCH, (laneAt(x + width) + lanes) * PITCH]);
  return [...beside, x + width / 2];
}

function levelLanes({ y, height }: Rectangle): number[] {
  return [1, 2, 3].flatMap((lanes) => [y - lanes * PITCH, y + height + lanes * PITCH]).concat(y + height / 2);
}

/** Lanes run through each box as well as round it, so no step from one crossing to the next jumps a box. */
function blockedCells(xs: readonly number[], ys: readonly number[], boxes: readonly Rectangle[]): Uint8Array {
  const isBlocked = new Uint8Array(xs.length * ys.length);
  for (const box of boxes) {
    const { x, y, width, height } = grown(box, CLEARANCE);
    const left = xs.findIndex((each) => each > x);
    const right = xs.findIndex((each) => each >= x + width);
    for (const [row, each] of ys.entries()) {
      if (each > y && each < y + height) isBlocked.fill(1, row * xs.length + left, row * xs.length + right);
    }
  }
  return isBlocked;
}

function cornersOf(points: readonly Pair[]): Pair[] {
  return points.filter((_, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    return !before || !after || (before[0] !== after[0] && before[1] !== after[1]);
  });
}
