import type { Bounds, Point } from '../polygon';
import * as portable from '../portable-maths';
import { minus, movedAlong, yawed, type Point3 } from '../vectors';

/** Where a solid stands, as in the scene's `Solid`. */
export interface Pose {
  readonly centre: Point3;
  readonly half: Point3;
  readonly yaw?: number;
}

/** What a solid covers on the map: an anticlockwise outline, or one point with a radius. */
export interface Footprint {
  readonly corners: readonly Point[];
  readonly radius: number;
}

/** A point on a solid, the way out of it there, and the ways along its surface. */
export interface SurfacePoint {
  readonly point: Point3;
  readonly normal: Point3;
  readonly tangents: readonly Point3[];
}

/** How far along a line it enters something, and how far along it leaves. */
export type Chord = readonly [number, number];

const UP: Point3 = [0, 1, 0];

/** A solid, ready to be measured. When `isFlat` it stands at height 0, and heights do not count in distances. */
export abstract class Shape implements Pose {
  readonly centre: Point3;
  readonly yaw: number;
  protected readonly cos: number;
  protected readonly sin: number;
  /** Outwards and of unit length, at the point whose distance was last asked for. */
  readonly normal: [number, number, number] = [1, 0, 0];

  /** `half` is half the size of the box round it, along its own axes. */
  constructor(
    { centre, yaw = 0 }: Omit<Pose, 'half'>,
    readonly half: Point3,
    protected readonly isFlat: boolean,
  ) {
    this.centre = [centre[0], isFlat ? 0 : centre[1], centre[2]];
    this.yaw = yaw;
    this.cos = portable.cos(yaw);
    this.sin = portable.sin(yaw);
  }

  abstract footprint(): Footprint;

  /** From a point to its surface, and negative inside. It also sets `normal`. */
  abstract distance(x: number, y: number, z: number): number;

  /** Faces 0 to 3 are the sides, and 4 and 5 the top and the bottom. `random` gives −1 to 1, and 0 for the middle. */
  abstract pointOnFace(face: number, random: () => number): SurfacePoint;

  /** Its flat cross-section at a height that lies between its bottom and its top. */
  abstract sliceAt(height: number): Shape;

  /** Where a line lies inside it. The line is given from its centre, along its own axes. */
  protected abstract chords(origin: Point3, direction: Point3): Chord[];

  /** The part of the map that holds all within a margin of it. */
  bounds(margin: number): Bounds {
    const { centre, half, cos, sin } = this;
    const x = Math.abs(half[0] * cos) + Math.abs(half[2] * sin) + margin;
    const z = Math.abs(half[2] * cos) + Math.abs(half[0] * sin) + margin;
    return { low: [centre[0] - x, centre[2] - z], high: [centre[0] + x, centre[2] + z] };
  }

  /** How far along a ray its surface is. Infinity if the ray misses it, or starts inside it. */
  ray(origin: Point3, direction: Point3): number {
    const chords = this.chords(yawed(minus(origin, this.centre), -this.yaw), yawed(direction, -this.yaw));
    const enter = Math.max(...chords.map(([from]) => from));
    return enter > 0 && chords.every(([, to]) => enter <= to) ? enter : Infinity;
  }

  /** Points the normal along a vector, and gives the vector's length. */
  protected facing(x: number, y: number, z: number): number {
    const length = Math.sqrt(x * x + y * y + z * z);
    const scale = length > 0 ? 1 / length : 0;
    this.normal[0] = length > 0 ? x * scale : 1;
    this.normal[1] = y * scale;
    this.normal[2] = z * scale;
    return length;
  }

  /** The distance of a point inside: so deep under the side that the normal faces, unless a level end is nearer. */
  protected underSideOrEnd(depth: number, up: number): number {
    const underEnd = this.half[1] - Math.abs(up);
    if (this.isFlat || depth <= underEnd) return -depth;
    this.facing(0, up < 0 ? -1 : 1, 0);
    return -underEnd;
  }

  /** `pointOnFace` for an upright side that is so far from the centre, and so broad, or for a level end beside it. */
  protected onSideOrEnd(face: number, turn: number, [depth, breadth]: Point, random: () => number): SurfacePoint {
    const { out, aside } = sideAxes(turn);
    const isSide = face < 4;
    const sign = face === 4 ? 1 : -1;
    const level = movedAlong(movedAlong(this.centre, out, depth * (isSide ? 1 : random())), aside, breadth * random());
    return {
      point: movedAlong(level, UP, this.isFlat ? 0 : this.half[1] * (isSide ? random() : sign)),
      normal: isSide ? out : [0, sign, 0],
      tangents: this.isFlat ? [aside] : [aside, isSide ? UP : out],
    };
  }
}

/** How far an offset goes beyond ±`half`. */
export function excess(offset: number, half: number): number {
  return offset > half ? offset - half : offset < -half ? offset + half : 0;
}

/** Where a line lies within ±`half` along one axis. */
export function withinSlab(origin: number, direction: number, half: number): Chord {
  const step = direction || 1e-12;
  const middle = -origin / step;
  return [middle - half / Math.abs(step), middle + half / Math.abs(step)];
}

/** Level unit vectors: out of a side that is turned so far about y, and along it. */
export function sideAxes(turn: number): { out: Point3; aside: Point3 } {
  return { out: [portable.cos(turn), 0, -portable.sin(turn)], aside: [portable.sin(turn), 0, portable.cos(turn)] };
}
