import { defineNode, float, input, type Feature, type Layer } from '../../src/sdk';
import { mixLayers } from '../shared/mix-layers';

/** Samples along each side of the ground that fitted features look at. */
const BENEATH_RESOLUTION = 129;

export default defineNode({
  type: 'terrain',
  title: 'Terrain',
  help: 'The ground that every species moves over, mixed from its features. It is at height 0 where none lies.',
  formula: 'the last replace feature, or else the mean of the blend features plus the sum of the add features',
  keywords: ['ground', 'land', 'landscape', 'heightmap'],
  inputs: {
    features: input.many('feature'),
    resolution: input.float(257, {
      integer: true,
      min: 2,
      max: 2049,
      range: [65, 1025],
      rate: 'constant',
      help: 'Samples along each side.',
    }),
  },
  outputs: { terrain: 'terrain' },
  build({ features, resolution }, context) {
    const fitted = new Map<Feature, Layer>();
    const layersSoFar = (): Layer[] =>
      features.flatMap((feature) => ('fit' in feature ? (fitted.get(feature) ?? []) : feature));
    const waiting = [...new Set(features)].filter((feature) => 'fit' in feature);
    for (const stage of new Set(waiting.map((feature) => feature.stage).toSorted((a, b) => a - b))) {
      const beneath = context.bake(float(BENEATH_RESOLUTION), mixLayers(layersSoFar()));
      for (const feature of waiting) if (feature.stage === stage) fitted.set(feature, feature.fit(beneath));
    }
    const layers = layersSoFar();
    const field = context.bake(resolution, mixLayers(layers));
    return { terrain: { field, furniture: [...new Set(layers)].flatMap((layer) => layer.furnish?.(field) ?? []) } };
  },
});
