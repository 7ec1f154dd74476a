import { contains, type Bounds, type Point } from '../polygon';
import * as portable from '../portable-maths';
import { gapTo, segmentsOf, simplifiedLine } from '../segments';

export const SOIL = { firm: 0, steep: 1, wet: 2 } as const;

/** Square cells over the town and a little beyond it. They keep to one lattice wherever the town lies. */
export class SiteGrid {
  readonly across: number;
  readonly count: number;
  private readonly first: Point;

  constructor(
    readonly bounds: Bounds,
    readonly cell: number,
  ) {
    const { low, high } = bounds;
    this.first = [Math.floor(low[0] / cell) - 1, Math.floor(low[1] / cell) - 1];
    this.across = Math.ceil((high[0] - low[0]) / cell) + 4;
    this.count = this.across * (Math.ceil((high[1] - low[1]) / cell) + 4);
  }

  pointOf(index: number): Point {
    const { first, across, cell } = this;
    return [(first[0] + (index % across)) * cell, (first[1] + Math.floor(index / across)) * cell];
  }

  indexOf([x, y]: Point): number {
    return (Math.round(y / this.cell) - this.first[1]) * this.across + Math.round(x / this.cell) - this.first[0];
  }
}

/** How far inside both the outline and the grid's bounds each cell is. */
export function* depthsWithin(outline: readonly Point[], grid: SiteGrid): Generator<void, Float32Array> {
  const { low, high } = grid.bounds;
  const corners = simplifiedLine(outline, grid.cell / 20);
  const edges = segmentsOf(corners, true);
  const depths = new Float32Array(grid.count);
  for (let index = 0; index < grid.count; index++) {
    const point = grid.pointOf(index);
    const [x, y] = point;
    let gap = Infinity;
    for (const edge of edges) gap = Math.min(gap, gapTo(edge, point));
    depths[index] = Math.min(contains(corners, x, y) ? gap : -gap, x - low[0], high[0] - x, y - low[1], high[1] - y);
    if (index % 2048 === 0) yield;
  }
  return depths;
}

interface Margins {
  /** From the outline, and from water and cliffs. */
  readonly edge: number;
  readonly shore: number;
  /** Land that is narrower than twice this is left out. */
  readonly neck: number;
}

/** The closed lines round the land that can be built on: anticlockwise, and clockwise round its holes. */
export function shoresOf(grid: SiteGrid, depths: Float32Array, soil: Uint8Array, margins: Margins): Point[][] {
  const { cell } = grid;
  const shore = Math.max(margins.shore, cell * 1.3);
  const nearness = new Float32Array(grid.count).map((_, at) =>
    soil[at] === SOIL.firm ? -shore * 4 - margins.neck * 2 : 0,
  );
  const unfit = blurred(blurred(spread(nearness, grid), grid), grid);
  const core = depths.map((depth, at) => {
    const room = Math.min(depth - margins.edge, -unfit[at]! - shore);
    return room >= margins.neck ? room : -1e9;
  });
  return contoursOf(spread(core, grid), grid).map((ring) => simplifiedLine(ring, cell / 7));
}

// prettier-ignore
const EARLIER = [[-1, 0], [-1, -1], [0, -1], [1, -1], [-2, -1], [2, -1], [-1, -2], [1, -2]] as const;

/** Raises each value to the greatest of any other less the distance to it, in two sweeps. */
function spread(values: Float32Array, { across, count, cell }: SiteGrid): Float32Array {
  const steps = EARLIER.map(([x, y]) => ({ x, offset: y * across + x, length: portable.hypot(x, y) * cell }));
  for (const way of [1, -1]) {
    for (let at = way > 0 ? 0 : count - 1; at >= 0 && at < count; at += way) {
      let most = values[at]!;
      for (const { x, offset, length } of steps) {
        const column = (at % across) + x * way;
        const other = at + offset * way;
        if (column >= 0 && column < across && other >= 0 && other < count)
          most = Math.max(most, values[other]! - length);
      }
      values[at] = most;
    }
  }
  return values;
}

function blurred(values: Float32Array, { across, count }: SiteGrid): Float32Array {
  const along = (from: Float32Array, stride: number): Float32Array =>
    from.map((value, at) =>
      at < stride || at + stride >= count ? value : (from[at - stride]! + value + from[at + stride]!) / 3,
    );
  return along(along(values, 1), across);
}

/** Where the values pass through 0, by marching squares. Each ring ends with its very first point. */
function contoursOf(values: Float32Array, grid: SiteGrid): Point[][] {
  const { across, count, cell } = grid;
  // A side of a square is twice the index of its first corner, plus 1 if it runs along z.
  const next = new Map<number, number>();
  for (let at = 0; at + across + 1 < count; at++) {
    const isIn = [values[at]! > 0, values[at + 1]! > 0, values[at + across + 1]! > 0, values[at + across]! > 0];
    if (!isIn.includes(!isIn[0])) continue;
    const sides = [at * 2, (at + 1) * 2 + 1, (at + across) * 2, at * 2 + 1];
    for (let out = 0; out < 4; out++) {
      if (!isIn[out] || isIn[(out + 1) % 4]) continue;
      let back = (out + 1) % 4;
      while (!isIn[(back + 1) % 4]) back = (back + 1) % 4;
      next.set(sides[out]!, sides[back]!);
    }
  }
  const rings: Point[][] = [];
  for (const first of next.keys()) {
    const ring: Point[] = [];
    for (let side = first, after = next.get(side); after !== undefined; side = after, after = next.get(side)) {
      const at = side >> 1;
      const isDown = side & 1;
      const [x, y] = grid.pointOf(at);
      const along = (values[at]! / (values[at]! - values[at + (isDown ? across : 1)]!)) * cell;
      ring.push(isDown ? [x, y + along] : [x + along, y]);
      next.delete(side);
    }
    rings.push([...ring, ring[0]!]);
  }
  return rings;
}
