import { defineNode } from '../../src/sdk';
import { FLOOR_CODE, FLOOR_INPUTS, layFloor, LEVEL_INPUT } from '../shared/floors/lay-floor';

export default defineNode({
  type: 'walk-on',
  title: 'Walk On',
  help: 'Keeps walkers on the floors, stairs and ramps of a level, so that they pass no wall and fall off nothing. A Level Planner does this by itself.',
  keywords: ['floor', 'level', 'navmesh', 'navigation mesh', 'stairs', 'ramp', 'bridge', 'storey', 'mesh', 'building'],
  readsGround: true,
  laysFloor: true,
  fetches: [FLOOR_CODE],
  inputs: { ...LEVEL_INPUT, ...FLOOR_INPUTS },
  outputs: { motion: 'motion' },
  build: (inputs, context) => ({ motion: layFloor(inputs, context).rule }),
});
