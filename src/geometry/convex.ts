import type { Point3 } from './vectors';

export interface ConvexShape {
  readonly shape: 'sphere' | 'column' | 'box';
  readonly centre: Point3;
  readonly half: Point3;
  readonly yaw?: number;
}

/** In metres: the least gap that counts as one. */
export const TOUCHING = 1e-3;
const MOST_STRIDES = 24;

/** A ball, an upright cylinder or a turned box, ready to be measured. When `isFlat`, heights do not count. */
export class Convex {
  readonly shape: ConvexShape['shape'];
  readonly centre: Point3;
  readonly half: Point3;
  readonly cos: number;
  readonly sin: number;
  /** Outwards, at the point that was last measured. It is zero inside. */
  private readonly normal = new Float64Array(3);

  constructor(
    { shape, centre, half, yaw = 0 }: ConvexShape,
    private readonly isFlat: boolean,
  ) {
    this.shape = shape;
    this.centre = [centre[0], isFlat ? 0 : centre[1], centre[2]];
    this.half = [Math.abs(half[0]), Math.abs(half[1]), Math.abs(half[2])];
    this.cos = Math.cos(yaw);
    this.sin = Math.sin(yaw);
  }

  /** The least and the greatest x or z within a margin of it. */
  spanAlong(axis: 0 | 2, margin: number): [number, number] {
    const { half } = this;
    const reach =
      this.shape === 'box' ? Math.abs(half[axis] * this.cos) + Math.abs(half[2 - axis]! * this.sin) : half[0];
    return [this.centre[axis] - reach - margin, this.centre[axis] + reach + margin];
  }

  /** From a point to its surface, and zero inside. */
  gapAt(x: number, y: number, z: number): number {
    const { centre, half, cos, sin, normal } = this;
    let outX = x - centre[0];
    let outY = this.isFlat ? 0 : y - centre[1];
    let outZ = z - centre[2];
    if (this.shape === 'box') {
      const across = excess(outX * cos - outZ * sin, half[0]);
      const along = excess(outX * sin + outZ * cos, half[2]);
      outX = across * cos + along * sin;
      outY = excess(outY, half[1]);
      outZ = along * cos - across * sin;
    } else {
      const isBall = this.shape === 'sphere';
      const radial = Math.sqrt(outX * outX + (isBall ? outY * outY : 0) + outZ * outZ);
      const share = radial > half[0] ? 1 - half[0] / radial : 0;
      outX *= share;
      outY = isBall ? outY * share : excess(outY, half[1]);
      outZ *= share;
    }
    const gap = Math.sqrt(outX * outX + outY * outY + outZ * outZ);
    const scale = gap > 0 ? 1 / gap : 0;
    normal[0] = outX * scale;
    normal[1] = outY * scale;
    normal[2] = outZ * scale;
    return gap;
  }

  /**
   * How far along a ray the gap first falls below `clearance`, or infinity if it does not within `length`. The solid lies
   * wholly behind the plane that touches it nearest a point, so each stride can go as far as that plane.
   */
  contact(from: Point3, direction: Point3, length: number, clearance: number): number {
    const { normal } = this;
    const aim = clearance * 0.999;
    let along = 0;
    for (let stride = 0; stride < MOST_STRIDES; stride++) {
      const gap = this.gapAt(
        from[0] + direction[0] * along,
        from[1] + direction[1] * along,
        from[2] + direction[2] * along,
      );
      if (gap < clearance) break;
      const closing = -(normal[0]! * direction[0] + normal[1]! * direction[1] + normal[2]! * direction[2]);
      if (gap - aim >= closing * (length - along)) return Infinity;
      along += (gap - aim) / closing;
    }
    return along;
  }
}

function excess(offset: number, half: number): number {
  return offset > half ? offset - half : offset < -half ? offset + half : 0;
}
