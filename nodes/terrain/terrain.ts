import { defineNode, float, input, samplePosition, world } from '../../src/sdk';
import type { BuildContext, Feature, Layer } from '../../src/sdk';
import { fromSummary, isSummable, mixLayers, summarise } from '../shared/terrain/mix-layers';

/** Samples along each side of the ground that fitted features look at. */
const BENEATH_RESOLUTION = 129;

export default defineNode({
  type: 'terrain',
  role: 'terrain',
  title: 'Terrain',
  help: 'The ground that every species moves over, mixed from its features. It is at height 0 where none lies.',
  formula: 'the last replace feature, or else the mean of the blend features plus the sum of the add features',
  keywords: ['ground', 'land', 'landscape', 'heightmap'],
  inputs: {
    features: input.many('feature'),
    resolution: input.count(257, [65, 1025], { min: 2, max: 2049, rate: 'constant', help: 'Samples along each side.' }),
  },
  outputs: { terrain: 'terrain' },
  build({ features, resolution }, context) {
    const fitted = new Map<Feature, Layer>();
    const layersOf = (some: readonly Feature[]): Layer[] =>
      some.flatMap((feature) => ('fit' in feature ? (fitted.get(feature) ?? []) : feature));
    const waiting = [...new Set(features)].filter((feature) => 'fit' in feature);
    const stages = new Set(waiting.map((feature) => feature.stage).toSorted((a, b) => a - b));
    const coarse = stages.size > 1 ? condensed(features, context) : features;
    for (const stage of stages) {
      const beneath = context.bake(float(BENEATH_RESOLUTION), mixLayers(layersOf(coarse)));
      for (const feature of waiting) if (feature.stage === stage) fitted.set(feature, feature.fit(beneath));
    }
    const layers = layersOf(features);
    const field = context.bake(resolution, mixLayers(layers));
    return { terrain: { field, furniture: [...new Set(layers)].flatMap((layer) => layer.furnish?.(field) ?? []) } };
  },
});

/** The same features for the coarse bakes, with the mountains and the like worked out once for them all. */
function condensed(features: readonly Feature[], context: BuildContext): Feature[] {
  const summable = features.filter((feature): feature is Layer => !('fit' in feature) && isSummable(feature));
  const summary = context.bake(float(BENEATH_RESOLUTION), summarise(summable));
  const across = samplePosition.div(world.size).add(0.5);
  const inCells = across.mul(BENEATH_RESOLUTION - 1);
  const cell = inCells.add(0.5).floor();
  const { x, y, z, w } = summary.row(cell.z.mul(BENEATH_RESOLUTION).add(cell.x).toInt());
  const isSummed = new Set<Feature>(summable);
  return [...fromSummary([x, y, z, w]), ...features.filter((feature) => !isSummed.has(feature))];
}
