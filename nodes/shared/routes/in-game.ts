import { HostValue } from '../../../src/sdk';

/** Whether a game runs the graph. A planner then gets ready at the start for goals that it may be given later. */
export const IN_GAME = new HostValue<boolean>('in game', false);
