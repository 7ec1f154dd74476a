import * as portable from '../portable-maths';
import { dot, movedAlong, type Point3 } from '../vectors';
import { Shape, sideAxes, type Footprint, type Chord, type Pose, type SurfacePoint } from './shape';

/** Its radius is its `half` along x. */
export class Sphere extends Shape {
  constructor(pose: Pose, isFlat = false) {
    const radius = Math.abs(pose.half[0]);
    super({ centre: pose.centre }, [radius, radius, radius], isFlat);
  }

  footprint(): Footprint {
    return { corners: [[this.centre[0], this.centre[2]]], radius: this.half[0] };
  }

  distance(x: number, y: number, z: number): number {
    const { centre, half } = this;
    const east = x - centre[0];
    const up = this.isFlat ? 0 : y - centre[1];
    const south = z - centre[2];
    const radial = Math.sqrt(east * east + up * up + south * south);
    if (radial <= half[0]) return this.facing(east, up, south) - half[0];
    const share = 1 - half[0] / radial;
    return this.facing(east * share, up * share, south * share);
  }

  pointOnFace(face: number, random: () => number): SurfacePoint {
    const { out, aside } = sideAxes((face * Math.PI) / 2 + (random() * Math.PI) / 4);
    const pole = face < 4 ? 0 : face === 4 ? 1 : -1;
    const rise = this.isFlat ? 0 : (random() * Math.PI) / 4 + (pole * Math.PI) / 2;
    const tilted = (angle: number): Point3 => movedAlong([0, portable.sin(angle), 0], out, portable.cos(angle));
    const tangents = this.isFlat ? [aside] : [aside, tilted(rise + Math.PI / 2)];
    return { point: movedAlong(this.centre, tilted(rise), this.half[0]), normal: tilted(rise), tangents };
  }

  sliceAt(height: number): Shape {
    const { centre, half } = this;
    return new Sphere({ centre, half: [Math.sqrt(half[0] ** 2 - (height - centre[1]) ** 2), 0, 0] }, true);
  }

  protected chords(origin: Point3, direction: Point3): Chord[] {
    return [withinRadius(origin, direction, this.half[0])];
  }
}

/** Where a line lies within a radius of [0, 0, 0]. Both ends are NaN where it never does. */
export function withinRadius(origin: Point3, direction: Point3, radius: number): Chord {
  const square = dot(direction, direction) || 1e-24;
  const nearest = -dot(origin, direction) / square;
  const halfChord = Math.sqrt(nearest * nearest - (dot(origin, origin) - radius * radius) / square);
  return [nearest - halfChord, nearest + halfChord];
}
