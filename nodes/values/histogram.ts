import { defineNode, input, type Float, type Vec3 } from '../../src/sdk';

export default defineNode({
  type: 'histogram',
  role: 'reporter',
  title: 'Histogram',
  help: 'Shows in Measures how any wired value is spread over the living agents of a species, beside how it was at the start. Its output need not be wired.',
  formula: 'for each bin, how many agents have a value from its low end up to its high end',
  keywords: ['distribution', 'spread', 'bins', 'frequency', 'bar chart', 'measure', 'evolution', 'csv'],
  keepsPositions: true,
  inputs: {
    value: input.number(0, { rate: 'agent', isNeeded: true, help: 'A vector counts as its length, and yes as 1.' }),
    name: input.text('histogram', { help: 'The title of its chart, and its name in a table.' }),
    bins: input.count(20, [2, 60], {
      min: 1,
      max: 200,
      rate: 'constant',
      help: 'How many. Where the ends follow the values, at most this many, of a round width.',
    }),
    low: input.float(0, { rate: 'constant', help: 'The low end of the first bin.' }),
    high: input.float(0, {
      rate: 'constant',
      help: 'The high end of the last. Unless it is above low, the ends follow the values.',
    }),
    species: input.many('species', { help: 'Whose values. Unwired, those of the species that the value steers.' }),
  },
  outputs: { value: 'number' },
  build({ value, name, bins, low, high, species }, context) {
    const counted = value.type === 'vec3' ? (value as Vec3).length() : (value as Float);
    context.histogram(name.trim() || 'histogram', counted, species, { bins, low, high });
    return { value };
  },
});
