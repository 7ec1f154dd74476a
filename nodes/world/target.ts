import { bool, defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'target',
  role: 'target',
  title: 'Target',
  help: 'A place in the world. While it stands still, the viewport marks it.',
  keywords: ['point', 'goal', 'marker', 'position'],
  inputs: {
    position: input.vector([0, 15, 0], { unit: 'm', isPlace: true }),
    velocity: input.vector([0, 0, 0], {
      unit: 'm/s',
      help: 'What Pursue and the like expect of it. It does not move it.',
    }),
  },
  outputs: { position: 'vec3', mover: 'mover' },
  build({ position, velocity }, context) {
    if (position.varies === 0) context.show({ kind: 'target', position });
    return { position, mover: { position, velocity, present: bool(true) } };
  },
});
