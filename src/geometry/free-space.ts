import { clamp } from './clamp';
import { contact, TOUCHING } from './sight';
import { shapeOf, type Shape } from './solids';
import { directionBetween, distanceBetween, type Point3 } from './vectors';

export interface Land {
  /** The distance between its samples. */
  readonly spacing: number;
  /** The top of the ground, or of the water on it. */
  readonly surfaceAt: (x: number, z: number) => number;
  readonly isWet: (x: number, z: number) => boolean;
}

export interface Surroundings {
  readonly solids: readonly Parameters<typeof shapeOf>[0][];
  /** The world spans ±x/2, 0 to y, and ±z/2. */
  readonly size: Point3;
  /** Whether agents move on the map. Every point then has a y of 0. */
  readonly isFlat: boolean;
  readonly radius: number;
  readonly land?: Land | undefined;
  /** The height that fliers keep above the land. */
  readonly altitude?: number;
}

const MOST_CELLS_ACROSS = 128;
const MOST_ENTRIES = 2 ** 21;
const MOST_LAND_SAMPLES = 4096;
/** An end that is already too near something may go on at this share of the gap that it has. */
const LEEWAY = 0.95;

/** Where the middle of an agent may be: clear of the solids by its radius, and above the land or off its water. */
export class FreeSpace {
  readonly solids: readonly Shape[];
  readonly size: Point3;
  readonly isFlat: boolean;
  readonly radius: number;
  private readonly land: Land | undefined;
  private readonly altitude: number;
  /** A square grid over the map lists the solids near each cell. Its outer cells go on for ever. */
  private readonly side: number;
  private readonly cells: number[][];
  /** The last query that met each solid. */
  private readonly visits: Float64Array;
  private queries = 0;

  constructor({ solids, size, isFlat, radius, land, altitude = 0 }: Surroundings) {
    this.solids = solids.map((solid) => shapeOf(solid, isFlat));
    this.size = size;
    this.isFlat = isFlat;
    this.land = land;
    this.radius = Math.max(radius, TOUCHING * 10);
    this.altitude = Math.max(altitude, this.radius);
    this.visits = new Float64Array(solids.length);

    const span = (solid: Shape, axis: 0 | 2): number[] =>
      [-1, 1].map((side) =>
        this.cellAlong(axis, solid.centre[axis] + side * solid.extent()[axis / 2]! + side * this.radius * 2),
      );
    const spans = (): number[][] => this.solids.map((solid) => [...span(solid, 0), ...span(solid, 2)]);
    const entries = (): number => spans().reduce((sum, [x0, x1, z0, z1]) => sum + (x1! - x0! + 1) * (z1! - z0! + 1), 0);
    this.side = clamp(Math.ceil(Math.sqrt(solids.length) * 2), 1, MOST_CELLS_ACROSS);
    while (this.side > 1 && entries() > MOST_ENTRIES) this.side >>= 1;
    this.cells = Array.from({ length: this.side ** 2 }, () => []);
    spans().forEach(([x0, x1, z0, z1], index) => {
      for (let z = z0!; z <= z1!; z++) for (let x = x0!; x <= x1!; x++) this.cells[z * this.side + x]!.push(index);
    });
  }

  /** The point at some fractions of the way across the room that the world's edges and the land leave. */
  pointAt(across: number, up: number, along: number): Point3 {
    const x = (across * 2 - 1) * this.halfRoom(0);
    const z = (along * 2 - 1) * this.halfRoom(2);
    const floor = this.floorAt(x, z);
    const ceiling = this.size[1] / 2 + this.halfRoom(1);
    return [x, this.isFlat ? 0 : floor + (ceiling - floor) * up, z];
  }

  isFree(point: Point3): boolean {
    const [x, y, z] = point;
    if (Math.abs(x) > this.halfRoom(0) || Math.abs(z) > this.halfRoom(2)) return false;
    const isOff = this.isFlat
      ? this.isNearWater(x, z)
      : y < this.floorAt(x, z) || y > this.size[1] / 2 + this.halfRoom(1);
    return !isOff && this.gapAt(point) >= this.radius;
  }

  /** To the nearest solid. It is exact up to twice the radius, and no less than that beyond. */
  gapAt([x, y, z]: Point3): number {
    let least = Infinity;
    for (const index of this.cells[this.cellAlong(2, z) * this.side + this.cellAlong(0, x)]!)
      least = Math.min(least, this.solids[index]!.distance(x, y, z));
    return least;
  }

  /** Whether an agent can go straight from one point to another. It may leave a solid or water, but not end in one. */
  sees(from: Point3, to: Point3): boolean {
    const { radius } = this;
    const direction = directionBetween(from, to);
    const length = distanceBetween(from, to);
    const isBlocked = this.someAlong(from, to, (solid) => {
      if (contact(solid, from, direction, length, radius) === Infinity) return false;
      const first = solid.distance(...from);
      const last = solid.distance(...to);
      if (last < TOUCHING || first < TOUCHING) return last < TOUCHING;
      const tightest = Math.min(first, last);
      return tightest >= radius || contact(solid, from, direction, length, tightest * LEEWAY) < Infinity;
    });
    return !isBlocked && (!this.land || (this.isFlat ? this.staysDry(from, to) : this.staysAloft(from, to)));
  }

  /** How far a ray goes before it meets a solid or the world's edge, up to `most`. */
  reach(from: Point3, direction: Point3, most: number): number {
    let length = most;
    for (const axis of [0, 1, 2] as const) {
      if (Math.abs(direction[axis]) < 1e-9) continue;
      const wall = (Math.sign(direction[axis]) + +(axis === 1)) * (this.size[axis] / 2);
      length = clamp((wall - from[axis]) / direction[axis], 0, length);
    }
    const end: Point3 = [from[0] + direction[0] * length, 0, from[2] + direction[2] * length];
    this.someAlong(from, end, (solid) => {
      length = Math.min(length, contact(solid, from, direction, length, TOUCHING / 2));
      return false;
    });
    return length;
  }

  private halfRoom(axis: 0 | 1 | 2): number {
    return Math.max(this.size[axis] / 2 - this.radius, 0);
  }

  private floorAt(x: number, z: number): number {
    return this.land ? this.land.surfaceAt(x, z) + this.altitude : this.size[1] / 2 - this.halfRoom(1);
  }

  private isNearWater(x: number, z: number): boolean {
    if (!this.land) return false;
    const { isWet, spacing } = this.land;
    const by = spacing / 2;
    return isWet(x - by, z - by) || isWet(x + by, z - by) || isWet(x - by, z + by) || isWet(x + by, z + by);
  }

  private staysDry(from: Point3, to: Point3): boolean {
    const { isWet } = this.land!;
    const isOnShore = this.isNearWater(from[0], from[2]) || this.isNearWater(to[0], to[2]);
    let isWadingOut = !isWet(to[0], to[2]);
    return this.everyAlong(from, to, (x, _, z) => {
      const isInWater = isOnShore ? isWet(x, z) : this.isNearWater(x, z);
      isWadingOut &&= isInWater;
      return !isInWater || isWadingOut;
    });
  }

  private staysAloft(from: Point3, to: Point3): boolean {
    const heightAt = (x: number, y: number, z: number): number => y - this.land!.surfaceAt(x, z);
    const lowest = Math.min(heightAt(...from), heightAt(...to));
    const needed = Math.max(lowest >= this.altitude ? this.altitude : lowest * LEEWAY, 0) - TOUCHING;
    return this.everyAlong(from, to, (x, y, z) => heightAt(x, y, z) >= needed);
  }

  private everyAlong(from: Point3, to: Point3, test: (x: number, y: number, z: number) => boolean): boolean {
    const count = clamp(Math.ceil(distanceBetween(from, to) / this.land!.spacing), 1, MOST_LAND_SAMPLES);
    const at = (axis: 0 | 1 | 2, index: number): number => from[axis] + ((to[axis] - from[axis]) * index) / count;
    for (let index = 0; index <= count; index++) if (!test(at(0, index), at(1, index), at(2, index))) return false;
    return true;
  }

  private cellAlong(axis: 0 | 2, at: number): number {
    return clamp(Math.floor((at / this.size[axis] + 0.5) * this.side) || 0, 0, this.side - 1);
  }

  /** Tries each solid that is listed in a cell under a segment, once. */
  private someAlong(from: Point3, to: Point3, test: (solid: Shape) => boolean): boolean {
    const { side, visits } = this;
    const query = ++this.queries;
    const [near, far] = from[2] <= to[2] ? [from, to] : [to, from];
    const lastRow = this.cellAlong(2, far[2]);
    let enters = this.cellAlong(0, near[0]);
    for (let row = this.cellAlong(2, near[2]); row <= lastRow; row++) {
      const fraction = row === lastRow ? 1 : (((row + 1) / side - 0.5) * this.size[2] - near[2]) / (far[2] - near[2]);
      const leaves = this.cellAlong(0, near[0] + (far[0] - near[0]) * fraction);
      for (let column = Math.min(enters, leaves); column <= Math.max(enters, leaves); column++) {
        for (const index of this.cells[row * side + column]!) {
          if (visits[index] === query) continue;
          visits[index] = query;
          if (test(this.solids[index]!)) return true;
        }
      }
      enters = leaves;
    }
    return false;
  }
}
