import type { Bool, Neighbour } from '../../../src/sdk';

export type Rank = Pick<Neighbour, 'distanceSquared' | 'id'>;

/** Ties go to the lower id, so that every back end keeps the same ones. */
export function comesBefore(a: Rank, b: Rank): Bool {
  return a.distanceSquared.lt(b.distanceSquared).or(a.distanceSquared.eq(b.distanceSquared).and(a.id.lt(b.id)));
}
