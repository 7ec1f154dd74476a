import { defineNode, input, radians } from '../../src/sdk';
import { placedMeshJob } from '../shared/meshes/placed-mesh';

export default defineNode({
  type: 'mesh',
  title: 'Mesh',
  help: 'An imported glTF scene, such as a building or a level, at the size and place that its file gives.',
  keywords: ['obstacle', 'import', 'gltf', 'glb', 'model', 'scene', 'level', 'building'],
  inputs: {
    file: input.file('mesh'),
    position: input.vector([0, 0, 0], { unit: 'm', rate: 'constant', isPlace: true }),
    turn: input.float(0, { unit: '°', range: [-180, 180], rate: 'constant', help: 'Anticlockwise, seen from above.' }),
    scale: input.float(1, { min: 1e-6, range: [0.1, 10], rate: 'constant' }),
  },
  outputs: { obstacle: 'obstacle' },
  build: ({ file, position, turn, scale }, context) => ({
    obstacle: context.job(placedMeshJob, { file, position, yaw: radians(turn), scale }),
  }),
});
