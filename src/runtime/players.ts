import { fail, quote } from '../document/problems';
import { isRecord, type Triple } from '../document/types';
import { listOf, tripleOf } from './values';

export interface Player {
  readonly position: Triple;
  /** Zero, if left out. */
  readonly velocity?: Triple;
}

/** The position and the velocity of each. */
export function checkedPlayers(players: readonly Player[]): [Triple, Triple][] {
  return Array.from(listOf(players, 'The players'), (player) => {
    if (!isRecord(player as unknown))
      fail('bad-value', `A player should be an object { position, velocity }, not ${quote(player)}.`);
    const { position, velocity = [0, 0, 0] } = player;
    return [tripleOf(position, "A player's position"), tripleOf(velocity, "A player's velocity")];
  });
}
