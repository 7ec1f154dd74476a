import { defineNode, FIELD_LANE, input, sampleField, smoothStep, STAGE } from '../../src/sdk';
import type { Field, FittedFeature, Float, JobDefinition, Layer, Pair } from '../../src/sdk';
import { subdivide } from '../../src/geometry/spline';
import { CURVED_INPUT, falloffInput } from '../shared/terrain/feature-inputs';
import { splineOf } from '../shared/terrain/outlines';
import { outlineInput } from '../shared/maths/outline-distance';
import { distanceToOutline, fadeOutside } from '../shared/terrain/sampling';

const lowestShoreJob: JobDefinition<{ outline: readonly Pair[]; beneath: Field }, { table: Float32Array }> = {
  name: 'lowest shore',
  run({ outline, beneath }) {
    const shore = subdivide([...outline, outline[0]!], beneath.size[0] / beneath.resolution);
    const heights = shore.map(([x, z]) => sampleField(beneath, x, z, FIELD_LANE.height));
    return { table: Float32Array.of(Math.min(...heights), 0, 0, 0) };
  },
};

export default defineNode({
  type: 'lake',
  title: 'Lake',
  help: 'A basin of level water inside an outline. The land around it eases to the waterline.',
  formula: 'bed = level − depth, easing up to level at the outline',
  keywords: ['water', 'pond', 'sea', 'pool'],
  inputs: {
    outline: outlineInput([
      [-14, -3],
      [-8, -10],
      [3, -11],
      [13, -6],
      [15, 3],
      [8, 10],
      [-3, 9],
      [-11, 6],
    ]),
    level: input.float(0, { unit: 'm', range: [-20, 50], rate: 'constant' }),
    depth: input.amount(3, 'm', [0, 20], { rate: 'sample' }),
    falloff: falloffInput(8),
    mix: input.choice(['replace', 'blend', 'add']),
    levelFrom: input.choice(['zero', 'land'], {
      starter: 'land',
      help: 'With land, the level counts from the lowest ground along the outline, wherever the lake is moved.',
    }),
    curved: CURVED_INPUT,
  },
  outputs: { feature: 'feature', region: 'region' },
  build({ outline: drawn, level, depth, falloff, mix, levelFrom, curved }, context) {
    const outline = splineOf(drawn, true, curved, context);
    const distance = distanceToOutline(outline, context, falloff);
    const filledTo = (surface: Float): Layer => ({
      key: context.key,
      weight: fadeOutside(distance, falloff),
      shape: { mix, height: surface.sub(depth.mul(smoothStep(0, depth.mul(3), distance.neg()))) },
      water: { level: surface, covers: distance.lt(0) },
    });
    const fitted: FittedFeature = {
      stage: STAGE.basins,
      fit: (beneath) => filledTo(level.add(context.job(lowestShoreJob, { outline, beneath }).row(0).x)),
    };
    return { feature: levelFrom === 'land' ? fitted : filledTo(level), region: { outline } };
  },
});
