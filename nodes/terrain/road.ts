import { bool, defineNode, float, input, samplePosition } from '../../src/sdk';
import { nearestOnLine, polylineJob } from '../shared/polyline';
import { fadeOutside, falloffInput, ON_MAP } from '../shared/region';

const KERB = 0.6;

export default defineNode({
  type: 'road',
  title: 'Road',
  help: 'A level strip along a line, cut or banked to one height. It is also a path for Path Follow.',
  formula: 'height × fade, where fade eases from 1 at the kerb to 0 at falloff outside it',
  keywords: ['street', 'track', 'trail', 'way'],
  inputs: {
    line: input.outline(
      [
        [-28, -10],
        [-8, -4],
        [8, 6],
        [28, 10],
      ],
      { unit: 'm', min: 2 },
    ),
    width: input.float(4, { unit: 'm', min: 0, range: [1, 20], rate: 'constant' }),
    height: input.float(0, { unit: 'm', range: [-20, 50], rate: 'sample' }),
    falloff: falloffInput(5),
    mix: input.choice(['replace', 'blend', 'add']),
  },
  outputs: { feature: 'feature', path: 'path' },
  build({ line, width, height, falloff, mix }, context) {
    const table = context.job(polylineJob, { points: line, closed: false, flat: true });
    const halfWidth = width.mul(0.5);
    const outside = nearestOnLine(table, samplePosition, ON_MAP).distance.sub(halfWidth);
    const road = fadeOutside(outside.add(KERB / 2), float(KERB));
    return {
      feature: { key: context.key, weight: fadeOutside(outside, falloff), shape: { mix, height }, road },
      path: { table, closed: bool(false), halfWidth, onGround: true },
    };
  },
});
