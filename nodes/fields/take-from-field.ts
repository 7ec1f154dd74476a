import { defineNode, float, input, self, vec3 } from '../../src/sdk';
import { amountNow, FIELD_INPUT, PER_INPUT } from '../shared/fields/deposits';

export default defineNode({
  type: 'take-from-field',
  title: 'Take from Field',
  help: 'Each agent takes from the cell that it is over, as a sheep eats grass. Where there is too little, all get the same share of what they ask for. Taken is what it got on the step before, and need not be wired.',
  formula: 'taken = amount × Δt × the least of 1 and what the cell holds / all that is asked of it',
  keywords: ['eat', 'graze', 'harvest', 'consume', 'forage', 'grass', 'remove', 'resource'],
  inputs: {
    field: FIELD_INPUT,
    species: input.many('species', {
      help: 'Who takes. Unwired, the species that this node or its group feeds, or else all.',
    }),
    amount: input.float(1, { min: 0, range: [0, 10], rate: 'agent', help: 'How much each asks for.' }),
    per: PER_INPUT,
    when: input.bool(true, { rate: 'agent' }),
    position: input.optional('vec3', { unit: 'm', rate: 'agent', help: "Unwired, the agent's own." }),
  },
  outputs: { taken: 'float' },
  build({ field, species, amount, per, when, position }, context) {
    if (!field) return { taken: float(0) };
    const cell = field.cellAt(position);
    const value = amountNow(amount.max(0), per, when, cell);
    const takes = context.deposit(
      { field: field.key, sum: field.sumOf('asked'), column: cell.column, row: cell.row, value },
      species,
    );
    // Where it asked, with how much in place of the height.
    const asked = context.remember('asked', vec3(0));
    const { x, z } = position ?? self.position;
    asked.keep(takes.select(vec3(x, value, z), vec3(0)));
    return { taken: asked.value.y.mul(field.shareIn(field.cellAt(asked.value))) };
  },
});
