import { defineNode, input, type JobDefinition } from '../../src/sdk';
import type { VolumeInput } from '../shared/shapes/body-shapes';
import { BODY_CODE, seedOf, type ShapeSource } from '../shared/shapes/code';
import { shown } from '../shared/shapes/shown';

const volumeJob: JobDefinition<VolumeInput, ShapeSource> = {
  name: 'volume',
  demand: ({ objects }) => BODY_CODE.code.bodiesDemand(objects),
  run: (given) => BODY_CODE.code.volumeShape(given),
};

export default defineNode({
  type: 'shape-volume',
  title: 'Shape from Volume',
  help: "Even points inside meshes, spheres, boxes and columns, to spawn on or form. Set the object's look to hidden to see them. For walkers it is the object's outline on the map, filled.",
  keywords: ['scatter', 'points', 'fill', 'inside', 'mesh', 'blue noise', 'poisson'],
  fetches: [BODY_CODE],
  inputs: { objects: input.many('obstacle', { isNeeded: true }) },
  outputs: { shape: 'shape' },
  build: ({ objects }, context) => ({
    shape: shown(context.job(volumeJob, { objects, seed: seedOf(context) }), context),
  }),
});
