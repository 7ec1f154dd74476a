import { defineNode, input } from '../../src/sdk';
import { polylineJob } from '../shared/maths/polyline';

export default defineNode({
  type: 'path',
  title: 'Path',
  help: 'A line through points, with a corridor around it, for Path Follow.',
  keywords: ['waypoints', 'route', 'track', 'curve', 'loop'],
  inputs: {
    points: input.points(
      [
        [-20, 12, -20],
        [20, 18, -20],
        [20, 12, 20],
        [-20, 18, 20],
      ],
      { unit: 'm', min: 2, isVisited: true },
    ),
    closed: input.bool(false, { rate: 'constant', starter: true }),
    width: input.amount(6, 'm', [0.5, 30], { rate: 'constant', help: 'Across the whole corridor.' }),
  },
  sizes: { width: { growth: 0.5 } },
  outputs: { path: 'path' },
  build({ points, closed, width }, context) {
    const onGround = context.dimensions === 2;
    context.show({ kind: 'path', points, closed, width });
    const table = context.job(polylineJob, { points, closed, flat: onGround });
    return { path: { table, closed, halfWidth: width.mul(0.5), onGround } };
  },
});
