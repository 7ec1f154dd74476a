import { CellTable } from './cell-table';
import { clamp } from './clamp';
import { spend } from './effort';
import { cellsUnder, latticeAround } from './lattice';
import { overlap, worldBounds, type Bounds } from './polygon';
import { bars, contact, isNearWater, LEAST_RADIUS, staysAloft, staysDry, TOUCHING, type LandSurface } from './sight';
import { shapeOf, type Shape, type SolidSpec } from './solids';
import type { SurfacePoint } from './solids/shape';
import { directionBetween, distanceBetween, movedAlong, type Point3 } from './vectors';

/** A mesh in a flier's way. Its code comes with it. */
export interface MeshBarrier {
  readonly corners: Float32Array;
  /** The box round it. */
  readonly box: SolidSpec;
  /** It is 0 inside, and never over `most`. */
  gapAt(point: Point3, most: number): number;
  bars(from: Point3, to: Point3, radius: number): boolean;
  reach(from: Point3, direction: Point3, most: number): number;
  pointOnFace(random: () => number): SurfacePoint;
}

export interface FreeSpaceOptions {
  readonly solids: readonly SolidSpec[];
  readonly meshes?: readonly MeshBarrier[];
  /** The world spans ±x/2, 0 to y, and ±z/2. */
  readonly size: Point3;
  /** Whether agents move on the map. Every point then has a y of 0. */
  readonly isFlat: boolean;
  readonly radius: number;
  readonly land?: LandSurface | undefined;
  /** The height that fliers keep above the land. */
  readonly altitude?: number;
}

export interface SolidChanges {
  readonly removed: readonly SolidSpec[];
  readonly added: readonly SolidSpec[];
}

const MOST_CELLS_ACROSS = 128;
const MOST_ENTRIES = 2 ** 21;
/** The effort of a query, and of each cell, sample of the land and mesh that it passes. */
const EFFORT = { query: 500, cell: 250, land: 100, mesh: 4000 };

interface Listed {
  readonly solid: SolidSpec;
  readonly shape: Shape;
  /** The last query that met it. */
  visit: number;
}

/** Spaces share their solids, and so this count. */
let queries = 0;

/** Where the middle of an agent may be: clear of the solids by its radius, and above the land or off its water. */
export class FreeSpace {
  readonly meshes: readonly MeshBarrier[];
  readonly size: Point3;
  readonly isFlat: boolean;
  readonly radius: number;
  private readonly land: LandSurface | undefined;
  private readonly altitude: number;
  /** Lists the solids within twice the radius of each cell. */
  private readonly cells: CellTable<Listed>;
  /** The width of a cell that suits so many solids. Effort is counted by it, whichever cells the space has. */
  private readonly usualCell: number;
  private shapes: readonly Shape[] | undefined;

  /** With a space `from` which only some solids differ, it takes time only for those. Its answers are the same. */
  constructor(
    private readonly options: FreeSpaceOptions,
    from?: SolidChanges & { readonly space: FreeSpace },
  ) {
    const { solids, size, isFlat, radius, land, altitude = 0 } = options;
    this.meshes = options.meshes ?? [];
    this.size = size;
    this.isFlat = isFlat;
    this.land = land;
    this.radius = Math.max(radius, LEAST_RADIUS);
    this.altitude = Math.max(altitude, this.radius);

    const longest = Math.max(size[0], size[2]);
    let cell = Math.max(Math.sqrt((size[0] * size[2]) / (solids.length || 1)) / 2, longest / MOST_CELLS_ACROSS);
    this.usualCell = cell;
    const isPatched = from && from.added.length < solids.length / 4 && from.space.cells.lattice.cell <= cell * 2;
    const added = (isPatched ? from.added : solids).map((solid) => ({
      solid,
      shape: shapeOf(solid, isFlat),
      visit: 0,
    }));
    const boxes = added.map(({ shape }) => shape.bounds(this.radius * 2));
    if (isPatched) {
      this.cells = from.space.cells.copyFor(boxes);
      for (const solid of from.removed) this.remove(solid);
    } else {
      while (cell <= longest && cellsUnder(latticeAround(worldBounds(size), cell), boxes) > MOST_ENTRIES) cell *= 2;
      this.cells = new CellTable(latticeAround(worldBounds(size), cell));
      this.shapes = added.map(({ shape }) => shape);
    }
    added.forEach((listed, index) => this.cells.add(listed, boxes[index]!));
  }

  get solids(): readonly Shape[] {
    return (this.shapes ??= this.options.solids.map((solid) => shapeOf(solid, this.isFlat)));
  }

  /** The same surroundings, with other solids. */
  changedTo(solids: readonly SolidSpec[], changes: SolidChanges): FreeSpace {
    return new FreeSpace({ ...this.options, solids }, { ...changes, space: this });
  }

  /** Those whose own bounds meet these, in no fixed order. */
  solidsOver(bounds: Bounds): SolidSpec[] {
    return [...this.cells.under(bounds)].flatMap(({ solid, shape }) => (overlap(shape.bounds(0), bounds) ? solid : []));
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
      ? this.land && isNearWater(this.land, x, z)
      : y < this.floorAt(x, z) || y > this.size[1] / 2 + this.halfRoom(1);
    return !isOff && this.gapAt(point) >= this.radius;
  }

  /** To the nearest solid. It is exact up to twice the radius, and no less than that beyond. */
  gapAt([x, y, z]: Point3): number {
    let least = Infinity;
    spend(EFFORT.cell / 2 + this.meshes.length * EFFORT.mesh);
    for (const { shape } of this.cells.at(x, z)) least = Math.min(least, shape.distance(x, y, z));
    for (const mesh of this.meshes) least = Math.min(least, mesh.gapAt([x, y, z], this.radius * 2));
    return least;
  }

  /** Whether an agent can go straight from one point to another. It may leave a solid or water, but not end in one. */
  sees(from: Point3, to: Point3): boolean {
    const { radius, land } = this;
    const direction = directionBetween(from, to);
    const length = distanceBetween(from, to);
    const isInTheWay = (solid: Shape): boolean =>
      contact(solid, from, direction, length, radius) < Infinity && bars(solid, from, to, direction, radius);
    const isBarred = this.someAlong(from, to, isInTheWay);
    this.spendOn(isBarred ? Math.min(length, this.usualCell * 12) : length);
    if (isBarred || this.meshes.some((mesh) => mesh.bars(from, to, radius))) return false;
    if (land) spend(Math.ceil(Math.min(length / land.spacing, 4096)) * EFFORT.land);
    return !land || (this.isFlat ? staysDry(land, from, to) : staysAloft(land, from, to, this.altitude));
  }

  /** How far a ray goes before it meets a solid or the world's edge, up to `most`. */
  reach(from: Point3, direction: Point3, most: number): number {
    let length = most;
    for (const axis of [0, 1, 2] as const) {
      if (Math.abs(direction[axis]) < 1e-9) continue;
      const side = (Math.sign(direction[axis]) + +(axis === 1)) * (this.size[axis] / 2);
      const wall = side === 0 && this.land ? Math.min(this.land.surfaceAt(from[0], from[2]), 0) : side;
      length = clamp((wall - from[axis]) / direction[axis], 0, length);
    }
    for (const mesh of this.meshes) length = mesh.reach(from, direction, length);
    this.spendOn(length);
    this.someAlong(from, movedAlong(from, direction, length), (solid) => {
      length = Math.min(length, contact(solid, from, direction, length, TOUCHING / 2));
      return false;
    });
    return length;
  }

  private spendOn(length: number): void {
    spend(this.meshes.length * EFFORT.mesh);
    spend(EFFORT.query + Math.ceil(Math.min(length / this.usualCell, MOST_CELLS_ACROSS * 2) || 0) * EFFORT.cell);
  }

  private remove({ shape, centre, half, yaw }: SolidSpec): void {
    const key = [shape, centre, half, yaw].join();
    const isIt = ({ solid }: Listed): boolean => [solid.shape, solid.centre, solid.half, solid.yaw].join() === key;
    const listed = this.cells.at(centre[0], centre[2]).find(isIt)!;
    this.cells.remove(listed, listed.shape.bounds(this.radius * 2));
  }

  private halfRoom(axis: 0 | 1 | 2): number {
    return Math.max(this.size[axis] / 2 - this.radius, 0);
  }

  private floorAt(x: number, z: number): number {
    return this.land ? this.land.surfaceAt(x, z) + this.altitude : this.size[1] / 2 - this.halfRoom(1);
  }

  /** Tries each solid that is listed in a cell under a segment, once. */
  private someAlong(from: Point3, to: Point3, test: (solid: Shape) => boolean): boolean {
    const query = ++queries;
    return this.cells.some({ from: [from[0], from[2]], to: [to[0], to[2]] }, 0, (listed) => {
      if (listed.visit === query) return false;
      listed.visit = query;
      return test(listed.shape);
    });
  }
}
