import { defineNode, samplePosition } from '../../src/sdk';

export default defineNode({
  type: 'map-position',
  title: 'Map Position',
  help: 'The place on the map that the terrain is being worked out for. Maths on it can feed any height, depth or falloff.',
  keywords: ['sample', 'coordinates', 'xz', 'custom', 'procedural'],
  inputs: {},
  outputs: { position: 'vec3', x: 'float', z: 'float' },
  build: () => ({ position: samplePosition, x: samplePosition.x, z: samplePosition.z }),
});
