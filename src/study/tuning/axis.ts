import { clamp } from '../../geometry/clamp';

/** Values are rounded to about this share of the axis, so that they read well. */
const GRAIN = 0.002;

export interface AxisShape {
  readonly low: number;
  readonly high: number;
  readonly isWhole?: boolean;
  /** The axis is even below this size and logarithmic above it. With none, it is even throughout. */
  readonly knee?: number;
}

/** Lays a range of values out from 0 to 1, which is where the search works. */
export class Axis {
  private readonly from: number;
  private readonly to: number;

  constructor(readonly shape: AxisShape) {
    // Each whole number gets the stretch that rounds to it, the two at the ends too.
    const beyond = shape.isWhole ? 0.499 : 0;
    this.from = this.bend(shape.low - beyond);
    this.to = this.bend(shape.high + beyond);
  }

  shareOf(value: number): number {
    return clamp((this.bend(value) - this.from) / (this.to - this.from), 0, 1);
  }

  valueAt(share: number): number {
    const { low, high, isWhole } = this.shape;
    if (share <= 0 || share >= 1) return share <= 0 ? low : high;
    const exact = this.exactlyAt(share);
    const step = isWhole ? 1 : 10 ** Math.floor(Math.log10(this.exactlyAt(share + GRAIN) - exact));
    const rounded = step > 0 ? Number((Math.round(exact / step) * step).toPrecision(12)) : exact;
    return clamp(rounded, low, high) + 0;
  }

  private exactlyAt(share: number): number {
    const bent = this.from + share * (this.to - this.from);
    return this.shape.knee ? Math.sinh(bent) * this.shape.knee : bent;
  }

  private bend(value: number): number {
    return this.shape.knee ? Math.asinh(value / this.shape.knee) : value;
  }
}
