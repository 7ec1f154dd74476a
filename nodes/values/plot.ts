import { defineNode, input, SUMMARIES, type Float, type Vec3 } from '../../src/sdk';

export default defineNode({
  type: 'plot',
  role: 'reporter',
  title: 'Plot',
  help: 'Draws any wired value over time in Measures, and adds it to saved tables and sweeps. Its output need not be wired.',
  formula: 'the mean, sum, smallest or largest of value over the agents of a species',
  keywords: ['measure', 'chart', 'graph', 'scope', 'watch', 'log', 'csv', 'record'],
  keepsPositions: true,
  inputs: {
    value: input.number(0, { rate: 'agent', help: 'A vector counts as its length, and yes as 1.' }),
    name: input.text('plot', { help: 'The title of its chart, and its column in a table.' }),
    summary: input.choice(SUMMARIES),
    species: input.many('species', { help: 'Whose values. Unwired, those of the species that the value steers.' }),
  },
  outputs: { value: 'number' },
  build({ value, name, summary, species }, context) {
    const plotted = value.type === 'vec3' ? (value as Vec3).length() : (value as Float);
    context.expose(name.trim() || 'plot', plotted, species, summary);
    return { value };
  },
});
