import { defineNode, input } from '../../src/sdk';
import { amountNow, FIELD_INPUT, PER_INPUT } from '../shared/fields/deposits';

export default defineNode({
  type: 'add-to-field',
  title: 'Add to Field',
  help: 'Each agent adds to the cell that it is over: a scent, a footprint or dung. It is there to read on the next step.',
  formula: 'value ← value + Σ amount × Δt / the area of the cell',
  keywords: ['deposit', 'lay', 'drop', 'mark', 'emit', 'pheromone', 'trail', 'write'],
  inputs: {
    field: FIELD_INPUT,
    species: input.many('species', { help: 'Who adds. Unwired, the species that its group feeds, or else all.' }),
    amount: input.float(1, {
      range: [0, 10],
      rate: 'agent',
      help: 'To remove no more than is there, use Take from Field.',
    }),
    per: PER_INPUT,
    when: input.bool(true, { rate: 'agent' }),
    position: input.optional('vec3', { unit: 'm', rate: 'agent', help: "Unwired, the agent's own." }),
  },
  outputs: {},
  build({ field, species, amount, per, when, position }, context) {
    if (!field) return {};
    const cell = field.cellAt(position);
    const value = amountNow(amount, per, when, cell);
    context.deposit(
      { field: field.key, sum: field.sumOf('added'), column: cell.column, row: cell.row, value },
      species,
    );
    return {};
  },
});
