import { defineNode, float, input, sampleGround, samplePosition, smoothStep, STAGE } from '../../src/sdk';
import type { JobDefinition } from '../../src/sdk';
import { riverLevels } from '../../src/geometry/profile';
import { courseOf, levelledLine, type LineOverLand } from '../shared/terrain/course';
import { CURVED_INPUT, falloffInput } from '../shared/terrain/feature-inputs';
import { fadeOutside } from '../shared/terrain/sampling';

/** How far the banks stand above the water, for each metre of its depth. */
const FREEBOARD = 0.35;
const BANK_SLOPE = 0.4;
/** A tapering river starts at this share of its width. */
const SOURCE_WIDTH = 0.3;

const levelsJob: JobDefinition<LineOverLand & { halfWidth: number; freeboard: number }, { table: Float32Array }> = {
  name: 'river levels',
  run: (line) => levelledLine(line, line.halfWidth, (stations, gaps) => riverLevels(stations, gaps, line.freeboard)),
};

export default defineNode({
  type: 'river',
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
  outputs: { feature: 'feature', path: 'path' },
  build({ line, width, depth, taper, falloff, mix, curved }, context) {
    const halfWidth = width.mul(0.5);
    const freeboard = depth.mul(FREEBOARD);
    const bankWidth = freeboard.div(BANK_SLOPE);
    const course = courseOf(line, curved, halfWidth, falloff.add(bankWidth), context);
    return {
      feature: {
        stage: STAGE.waterways,
        fit(beneath) {
          const levels = context.job(levelsJob, { stations: course.stations, beneath, halfWidth, freeboard });
          const { distance, height: level, along } = course.measure(levels);
          const start = levels.row(0);
          const end = levels.row(levels.rowCount.sub(1));
          const fromSource = start.y.ge(end.y).select(along, end.w.sub(along));
          const half = halfWidth.mul(float(SOURCE_WIDTH).mix(1, smoothStep(0, taper, fromSource.max(0))));
          const across = distance.div(half.max(1e-3)).min(1);
          const outside = distance.sub(half);
          const channel = depth.mul(float(1).sub(across.mul(across)));
          const bank = outside.mul(BANK_SLOPE).clamp(0, freeboard);
          // It gives way where a lake is already deeper, so that its banks do not run out into the lake.
          const standing = sampleGround(beneath, samplePosition).water;
          const own = smoothStep(channel.add(0.05), channel.mul(0.5), standing);
          return {
            key: context.key,
            weight: fadeOutside(outside.sub(bankWidth), falloff).mul(own),
            shape: { mix, height: level.sub(channel).add(bank) },
            water: { level, covers: outside.lt(0) },
          };
        },
      },
      path: course.path,
    };
  },
});
