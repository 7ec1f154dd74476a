import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'camera',
  title: 'Opening Camera',
  help: 'Where the orbit camera stands until you move it. It needs no wire, and changes only the picture.',
  keywords: ['view', 'viewpoint', 'shot', 'eye', 'framing'],
  inputs: {
    position: input.vector([0, 25, 80], { unit: 'm', rate: 'constant' }),
    target: input.vector([0, 15, 0], { unit: 'm', rate: 'constant', help: 'What it looks at, and turns round.' }),
  },
  outputs: {},
  build({ position, target }, context) {
    const when = position.sub(target).length().le(0);
    context.warn('This is where the camera stands, so it frames the whole world instead. Move one of the two.', {
      input: 'target',
      when,
    });
    context.show({ kind: 'camera', position, target });
    return {};
  },
});
