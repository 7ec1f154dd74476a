import { REACH_MARGIN, type GridShape } from '../../ir/grid';
import { cellAlong, fold, type GridArrays } from './sorted-grid';

const round = Math.fround;

/** Turns a difference of coordinates into the short way round. A period of 0 leaves it as it is. */
export function shortWay(difference: number, period: number): number {
  if (period === 0 || Math.abs(difference) < period * 0.49) return difference;
  const turns = Math.floor(round(round(difference * round(1 / period)) + 0.5));
  return round(difference - round(period * turns));
}

/** The neighbours of a batch of agents, one list after another. */
export class NeighbourLists {
  slots = new Int32Array(4096);
  length = 0;
  private readonly first = [0, 0, 0];
  private readonly span = [0, 0, 0];

  /** Appends the slots nearer to the centre than the radius, apart from `skip`. */
  search(grid: GridArrays, shape: GridShape, centre: Float32Array, radius: number, skip: number): void {
    if (!(radius > 0)) return;
    const { cells, corner, density, period } = shape;
    const { first, span } = this;
    for (let axis = 0; axis < 3; axis++) {
      const at = centre[axis]!;
      const scale = round(round(round(Math.abs(at) + radius) - corner[axis]!) + period[axis]!);
      const reach = round(Math.min(radius, 1e30) + round(Math.min(scale, 1e30) * round(REACH_MARGIN)));
      const low = cellAlong(round(at - reach), corner[axis]!, density[axis]!);
      first[axis] = fold(low, cells[axis]!);
      span[axis] = Math.min(cellAlong(round(at + reach), corner[axis]!, density[axis]!) - low + 1, cells[axis]!);
    }
    const across = cells[0];
    const end = first[0]! + span[0]!;
    const limit = round(radius * radius);
    for (let z = 0; z < span[2]!; z++) {
      for (let y = 0; y < span[1]!; y++) {
        const row = (fold(first[2]! + z, cells[2]) * cells[1] + fold(first[1]! + y, cells[1])) * across;
        this.scan(grid, period, centre, limit, skip, row + first[0]!, row + Math.min(end, across));
        if (end > across) this.scan(grid, period, centre, limit, skip, row, row + end - across);
      }
    }
  }

  private scan(
    grid: GridArrays,
    period: GridShape['period'],
    centre: Float32Array,
    limit: number,
    skip: number,
    fromCell: number,
    toCell: number,
  ): void {
    const { starts, x, y, z } = grid;
    const end = starts[toCell]!;
    const needed = this.length + end - starts[fromCell]!;
    if (needed > this.slots.length) {
      const larger = new Int32Array(needed * 2);
      larger.set(this.slots);
      this.slots = larger;
    }
    const { slots } = this;
    const cx = centre[0]!,
      cy = centre[1]!,
      cz = centre[2]!;
    const px = period[0],
      py = period[1],
      pz = period[2];
    let { length } = this;
    for (let slot = starts[fromCell]!; slot < end; slot++) {
      const dx = shortWay(round(x[slot]! - cx), px);
      const dy = shortWay(round(y[slot]! - cy), py);
      const dz = shortWay(round(z[slot]! - cz), pz);
      const squared = round(round(round(dx * dx) + round(dy * dy)) + round(dz * dz));
      // Written always and kept only if near, which needs no branch.
      slots[length] = slot;
      length += +(squared < limit) & +(slot !== skip);
    }
    this.length = length;
  }
}
