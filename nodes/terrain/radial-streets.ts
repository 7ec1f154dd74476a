import { defineNode } from '../../src/sdk';
import { CENTRE_INPUT } from '../shared/terrain/feature-inputs';
import { FADE_FORMULA, FIELD_STRENGTH } from '../shared/city/street-fields';

export default defineNode({
  type: 'radial-streets',
  title: 'Radial Streets',
  help: 'Makes the streets of a City run in rings round a square with a tower, and in spokes out from it.',
  formula: `tensor = (cos 2θ, sin 2θ) for the direction θ round the centre;  ${FADE_FORMULA}`,
  keywords: ['city', 'town', 'tensor', 'field', 'rings', 'plaza', 'centre'],
  inputs: { centre: CENTRE_INPUT, ...FIELD_STRENGTH },
  sizes: { reach: 'across' },
  outputs: { streets: 'streets' },
  build: ({ centre, reach, weight }) => ({ streets: { kind: 'radial', centre, reach, weight } as const }),
});
