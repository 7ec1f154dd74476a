import type { JobResult, Work } from '../../../src/sdk';
import type { ShapeSource } from './code';
import { faultOf, placesOf, type Limits, type Taker } from './points';

export interface StartInput {
  readonly shape: ShapeSource;
  /** Each species shares its agents among `regions` spawns, of which this is the one at `turn`. */
  readonly takers: readonly (Taker & { readonly regions: number; readonly turn: number; readonly roosts: boolean })[];
  readonly limits: Limits;
}

/**
 * The first row holds the number of species. Each then has a row: its tag, its first place's row, how many it has, and
 * its regions. A place has two rows: its position and its colour, and the way out of its surface.
 */
export function* startPlaces({ shape, takers, limits }: StartInput): Work<JobResult> {
  const shares = takers.map(({ count, regions, turn }) => Math.max(1, Math.ceil((Math.floor(count) - turn) / regions)));
  const total = shares.reduce((sum, share) => sum + share, 0);
  const places = yield* placesOf(
    shape,
    total,
    takers.every(({ isGrounded }) => isGrounded),
    takers.some(({ roosts }) => roosts),
  );
  if (places.count === 0) return {};
  const first = 1 + takers.length;
  const table = new Float32Array((first + total * 2) * 4);
  table[0] = takers.length;
  let row = first;
  takers.forEach(({ tag, regions }, index) => {
    table.set([tag, row, shares[index]!, regions], (1 + index) * 4);
    row += shares[index]! * 2;
  });
  for (let place = 0; place < total; place++) {
    const at = (first + place * 2) * 4;
    table.set(places.positions.subarray(place * 3, place * 3 + 3), at);
    table[at + 3] = places.colours[place]!;
    table.set(places.outs.subarray(place * 3, place * 3 + 3), at + 4);
  }
  return { table, warning: faultOf(shape, places, takers, limits) };
}
