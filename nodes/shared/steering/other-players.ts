import { HostValue, type Triple } from '../../../src/sdk';

/** The position and the velocity of each player after the first. It is apart from its nodes, which a game may not load. */
export const OTHER_PLAYERS = new HostValue<readonly (readonly [Triple, Triple])[]>('other players', []);
