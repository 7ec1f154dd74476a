import { defineNode, input, smoothStep, STAGE, surfaceAt } from '../../src/sdk';
import type {
  Deferred,
  Field,
  FittedFeature,
  Float,
  JobDefinition,
  JobResult,
  JoinedWaters,
  Layer,
  Pair,
  Region,
} from '../../src/sdk';
import { subdivide } from '../../src/geometry/spline';
import { dammedOutline } from '../../src/geometry/water-levels';
import { CURVED_INPUT, falloffInput } from '../shared/terrain/feature-inputs';
import { splineOf } from '../shared/terrain/outlines';
import { outlineInput } from '../shared/maths/outline-distance';
import { distanceToOutline, fadeOutside } from '../shared/terrain/sampling';
import { levelsOf, shoreReach } from '../shared/terrain/waters';

/** A lake that sinks by less than this, in metres, does not say so. */
const NOTICEABLE = 0.25;

interface Filled extends JobResult {
  readonly outline: readonly Pair[];
  readonly level: number;
}

const lowestShoreJob: JobDefinition<{ outline: readonly Pair[]; beneath: Field; above: number }, Filled> = {
  name: 'lowest shore',
  run({ outline, beneath, above }) {
    const shore = subdivide([...outline, outline[0]!], beneath.size[0] / beneath.resolution);
    const heights = shore.map(([x, z]) => surfaceAt(beneath, x, z));
    const table = Float32Array.of(Math.fround(Math.min(...heights)) + above, 0, 0, 0);
    return { outline, level: table[0]!, table };
  },
};

const joinedLevelJob: JobDefinition<{ waters: JoinedWaters; key: string; alone: Filled }> = {
  name: 'joined level',
  run({ waters, key, alone }) {
    const level = levelsOf(waters, key)[0]!;
    const drop = alone.level - level;
    const warning = `It stands ${drop.toFixed(1)} m below its level, since it drains into lower water that it touches, or over a lower replace feature that is wired after it. Move them apart, or give it that level.`;
    return { table: Float32Array.of(level, 0, 0, 0), warning: drop > NOTICEABLE ? warning : undefined };
  },
};

/** Its whole result is the list of points, as a curve's is. */
const shoreJob: JobDefinition<{ waters: JoinedWaters; key: string; alone: Filled }> = {
  name: 'shore',
  run({ waters, key, alone: { outline } }) {
    const lakes = waters.bodies.flatMap(({ water, levels }) =>
      'outline' in water ? [{ outline: water.outline, level: levels[0]! }] : [],
    );
    const shore = dammedOutline({ outline, level: levelsOf(waters, key)[0]! }, lakes, waters.rim);
    // The very same list spares the jobs that read it.
    if (shore === outline) return outline as JobResult;
    const warning =
      'Its shore is drawn back, to leave room for a dam above a lower lake. Move them apart, or overlap them to make one lake.';
    return Object.assign([...shore], { warning });
  },
};

export default defineNode({
  type: 'lake',
  role: 'cover',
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
  sizes: {
    outline: { start: [[13, 19], [16, 14], [21, 13], [26, 16], [27, 21], [24, 26], [19, 27], [14, 24]] }, // prettier-ignore
    depth: { start: 1.5, growth: 0.5 },
    falloff: { start: 3 },
  },
  outputs: { feature: 'feature', region: 'region' },
  build({ outline: drawn, level, depth, falloff, mix, levelFrom, curved }, context) {
    const outline = splineOf(drawn, true, curved, context);
    const { key } = context;
    const filledTo = (surface: Float, body: Deferred<Filled>, shore = outline): Layer => {
      const distance = distanceToOutline(shore, context, falloff.max(shoreReach()));
      const deepness = smoothStep(0, depth.mul(3), distance.neg());
      const core = smoothStep(0.9, 1, deepness);
      return {
        key,
        weight: fadeOutside(distance, falloff),
        shape: { mix, height: surface.sub(depth.mul(deepness)) },
        water: { level: surface, covers: distance.lt(0), shore: { key, body, distance, core } },
        settle(waters) {
          const met = { waters, key, alone: body };
          const dammed = context.job(shoreJob, met) as unknown as Region['outline'];
          return filledTo(context.job(joinedLevelJob, met).row(0).x, body, dammed);
        },
      };
    };
    const fitted: FittedFeature = {
      stage: STAGE.basins,
      fit(beneath) {
        const filled = context.job(lowestShoreJob, { outline, beneath, above: level });
        return filledTo(filled.row(0).x, filled);
      },
    };
    return { feature: levelFrom === 'land' ? fitted : filledTo(level, { outline, level }), region: { outline } };
  },
});
