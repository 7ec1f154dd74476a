import { defineNode, input } from '../../src/sdk';
import { paintedAt, PLACE_INPUT } from '../shared/fields/painting';

export default defineNode({
  type: 'painted-map',
  title: 'Painted Map',
  help: 'A number for each place, from a picture or from a brush in the viewport, stretched over the map. Wire it into the start or the capacity of a Field, or into anything else.',
  formula: 'low where it is black or unpainted, and high where it is white',
  keywords: ['brush', 'paint', 'picture', 'image', 'import', 'mask', 'texture', 'habitat'],
  inputs: {
    picture: input.file('picture', { help: 'Its top lies at the lowest z.' }),
    low: input.float(0, { range: [0, 10] }),
    high: input.float(1, { range: [0, 10] }),
    position: PLACE_INPUT,
  },
  outputs: { value: 'float' },
  build: ({ picture, low, high, position }, context) => ({
    value: low.mix(high, paintedAt(picture, 'picture', position, context)[0]!),
  }),
});
