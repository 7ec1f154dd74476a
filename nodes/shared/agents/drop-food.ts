import { Action } from '../../../src/sdk';

/** It is apart from the Food node, so that a game loads that only if it has food. */
export const DROP_FOOD = new Action('drop food', 'f', 'droppable');
