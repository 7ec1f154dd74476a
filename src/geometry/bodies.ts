import { clamp } from './clamp';
import type { Point3 } from './vectors';

/** A ball, or a disc if it is on the ground. */
export interface Body {
  x: number;
  y: number;
  z: number;
  radius: number;
  isGrounded: boolean;
  /** On a level of several floors: a disc that is this far above or below it is on another. */
  storey?: number;
}

/** Bodies that merely touch do not overlap, however their coordinates round. */
const TOUCHING = 1 - 1e-5;
/** x, y, z and the radius, which is negative for a disc. */
const WIDTH = 4;

/** Says whether a body overlaps any that have been added, however widely their sizes differ. */
export class BodyTable {
  private count = 0;
  private readonly bodies: Float32Array;
  /** Each cell's bodies are a chain, from the one added last. They count from 1, and 0 ends a chain. */
  private readonly lastInCell: Int32Array;
  private readonly earlier: Int32Array;
  /** Bodies whose radii are within a factor of two share a size of cell, which is four times the largest. */
  private readonly cellSizes: number[] = [];

  /** `period` is the size of a world that wraps. */
  constructor(
    capacity: number,
    private readonly period?: Point3,
  ) {
    this.bodies = new Float32Array((capacity + 1) * WIDTH);
    this.earlier = new Int32Array(capacity + 1);
    this.lastInCell = new Int32Array(2 ** Math.ceil(Math.log2(capacity + 1) + 1));
  }

  add({ x, y, z, radius, isGrounded }: Body): void {
    const size = 4 * 2 ** Math.ceil(Math.log2(radius));
    if (!this.cellSizes.includes(size)) this.cellSizes.push(size);
    const index = ++this.count;
    this.bodies.set([x, y, z, isGrounded ? -radius : radius], index * WIDTH);
    const cell = this.cellAt(lineOf(x, size), lineOf(z, size));
    this.earlier[index] = this.lastInCell[cell]!;
    this.lastInCell[cell] = index;
  }

  overlaps(body: Body): boolean {
    for (const size of this.cellSizes) {
      const reach = body.radius + size / 4;
      const x = imageOf(body.x, reach, this.period?.[0]);
      const z = imageOf(body.z, reach, this.period?.[2]);
      if (this.overlapsAt(body, body.x, body.z, size)) return true;
      if (x !== body.x && this.overlapsAt(body, x, body.z, size)) return true;
      if (z !== body.z && (this.overlapsAt(body, body.x, z, size) || this.overlapsAt(body, x, z, size))) return true;
    }
    return false;
  }

  private overlapsAt(body: Body, x: number, z: number, size: number): boolean {
    const reach = body.radius + size / 4;
    if (((2 * reach) / size) ** 2 > this.count) {
      for (let index = 1; index <= this.count; index++) if (this.meets(index, body, x, z)) return true;
      return false;
    }
    for (let row = lineOf(z - reach, size); row <= lineOf(z + reach, size); row++)
      for (let column = lineOf(x - reach, size); column <= lineOf(x + reach, size); column++)
        for (let index = this.lastInCell[this.cellAt(column, row)]!; index > 0; index = this.earlier[index]!)
          if (this.meets(index, body, x, z)) return true;
    return false;
  }

  private meets(index: number, body: Body, x: number, z: number): boolean {
    const { bodies } = this;
    const at = index * WIDTH;
    const radius = bodies[at + 3]!;
    if (radius < 0 && Math.abs(bodies[at + 1]! - body.y) >= (body.storey ?? Infinity)) return false;
    const rise = radius < 0 && body.isGrounded ? 0 : bodies[at + 1]! - body.y;
    const radii = (Math.abs(radius) + body.radius) * TOUCHING;
    return (bodies[at]! - x) ** 2 + rise ** 2 + (bodies[at + 2]! - z) ** 2 < radii ** 2;
  }

  /** Cells that lie far apart may share a chain. */
  private cellAt(column: number, row: number): number {
    return (column + Math.imul(row, 0x9e3779b1)) & (this.lastInCell.length - 1);
  }
}

function lineOf(at: number, size: number): number {
  return clamp(Math.floor(at / size), -1e15, 1e15);
}

/** The same coordinate beyond the far edge, if it is within reach of a wrapping one. */
function imageOf(at: number, reach: number, period: number | undefined): number {
  return period && Math.abs(at) + reach > period / 2 ? at - Math.sign(at) * period : at;
}
