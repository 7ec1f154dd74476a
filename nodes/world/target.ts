import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'target',
  title: 'Target',
  help: 'A place in the world. While it stands still, the viewport marks it.',
  keywords: ['point', 'goal', 'marker', 'position'],
  inputs: { position: input.vector([0, 15, 0], { unit: 'm', isPlace: true }) },
  outputs: { position: 'vec3' },
  build({ position }, context) {
    if (position.varies === 0) context.show({ kind: 'target', position });
    return { position };
  },
});
