import type { Point3 } from '../vectors';
import { excess, Shape, withinSlab, type Footprint, type Chord, type Pose, type SurfacePoint } from './shape';
import { withinRadius } from './sphere';

/** An upright cylinder. Its radius is its `half` along x. */
export class Cylinder extends Shape {
  constructor(pose: Pose, isFlat = false) {
    const radius = Math.abs(pose.half[0]);
    super({ centre: pose.centre }, [radius, Math.abs(pose.half[1]), radius], isFlat);
  }

  footprint(): Footprint {
    return { corners: [[this.centre[0], this.centre[2]]], radius: this.half[0] };
  }

  distance(x: number, y: number, z: number): number {
    const { centre, half } = this;
    const east = x - centre[0];
    const up = this.isFlat ? 0 : y - centre[1];
    const south = z - centre[2];
    const radial = Math.sqrt(east * east + south * south);
    const share = radial > half[0] ? 1 - half[0] / radial : 0;
    const gap = this.facing(east * share, excess(up, half[1]), south * share);
    return gap > 0 ? gap : this.underSideOrEnd(half[0] - this.facing(east, 0, south), up);
  }

  pointOnFace(face: number, random: () => number): SurfacePoint {
    return this.onSideOrEnd(face, (face * Math.PI) / 2 + (random() * Math.PI) / 4, [this.half[0], 0], random);
  }

  sliceAt(): Shape {
    return new Cylinder(this, true);
  }

  protected chords([x, y, z]: Point3, [east, up, south]: Point3): Chord[] {
    return [withinRadius([x, 0, z], [east, 0, south], this.half[0]), withinSlab(y, up, this.half[1])];
  }
}
