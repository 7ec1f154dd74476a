import type { Point } from '../polygon';
import * as portable from '../portable-maths';
import { plus, yawed, type Point3 } from '../vectors';
import { excess, Shape, withinSlab, type Footprint, type Chord, type Pose, type SurfacePoint } from './shape';

const CORNERS: readonly Point[] = [[-1, -1], [1, -1], [1, 1], [-1, 1]]; // prettier-ignore

/** A box that is turned about y. */
export class Box extends Shape {
  constructor(pose: Pose, isFlat = false) {
    super(pose, [Math.abs(pose.half[0]), Math.abs(pose.half[1]), Math.abs(pose.half[2])], isFlat);
  }

  footprint(): Footprint {
    const { centre, half, yaw } = this;
    const corners = CORNERS.map(([across, along]) => plus(centre, yawed([across * half[0], 0, along * half[2]], yaw)));
    return { corners: corners.map(([x, , z]) => [x, z]), radius: 0 };
  }

  distance(x: number, y: number, z: number): number {
    const { centre, half, cos, sin } = this;
    const east = x - centre[0];
    const up = this.isFlat ? 0 : y - centre[1];
    const south = z - centre[2];
    const across = east * cos - south * sin;
    const along = east * sin + south * cos;
    const gap = this.facingOwn(excess(across, half[0]), excess(up, half[1]), excess(along, half[2]));
    if (gap > 0) return gap;
    const depthAcross = half[0] - Math.abs(across);
    const depthAlong = half[2] - Math.abs(along);
    if (depthAcross < depthAlong) this.facingOwn(across < 0 ? -1 : 1, 0, 0);
    else this.facingOwn(0, 0, along < 0 ? -1 : 1);
    return this.underSideOrEnd(Math.min(depthAcross, depthAlong), up);
  }

  pointOnFace(face: number, random: () => number): SurfacePoint {
    const { half, cos, sin } = this;
    const turn = (face * Math.PI) / 2 + portable.atan2(sin, cos);
    return this.onSideOrEnd(face, turn, face % 2 === 0 ? [half[0], half[2]] : [half[2], half[0]], random);
  }

  sliceAt(): Shape {
    return new Box(this, true);
  }

  protected chords(origin: Point3, direction: Point3): Chord[] {
    return this.half.map((half, axis) => withinSlab(origin[axis]!, direction[axis]!, half));
  }

  private facingOwn(across: number, up: number, along: number): number {
    return this.facing(across * this.cos + along * this.sin, up, along * this.cos - across * this.sin);
  }
}
