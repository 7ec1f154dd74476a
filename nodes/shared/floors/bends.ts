// A shortest way over a surface is straight but for the corners that jut into the floor, so a search needs only those.
import FlatQueue from 'flatqueue';
import type { Work } from '../../../src/sdk';
import { nextSide, NONE, triangleOf, turn, type Surface } from './level';
import type { Place } from './place';
import { lookThrough, walk } from './sightlines';

/** In cells: how far out from a bend its room is measured. */
const MOST_ROOM = 40;
const BENDS_A_SLICE = 128;
/** The searches that are kept hold no more bends than this in all. */
const MOST_KEPT = 2 ** 22;

export interface Bend {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** The points before and after it along the floor's edge. */
  readonly walls: readonly [number, number, number, number];
  /** The unit vector away from both. */
  readonly out: readonly [number, number];
  /** The far sides of the triangles round it. */
  readonly fan: readonly number[];
}

/** For each bend, how far it is from a goal, and the next bend on the way there. */
export interface Search {
  readonly costs: Float64Array;
  readonly next: Int32Array;
}

export class Bends {
  readonly all: Bend[] = [];
  /** For each corner of each triangle. */
  private readonly bendAt: Int32Array;
  private readonly links: number[][] = [];
  private readonly rooms: number[] = [];
  private readonly searches = new Map<string, Search>();

  constructor(readonly surface: Surface) {
    const { points, corners, twins } = surface;
    this.bendAt = new Int32Array(corners.length).fill(NONE);
    twins.forEach((twin, first) => {
      if (twin !== NONE) return;
      const around = [first];
      const before = (corner: number): number => nextSide(nextSide(corner));
      while (twins[before(around.at(-1)!)] !== NONE) around.push(twins[before(around.at(-1)!)]!);
      const pointAt = (corner: number): number[] => [
        ...points.subarray(corners[corner]! * 3, corners[corner]! * 3 + 3),
      ];
      const [x, y, z] = pointAt(first) as [number, number, number];
      const [fromX, , fromZ] = pointAt(before(around.at(-1)!)) as [number, number, number];
      const [toX, , toZ] = pointAt(nextSide(first)) as [number, number, number];
      if (turn(fromX, fromZ, x, z, toX, toZ) >= 0) return;
      const [inX, inZ] = unit(x - fromX, z - fromZ);
      const [onX, onZ] = unit(toX - x, toZ - z);
      for (const corner of around) this.bendAt[corner] = this.all.length;
      const out = unit(inX - onX, inZ - onZ);
      this.all.push({ x, y, z, walls: [fromX, fromZ, toX, toZ], out, fan: around.map(nextSide) });
    });
  }

  sees(from: Place, bend: number): boolean {
    const { bendAt } = this;
    const isThere = (triangle: number): boolean =>
      bendAt[triangle * 3] === bend || bendAt[triangle * 3 + 1] === bend || bendAt[triangle * 3 + 2] === bend;
    return isThere(walk(this.surface, from, this.all[bend]!.x, this.all[bend]!.z, isThere).triangle);
  }

  /** The free floor straight out from a bend, in cells. */
  roomAt(bend: number): number {
    const { x, y, z, out, fan } = this.all[bend]!;
    const [farX, farZ] = [x + out[0] * MOST_ROOM, z + out[1] * MOST_ROOM];
    const shareFrom = (side: number): number => {
      const { points, corners } = this.surface;
      const leftOf = (corner: number): number =>
        turn(x, z, farX, farZ, points[corners[corner]! * 3]!, points[corners[corner]! * 3 + 2]!);
      if (leftOf(side) > 0 || leftOf(nextSide(side)) <= 0) return 0;
      return walk(this.surface, { x, y, z, triangle: triangleOf(side) }, farX, farZ).share;
    };
    return (this.rooms[bend] ??= Math.max(...fan.map(shareFrom)) * MOST_ROOM);
  }

  /** The bends to pass on the shortest way between two places that do not see each other. */
  *route(from: Place, to: Place): Work<number[] | undefined> {
    const { costs, next } = yield* this.searchFrom(to);
    let first = NONE;
    let least = Infinity;
    for (const bend of this.seenFrom(from)) {
      const cost = costs[bend]! + distance(from, this.all[bend]!);
      if (cost >= least) continue;
      least = cost;
      first = bend;
    }
    if (first === NONE) return undefined;
    const route: number[] = [];
    for (let bend = first; bend !== NONE; bend = next[bend]!) route.push(bend);
    return route;
  }

  private seenFrom({ x, z, triangle }: Place): number[] {
    return this.seenThrough(x, z, [triangle * 3, triangle * 3 + 1, triangle * 3 + 2]);
  }

  private seenThrough(x: number, z: number, sides: readonly number[]): number[] {
    const seen: number[] = [];
    lookThrough(this.surface, x, z, sides, (corner) => {
      const bend = this.bendAt[corner]!;
      if (bend !== NONE && grazes(x, z, this.all[bend]!)) seen.push(bend);
    });
    return seen;
  }

  private linksOf(bend: number): number[] {
    const own = this.all[bend]!;
    return (this.links[bend] ??= [...new Set(this.seenThrough(own.x, own.z, own.fan))].filter((other) =>
      grazes(this.all[other]!.x, this.all[other]!.z, own),
    ));
  }

  /** A search follows from the surface and the goal alone, so keeping it changes no result. */
  private *searchFrom(goal: Place): Work<Search> {
    const key = `${goal.triangle} ${goal.x} ${goal.y} ${goal.z}`;
    const known = this.searches.get(key);
    if (known) return known;
    const costs = new Float64Array(this.all.length).fill(Infinity);
    const next = new Int32Array(this.all.length).fill(NONE);
    const open = new FlatQueue<number>();
    const offer = (bend: number, cost: number, onwards: number): void => {
      if (cost >= costs[bend]!) return;
      costs[bend] = cost;
      next[bend] = onwards;
      open.push(bend, cost);
    };
    for (const bend of this.seenFrom(goal)) offer(bend, distance(goal, this.all[bend]!), NONE);
    for (let turns = 1; open.length > 0; turns++) {
      const cost = open.peekValue()!;
      const bend = open.pop()!;
      if (cost > costs[bend]!) continue;
      for (const other of this.linksOf(bend)) offer(other, cost + distance(this.all[bend]!, this.all[other]!), bend);
      if (turns % BENDS_A_SLICE === 0) yield;
    }
    if (this.searches.size * (this.all.length + 256) > MOST_KEPT) this.searches.clear();
    this.searches.set(key, { costs, next });
    return { costs, next };
  }
}

/** Whether a line from a point passes a bend with both of its walls on one side, as a shortest way must. */
function grazes(x: number, z: number, { x: bendX, z: bendZ, walls }: Bend): boolean {
  return turn(x, z, bendX, bendZ, walls[0], walls[1]) * turn(x, z, bendX, bendZ, walls[2], walls[3]) >= 0;
}

function distance(a: Omit<Place, 'triangle'>, b: Omit<Place, 'triangle'>): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
}

function unit(x: number, z: number): [number, number] {
  const length = Math.sqrt(x * x + z * z);
  return [x / length, z / length];
}
