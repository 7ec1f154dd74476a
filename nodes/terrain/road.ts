import { defineNode, input, radians, STAGE } from '../../src/sdk';
import type { FittedFeature, Float, JobDefinition, Layer } from '../../src/sdk';
import { roadLevels } from '../../src/geometry/profile';
import { courseOf, levelledLine, type LineOverLand } from '../shared/terrain/course';
import { CURVED_INPUT, falloffInput } from '../shared/terrain/feature-inputs';
import { fadeOutside, KERB, paving } from '../shared/terrain/sampling';

/** How far a graded road stays above water. */
const CLEARANCE = 0.6;

const gradeJob: JobDefinition<LineOverLand & { steepest: number }, { table: Float32Array }> = {
  name: 'road grade',
  run: (line) =>
    levelledLine(line, 0, (stations, gaps) => roadLevels(stations, gaps, Math.tan(line.steepest), CLEARANCE)),
};

export default defineNode({
  type: 'road',
  title: 'Road',
  help: 'A strip along a line, level across, at one height or graded to the land. It is also a path for Path Follow.',
  formula: 'height × fade, where fade eases from 1 at the kerb to 0 at falloff outside it',
  keywords: ['street', 'track', 'trail', 'way'],
  inputs: {
    line: input.outline(
      [
        [-28, -10],
        [-8, -4],
        [8, 6],
        [28, 10],
      ],
      { unit: 'm', min: 2 },
    ),
    width: input.amount(4, 'm', [1, 20], { rate: 'constant' }),
    height: input.float(0, { unit: 'm', range: [-20, 50], rate: 'sample' }),
    falloff: falloffInput(5),
    mix: input.choice(['replace', 'blend', 'add']),
    grade: input.choice(['level', 'graded'], {
      starter: 'graded',
      help: 'A graded road follows the land and banks over water. Its height then counts from the land.',
    }),
    steepest: input.amount(7, '°', [1, 25], {
      max: 89,
      rate: 'constant',
      help: 'The most that a graded road climbs. 7° is about 12%.',
    }),
    curved: CURVED_INPUT,
  },
  outputs: { feature: 'feature', path: 'path' },
  build({ line, width, height, falloff, mix, grade, steepest, curved }, context) {
    const halfWidth = width.mul(0.5);
    const course = courseOf(line, curved, halfWidth, falloff.max(KERB), context);
    const paved = (distance: Float, surface: Float): Layer => {
      const outside = distance.sub(halfWidth);
      const road = paving(outside);
      return { key: context.key, weight: fadeOutside(outside, falloff), shape: { mix, height: surface }, road };
    };
    const graded: FittedFeature = {
      stage: STAGE.roads,
      fit(beneath) {
        const nearest = course.measure(
          context.job(gradeJob, { stations: course.stations, beneath, steepest: radians(steepest) }),
        );
        return paved(nearest.distance, nearest.height.add(height));
      },
    };
    return { feature: grade === 'graded' ? graded : paved(course.measure().distance, height), path: course.path };
  },
});
