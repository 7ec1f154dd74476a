import { distanceBetween, movedAlong, type Point3 } from './vectors';

/** A place at which to leave a wrapping world, and come back into it on another island: a part that no way inside joins. */
export interface Crossing {
  readonly from: number;
  readonly to: number;
  /** Just inside the edge. */
  readonly exit: Point3;
  /** Just outside it. */
  readonly beyond: Point3;
  /** Just inside the opposite one. */
  readonly entry: Point3;
}

/** Both ways over an edge, between a point at its low side and one at its high side. `out` is the way across. */
export function crossingsBetween(
  low: { island: number; point: Point3 },
  high: { island: number; point: Point3 },
  out: Point3,
): Crossing[] {
  if (low.island < 0 || high.island < 0 || low.island === high.island) return [];
  return [
    { from: high.island, to: low.island, exit: high.point, beyond: movedAlong(high.point, out, 1), entry: low.point },
    { from: low.island, to: high.island, exit: low.point, beyond: movedAlong(low.point, out, -1), entry: high.point },
  ];
}

/** Says where to cross the edges on the way from one island to another. */
export class EdgeCrossings {
  private readonly byIsland = new Map<number, Crossing[]>();
  /** By the goal's island: how many crossings each island is from it. */
  private readonly counts = new Map<number, Map<number, number>>();

  /** Each crossing must be listed both ways. */
  constructor(crossings: readonly Crossing[]) {
    for (const crossing of crossings) {
      if (!this.byIsland.has(crossing.from)) this.byIsland.set(crossing.from, []);
      this.byIsland.get(crossing.from)!.push(crossing);
    }
  }

  /** Whether two different islands are joined over the edges. */
  joins(from: number, to: number): boolean {
    return from !== to && this.countsTo(to).has(from);
  }

  /** Of the crossings that leave the fewest still to make, the one that is least out of the way. */
  first(from: number, to: number, start: Point3, goal: Point3): Crossing | undefined {
    if (!this.joins(from, to)) return undefined;
    const counts = this.countsTo(to);
    const lengthBy = ({ exit, entry }: Crossing): number => distanceBetween(start, exit) + distanceBetween(entry, goal);
    return this.byIsland
      .get(from)!
      .filter((crossing) => counts.get(crossing.to)! < counts.get(from)!)
      .reduce((best, crossing) => (lengthBy(crossing) < lengthBy(best) ? crossing : best));
  }

  private countsTo(goal: number): Map<number, number> {
    const known = this.counts.get(goal);
    if (known) return known;
    const counts = new Map([[goal, 0]]);
    for (const [island, count] of counts)
      for (const { to } of this.byIsland.get(island) ?? []) if (!counts.has(to)) counts.set(to, count + 1);
    this.counts.set(goal, counts);
    return counts;
  }
}
