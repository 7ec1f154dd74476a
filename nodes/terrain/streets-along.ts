import { defineNode, input } from '../../src/sdk';
import { polylineJob } from '../shared/maths/polyline';
import { FADE_FORMULA, FIELD_STRENGTH } from '../shared/city/street-fields';

export default defineNode({
  type: 'streets-along',
  title: 'Streets Along',
  help: 'Makes the streets of a City run beside a river, a road or a line of your own, and straight away from it.',
  formula: `tensor = (cos 2θ, sin 2θ) for the direction θ of each stretch;  ${FADE_FORMULA}`,
  keywords: ['city', 'town', 'tensor', 'field', 'boundary', 'river', 'coast'],
  inputs: {
    path: input.optional('path', { help: 'A River, a Road or a Path, which stands in for the line.' }),
    line: input.outline([[-25, -10], [0, -4], [25, 12]], { unit: 'm', min: 2 }), // prettier-ignore
    ...FIELD_STRENGTH,
  },
  sizes: { reach: 'across' },
  outputs: { streets: 'streets' },
  build({ path, line, reach, weight }, context) {
    const followed = path?.table ?? context.job(polylineJob, { points: line, closed: false, flat: true });
    return { streets: { kind: 'line', line: followed, reach, weight } as const };
  },
});
