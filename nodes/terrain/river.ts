import { defineNode, FIELD_LANE, float, input, sampleField, smoothStep, STAGE } from '../../src/sdk';
import type { Field, Job, JobDefinition, JobResult, JoinedWaters, Layer } from '../../src/sdk';
import { riverLevels, runsBackwards } from '../../src/geometry/profile';
import { gapsAlong } from '../../src/geometry/segments';
import type { Stream } from '../../src/geometry/water-levels';
import { courseOf, lineAt, survey, type LineOverLand } from '../shared/terrain/course';
import { CURVED_INPUT, falloffInput } from '../shared/terrain/feature-inputs';
import { fadeOutside } from '../shared/terrain/sampling';
import { cellOf, levelsOf, shoreReach } from '../shared/terrain/waters';

/** How far the banks stand above the water, for each metre of its depth. */
const FREEBOARD = 0.35;
const BANK_SLOPE = 0.4;
/** A tapering river starts at this share of its width. */
const SOURCE_WIDTH = 0.3;

const levelsJob: JobDefinition<LineOverLand & { halfWidth: number; freeboard: number }, Stream & JobResult> = {
  name: 'river levels',
  run(line) {
    const { points } = line.stations;
    const stations = survey(line, line.halfWidth);
    const levels = riverLevels(stations, gapsAlong(points), line.freeboard);
    const brims = stations.map(({ surface }) => surface);
    const isReversed = runsBackwards(stations);
    return { points, levels, brims, isReversed, halfWidth: line.halfWidth, table: lineAt(points, levels) };
  },
};

const joinedLevelsJob: JobDefinition<{ waters: JoinedWaters; key: string; alone: Stream & JobResult }> = {
  name: 'joined levels',
  run: ({ waters, key, alone }) => ({ table: lineAt(alone.points, levelsOf(waters, key)) }),
};

const dryBedJob: JobDefinition<{ river: Stream & JobResult; land: Field; depth: number }> = {
  name: 'dry bed',
  run({ river: { points, halfWidth }, land, depth }) {
    // A grid that is too coarse for the river has gaps that say nothing of its bed.
    if (depth <= 0 || halfWidth * SOURCE_WIDTH < cellOf(land) * Math.SQRT1_2) return {};
    const isInWorld = (x: number, z: number): boolean =>
      Math.abs(x) < land.size[0] / 2 && Math.abs(z) < land.size[2] / 2;
    const dry = points.find(([x, z]) => isInWorld(x, z) && sampleField(land, x, z, FIELD_LANE.water) <= 0);
    if (!dry) return {};
    const place = dry.map((metres) => Math.round(metres)).join(', ');
    return {
      warning: `It runs dry at (${place}), where other features fill its bed. Set its mix to replace, and wire it after them.`,
    };
  },
};

export default defineNode({
  type: 'river',
  role: 'cover',
  title: 'River',
  help: 'Water that runs along a line from its higher end, and only downhill: it cuts a gorge through whatever rises in its way. It is also a path for Path Follow, in the order of its points.',
  formula: 'level = the lowest ground so far;  bed = level − depth × (1 − (distance / half width)²)',
  keywords: ['water', 'stream', 'brook', 'creek', 'canal', 'gorge'],
  inputs: {
    line: input.outline([[-28, -18], [-12, -4], [4, -8], [14, 8], [28, 16]], { unit: 'm', min: 2 }), // prettier-ignore
    width: input.amount(6, 'm', [1, 40], { rate: 'constant' }),
    depth: input.amount(1.2, 'm', [0.2, 8], { rate: 'constant' }),
    taper: input.amount(0, 'm', [0, 200], {
      rate: 'constant',
      starter: 15,
      help: 'The length over which it widens from its source.',
    }),
    falloff: falloffInput(8),
    mix: input.choice(['replace', 'blend', 'add']),
    curved: { ...CURVED_INPUT, default: true, starter: undefined },
  },
  sizes: {
    line: { start: [[-31, 17], [-18, 23], [-4, 21], [10, 25], [31, 19]] }, // prettier-ignore
    width: { start: 2.5, growth: 0.8 },
    depth: { start: 0.6, growth: 0.5 },
    taper: 'across',
    falloff: { start: 2 },
  },
  outputs: { feature: 'feature', path: 'path' },
  build({ line, width, depth, taper, falloff, mix, curved }, context) {
    const halfWidth = width.mul(0.5);
    const freeboard = depth.mul(FREEBOARD);
    const bankWidth = freeboard.div(BANK_SLOPE);
    const course = courseOf(line, curved, halfWidth, falloff.add(bankWidth).max(shoreReach()), context);
    const { key } = context;
    const flowingAt = (levels: Job, alone: Job<Stream & JobResult>): Layer => {
      const { distance, height: level, along } = course.measure(levels);
      const start = alone.row(0);
      const end = alone.row(alone.rowCount.sub(1));
      const fromSource = start.y.ge(end.y).select(along, end.w.sub(along));
      const half = halfWidth.mul(float(SOURCE_WIDTH).mix(1, smoothStep(0, taper, fromSource.max(0))));
      const across = distance.div(half.max(1e-3)).min(1);
      const outside = distance.sub(half);
      const channel = depth.mul(float(1).sub(across.mul(across)));
      const bank = outside.mul(BANK_SLOPE).clamp(0, freeboard);
      return {
        key,
        weight: fadeOutside(outside.sub(bankWidth), falloff),
        shape: { mix, height: level.sub(channel).add(bank) },
        water: { level, covers: outside.lt(0), shore: { key, body: alone, distance: outside, core: float(0) } },
        settle: (waters) => flowingAt(context.job(joinedLevelsJob, { waters, key, alone }), alone),
        check: (land) => context.job(dryBedJob, { river: alone, land, depth }),
      };
    };
    return {
      feature: {
        stage: STAGE.waterways,
        fit(beneath) {
          const alone = context.job(levelsJob, { stations: course.stations, beneath, halfWidth, freeboard });
          return flowingAt(alone, alone);
        },
      },
      path: course.path,
    };
  },
});
