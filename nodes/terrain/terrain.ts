import { defineNode, float, input, samplePosition, STAGE, world } from '../../src/sdk';
import type { BuildContext, Feature, Field, Float, Ground, Job, JoinedWaters, Layer } from '../../src/sdk';
import { deckedJob, underBridgesJob } from '../shared/terrain/bridges';
import { bakeFolded, type Folds } from '../shared/terrain/folds';
import { replaced, seaLevelOf } from '../shared/terrain/lay-water';
import { fromSummary, isLandform, isSummable, mixLayers, ranked, summarise } from '../shared/terrain/mix-layers';
import { BENEATH_RESOLUTION, rimWidth, watersJob } from '../shared/terrain/waters';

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
    const layers = fit(features, context);
    const distinct = [...new Set(layers)];
    const land = bakeFolded(context, resolution, (folds) => mixLayers(layers, rimWidth(resolution), folds));
    const ground = bridged(land, distinct, context);
    return { terrain: { ...ground, furniture: distinct.flatMap((layer) => layer.furnish?.(ground.field) ?? []) } };
  },
});

/** Each feature's layer, once it has seen the land of the earlier stages and the waters have met. */
function fit(features: readonly Feature[], context: BuildContext): Layer[] {
  const fitted = new Map<Feature, Layer>();
  const layersOf = (some: readonly Feature[]): Layer[] =>
    some.flatMap((feature) => fitted.get(feature) ?? ('fit' in feature ? [] : feature));
  const distinct = [...new Set(features)];
  const waiting = distinct.filter((feature) => 'fit' in feature);
  const stages = [...new Set(waiting.map((feature) => feature.stage))].toSorted((a, b) => a - b);
  const coarse = stages.length > 1 ? condensed(features, context) : features;
  const fitStage = (stage: number, settled: (layer: Layer) => Layer): void => {
    const beneath = bakeFolded(context, float(BENEATH_RESOLUTION), (folds) =>
      mixLayers(layersOf(coarse), rimWidth(), folds),
    );
    for (const feature of waiting) if (feature.stage === stage) fitted.set(feature, settled(feature.fit(beneath)));
  };

  for (const stage of stages) if (stage <= STAGE.waterways) fitStage(stage, (layer) => layer);
  const waters = joinWaters(layersOf(features), context);
  const settled = (layer: Layer): Layer => (waters && layer.settle?.(waters)) ?? layer;
  for (const feature of distinct) for (const layer of layersOf([feature])) fitted.set(feature, settled(layer));
  for (const stage of stages) if (stage > STAGE.waterways) fitStage(stage, settled);
  return layersOf(features);
}

function joinWaters(layers: readonly Layer[], context: BuildContext): Job<JoinedWaters> | undefined {
  if (!layers.some(({ water }) => water)) return undefined;
  const inOrder = ranked(layers);
  const bodies = inOrder.flatMap(({ water }, rank) =>
    water?.shore ? [{ key: water.shore.key, water: water.shore.body, rank }] : [],
  );
  const first = bodies[0]?.rank ?? Infinity;
  const over = inOrder.flatMap((layer, rank) => (rank >= first && isLandform(layer) ? { layer, rank } : []));
  const lanesOf = (folds: Folds): [Float, Float, Float, Float] => [
    ...folds.over(over, [float(0), float(0)], ([height, lastWhole], { layer, rank }) => [
      replaced(height, layer.shape!.height, layer.weight),
      layer.weight.ge(1).select(rank, lastWhole),
    ]),
    float(0),
    float(0),
  ];
  const fixed = over.length > 0 ? bakeFolded(context, float(BENEATH_RESOLUTION), lanesOf) : undefined;
  return context.job(watersJob, { bodies, fixed, seaLevel: seaLevelOf(layers), rim: rimWidth() });
}

function bridged(land: Job<Field>, layers: readonly Layer[], context: BuildContext): Omit<Ground, 'furniture'> {
  const hasWater = layers.some(({ water }) => water);
  const bridges = hasWater ? layers.flatMap((layer) => layer.bridges?.(land) ?? []) : [];
  const checks = layers.flatMap((layer) => layer.check?.(land) ?? []);
  if (bridges.length + checks.length === 0) return { land, field: land };
  const field = context.job(deckedJob, { land, bridges, checks });
  return { land, field, underBridges: bridges.length > 0 ? context.job(underBridgesJob, { field }) : undefined };
}

/** The same features for the coarse bakes, with the mountains and the like worked out once for them all. */
function condensed(features: readonly Feature[], context: BuildContext): Feature[] {
  const summable = features.filter((feature): feature is Layer => !('fit' in feature) && isSummable(feature));
  const summary = bakeFolded(context, float(BENEATH_RESOLUTION), (folds) => summarise(summable, folds));
  const across = samplePosition.div(world.size).add(0.5);
  const inCells = across.mul(BENEATH_RESOLUTION - 1);
  const cell = inCells.add(0.5).floor();
  const { x, y, z, w } = summary.row(cell.z.mul(BENEATH_RESOLUTION).add(cell.x).toInt());
  const isSummed = new Set<Feature>(summable);
  return [...fromSummary([x, y, z, w]), ...features.filter((feature) => !isSummed.has(feature))];
}
