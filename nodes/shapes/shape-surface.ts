import { defineNode, input, type JobDefinition } from '../../src/sdk';
import type { SurfaceInput } from '../shared/shapes/body-shapes';
import { BODY_CODE, seedOf, type ShapeSource } from '../shared/shapes/code';
import { OBJECTS_UNDER } from '../shared/shapes/roosts';
import { shown } from '../shared/shapes/shown';

const surfaceJob: JobDefinition<SurfaceInput, ShapeSource> = {
  name: 'surface',
  demand: ({ objects }) => BODY_CODE.code.bodiesDemand(objects),
  run: (given) => BODY_CODE.code.surfaceShape(given),
};

export default defineNode({
  type: 'shape-surface',
  role: 'surface',
  title: 'Shape from Surface',
  help: 'Even points on meshes, spheres, boxes and columns, to spawn on, perch on or form.',
  keywords: ['scatter', 'points', 'distribute', 'mesh', 'roof', 'blue noise', 'poisson'],
  readsGround: true,
  fetches: [BODY_CODE],
  inputs: {
    objects: input.many('obstacle', { isNeeded: true }),
    faces: input.choice(['all', 'upward'], { help: 'Walkers, and agents that perch, take the upward ones.' }),
    steepest: input.amount(55, '°', [0, 90], {
      max: 90,
      rate: 'constant',
      help: 'The steepest slope that counts as upward.',
    }),
    lowest: input.float(-10_000, { unit: 'm', range: [0, 100], rate: 'constant', help: 'No point lies below this.' }),
    highest: input.float(10_000, { unit: 'm', range: [0, 100], rate: 'constant', help: 'No point lies above this.' }),
    cover: input.choice(['open', 'sheltered', 'buried'], {
      help: 'The most hidden faces that count: those open to the sky or the horizon, those under a roof, or those inside another part or underground.',
    }),
  },
  outputs: { shape: 'shape' },
  build(inputs, context) {
    const shape = context.job(surfaceJob, { ...inputs, seed: seedOf(context), ground: context.ground?.field });
    OBJECTS_UNDER.set(shape, inputs.objects);
    return { shape: shown(shape, context) };
  },
});
