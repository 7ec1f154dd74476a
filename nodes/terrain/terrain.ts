import { defineNode, float, input, type Feature, type Float, type Mix } from '../../src/sdk';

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
    // Sums run in the order of the keys, so that the order of the wires cannot change their rounding.
    const byKey = features.toSorted((a, b) => (a.key < b.key ? -1 : +(a.key > b.key)));
    const blended = sum(mixing(byKey, 'blend'), weighted).div(
      sum(mixing(byKey, 'blend'), (feature) => feature.weight).max(1),
    );
    let height = blended.add(sum(mixing(byKey, 'add'), weighted));
    let forest = greatest(features.map((feature) => feature.forest));
    let road = greatest(features.map((feature) => (feature.shape?.mix === 'replace' ? undefined : feature.road)));
    for (const feature of mixing(features, 'replace')) {
      const isWhole = feature.weight.ge(1);
      height = isWhole.select(feature.shape!.height, height.mix(feature.shape!.height, feature.weight));
      forest = forest.mul(float(1).sub(feature.weight.mul(feature.weight)));
      road = feature.road ? road.max(feature.road) : isWhole.select(0, road);
    }
    const depth = greatest(features.map(({ water }) => water?.covers.select(water.level.sub(height), 0)));
    const field = context.bake(resolution, [height, depth, forest, road]);
    return {
      terrain: { field, furniture: [...new Set(features)].flatMap((feature) => feature.furnish?.(field) ?? []) },
    };
  },
});

function mixing(features: readonly Feature[], mix: Mix): Feature[] {
  return features.filter((feature) => feature.shape?.mix === mix);
}

function weighted({ shape, weight }: Feature): Float {
  return shape!.height.mul(weight);
}

function sum(features: readonly Feature[], part: (feature: Feature) => Float): Float {
  return features.reduce((total, feature) => total.add(part(feature)), float(0));
}

function greatest(values: readonly (Float | undefined)[]): Float {
  return values.reduce<Float>((most, value) => (value ? most.max(value) : most), float(0));
}
