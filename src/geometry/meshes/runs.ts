import type { Point } from '../polygon';

/** An area of the map. Its outline runs anticlockwise and its holes clockwise, so the area is always on the left. */
export interface Island {
  readonly outline: readonly Point[];
  readonly holes: readonly (readonly Point[])[];
}

/** What is covered on the map, as runs along x in thin rows. A run's ends are exact, so a slanted edge has no steps. */
export class Runs {
  /** By row: the start and the end of each run, in order. */
  private readonly rows = new Map<number, number[]>();

  constructor(readonly cell: number) {}

  /** Covers a convex shape, grown by `margin` along each axis. It may have no area. */
  add(corners: readonly Point[], margin: number): void {
    const { cell } = this;
    const depths = corners.map(([, z]) => z);
    const last = Math.floor((Math.max(...depths) + margin) / cell);
    for (let row = Math.ceil((Math.min(...depths) - margin) / cell); row <= last; row++) {
      const near = row * cell - margin;
      const far = row * cell + margin;
      let start = Infinity;
      let end = -Infinity;
      for (let corner = 0; corner < corners.length; corner++) {
        const from = corners[corner]!;
        const to = corners[(corner + 1) % corners.length]!;
        if (Math.max(from[1], to[1]) < near || Math.min(from[1], to[1]) > far) continue;
        const first = withinRow(from, to, near, far);
        const second = withinRow(to, from, near, far);
        start = Math.min(start, first, second);
        end = Math.max(end, first, second);
      }
      if (start <= end) this.cover(row, start - margin, end + margin);
    }
  }

  covers([x, z]: Point): boolean {
    return countBelow(this.rows.get(Math.round(z / this.cell)) ?? [], x) % 2 === 1;
  }

  /** Covers each gap between two runs whose middle passes the test. Gaps that touch are tested once. */
  *fillGaps(isFilled: (point: Point) => boolean): Generator<void, void> {
    let before: { start: number; end: number; isFilled: boolean }[] = [];
    let lastRow = -Infinity;
    for (const row of this.rowsInOrder()) {
      const ends = this.rows.get(row)!;
      const gaps: typeof before = [];
      for (let at = 1, above = row === lastRow + 1 ? 0 : Infinity; at < ends.length - 1; at += 2) {
        const start = ends[at]!;
        const end = ends[at + 1]!;
        while (above < before.length && before[above]!.end <= start) above++;
        const touching = before[above] && before[above]!.start < end ? before[above] : undefined;
        gaps.push({ start, end, isFilled: touching?.isFilled ?? isFilled([(start + end) / 2, row * this.cell]) });
      }
      for (const gap of gaps) if (gap.isFilled) this.cover(row, gap.start, gap.end);
      before = gaps;
      lastRow = row;
      if (row % 256 === 0) yield;
    }
  }

  /** Each outline goes from one end of a run to the next, and is handed to `simplified` as soon as it is whole. */
  *islands(simplified: (loop: Point[]) => Point[]): Generator<void, Island[]> {
    const rows = this.rowsInOrder();
    const firsts = new Map<number, number>();
    const xs: number[] = [];
    const zs: number[] = [];
    for (const row of rows) {
      firsts.set(row, xs.length);
      for (const x of this.rows.get(row)!) zs[xs.push(x) - 1] = row * this.cell;
    }
    // Even ends are starts, where an outline heads for lower z. Along the line between two rows, ends pair up in order.
    const next = new Int32Array(xs.length);
    for (const row of new Set(rows.flatMap((each) => [each, each + 1]))) {
      const endsOf = (of: number): number[] => (this.rows.get(of) ?? []).map((_, at) => firsts.get(of)! + at);
      const ends = [...endsOf(row - 1), ...endsOf(row)].sort((a, b) => xs[a]! - xs[b]!);
      for (let at = 0; at < ends.length; at += 2) {
        const isLeaving = (ends[at]! % 2 === 0) === ends[at]! >= (firsts.get(row) ?? Infinity);
        next[ends[isLeaving ? at : at + 1]!] = ends[isLeaving ? at + 1 : at]!;
      }
      if (row % 256 === 0) yield;
    }
    const islands: { outline: Point[]; holes: Point[][] }[] = [];
    const owners = new Int32Array(xs.length).fill(-1);
    for (let first = 0; first < xs.length; first++) {
      if (owners[first]! >= 0) continue;
      const isHole = first % 2 === 1;
      const owner = isHole ? owners[first - 1]! : islands.length;
      const loop: Point[] = [];
      for (let at = first; owners[at]! < 0; at = next[at]!) {
        owners[at] = owner;
        loop.push([xs[at]!, zs[at]!]);
      }
      if (isHole) islands[owner]!.holes.push(simplified(loop));
      else islands.push({ outline: simplified(loop), holes: [] });
      if (loop.length > 256) yield;
    }
    return islands.map(({ outline, holes }) => ({ outline, holes: holes.filter((hole) => hole.length > 2) }));
  }

  private rowsInOrder(): number[] {
    return [...this.rows.keys()].sort((a, b) => a - b);
  }

  private cover(row: number, start: number, end: number): void {
    const ends = this.rows.get(row);
    if (!ends) return void this.rows.set(row, [start, end]);
    const first = countBelow(ends, start);
    let last = first;
    while (last < ends.length && ends[last]! <= end) last++;
    if (first % 2 === 1 && first === last) return;
    ends.splice(first, last - first, ...(first % 2 === 0 ? [start] : []), ...(last % 2 === 0 ? [end] : []));
  }
}

/** The x of the point of a side that is nearest its start, of those between two depths. */
function withinRow(from: Point, to: Point, near: number, far: number): number {
  if (from[1] >= near && from[1] <= far) return from[0];
  return from[0] + ((to[0] - from[0]) * ((from[1] < near ? near : far) - from[1])) / (to[1] - from[1]);
}

function countBelow(sorted: readonly number[], limit: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle]! < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
