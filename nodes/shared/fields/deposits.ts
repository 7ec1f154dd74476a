import { input, OVERFLOW, self, STATUS, world } from '../../../src/sdk';
import type { Bool, Cell, Float } from '../../../src/sdk';

export const FIELD_INPUT = input.optional('field', { isNeeded: true });

export const PER_INPUT = input.choice(['second', 'step'], {
  help: 'Per step, the whole amount counts on each step on which when holds, as for one mouthful.',
});

/** What an agent deposits on this step: nothing, unless it is alive and on the map and the amount is a number. */
export function amountNow(amount: Float, per: 'second' | 'step', when: Bool, cell: Cell): Float {
  const counts = when.and(self.status.gt(STATUS.absent)).and(cell.isOnMap).and(amount.abs().lt(OVERFLOW));
  return counts.select(per === 'second' ? amount.mul(world.timeStep) : amount, 0);
}
