// Everybody's shortest way touches the same corners, so where several come at once they fan out.
import type { Bends } from './bends';
import type { Place } from './place';

/** All in a walker's radii. It counts at the bends that are this near. */
const NEARBY = 45;
const MOST_COUNTED = 8;
/** The gap that one alone leaves at a bend, what each other adds to the widest, and the widest of all. */
const LEAST_GAP = 0.5;
const GAP_EACH = 0.2;
const WIDEST_GAP = 2;
/** Nobody takes more than this share of the room at a bend. */
const ROOM_SHARE = 0.45;
/** Spreads whole numbers evenly between 0 and 1. */
const GOLDEN = 0.6180339887498949;

/** Who is about to pass each bend. Lengths are in the surface's cells. */
export class Traffic {
  private readonly counts = new Map<number, number>();

  constructor(
    private readonly bends: Bends,
    private readonly radius: number,
  ) {}

  add(here: Place, route: readonly number[]): void {
    for (const bend of route.slice(0, MOST_COUNTED)) {
      const { x, z } = this.bends.all[bend]!;
      const isNear = (x - here.x) ** 2 + (z - here.z) ** 2 < (NEARBY * this.radius) ** 2;
      if (isNear) this.counts.set(bend, (this.counts.get(bend) ?? 0) + 1);
    }
  }

  /** Above 0. */
  gapAt(bend: number, id: number): number {
    const others = Math.max((this.counts.get(bend) ?? 0) - 1, 0);
    const wanted = LEAST_GAP + ((id * GOLDEN) % 1) * Math.min(others * GAP_EACH, WIDEST_GAP);
    return Math.min(wanted * this.radius, this.bends.roomAt(bend) * ROOM_SHARE) + 0.01;
  }
}
