import { bool, defineNode, float, input } from '../../src/sdk';

export default defineNode({
  type: 'sea',
  role: 'cover',
  title: 'Sea',
  help: 'Floods all the ground below a level. Bare ground is at height 0, so what rises above the level is an island.',
  formula: 'depth of water = level − height',
  keywords: ['water', 'ocean', 'flood', 'island', 'coast'],
  inputs: { level: input.float(3, { unit: 'm', range: [-20, 50], rate: 'constant' }) },
  sizes: { level: 'up' },
  outputs: { feature: 'feature' },
  build: ({ level }, { key }) => ({ feature: { key, weight: float(1), water: { level, covers: bool(true) } } }),
});
