import { defineNode, input, radians } from '../../src/sdk';
import { CENTRE_INPUT } from '../shared/terrain/feature-inputs';
import { FADE_FORMULA, FIELD_STRENGTH } from '../shared/city/street-fields';

export default defineNode({
  type: 'grid-streets',
  title: 'Grid Streets',
  help: 'Makes the streets of a City run straight, and cross at right angles.',
  formula: `tensor = (cos 2θ, sin 2θ) for the turn θ;  ${FADE_FORMULA}`,
  keywords: ['city', 'town', 'tensor', 'field', 'manhattan', 'blocks'],
  inputs: {
    centre: CENTRE_INPUT,
    turn: input.float(0, { unit: '°', range: [-90, 90], rate: 'constant', help: 'Anticlockwise, seen from above.' }),
    ...FIELD_STRENGTH,
  },
  sizes: { reach: 'across' },
  outputs: { streets: 'streets' },
  build: ({ centre, turn, reach, weight }) => ({
    streets: { kind: 'grid', centre, yaw: radians(turn), reach, weight } as const,
  }),
});
