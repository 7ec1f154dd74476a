import { defineNode, input, radians, world } from '../../src/sdk';
import { INSIDE_INPUT, MESH_SOLIDS, meshObstacle } from '../shared/meshes/mesh-obstacle';
import { MESH_FILES, meshBoxJob, placedMeshJob } from '../shared/meshes/placed-mesh';

export default defineNode({
  type: 'mesh',
  title: 'Mesh',
  help: 'An imported glTF scene, such as a building or a level, at the size and place that its file gives.',
  keywords: ['obstacle', 'import', 'gltf', 'glb', 'model', 'scene', 'level', 'building'],
  fetches: [MESH_FILES, MESH_SOLIDS],
  readsGround: true,
  inputs: {
    file: input.file('mesh'),
    position: input.vector([0, 0, 0], { unit: 'm', rate: 'constant', isPlace: true }),
    turn: input.float(0, { unit: '°', range: [-180, 180], rate: 'constant', help: 'Anticlockwise, seen from above.' }),
    scale: input.float(1, { min: 1e-6, range: [0.1, 10], rate: 'constant' }),
    look: input.choice(['solid', 'hidden'], {
      help: 'A hidden mesh is neither drawn nor baked, and is still in the way.',
    }),
    inside: INSIDE_INPUT,
  },
  outputs: { obstacle: 'obstacle' },
  build({ file, position, turn, scale, look, inside }, context) {
    const placement = { file, position, yaw: radians(turn), scale };
    const placed = context.job(placedMeshJob, placement);
    const box = context.job(meshBoxJob, { ...placement, size: world.size, isOpen: context.edges === 'open' });
    context.show({ kind: 'mesh', ...placement, placed, box, isHidden: look === 'hidden' });
    return { obstacle: meshObstacle(placed, inside, context) };
  },
});
