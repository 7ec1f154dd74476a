import { defineNode, input, radians, STAGE } from '../../src/sdk';
import type { FittedFeature, Float, Job, JobDefinition, JobResult, JoinedWaters, Layer } from '../../src/sdk';
import { envelopeAbove, roadLevels } from '../../src/geometry/profile';
import { gapsAlong } from '../../src/geometry/segments';
import { roadBridgesJob } from '../shared/terrain/bridges';
import { courseOf, lineAt, survey, type LineOverLand, type Stations } from '../shared/terrain/course';
import { CURVED_INPUT, falloffInput } from '../shared/terrain/feature-inputs';
import { fadeOutside, FAR, KERB, paving, type ToLine } from '../shared/terrain/sampling';
import { levelsBeside } from '../shared/terrain/waters';

/** How far a graded road stays above water. */
const CLEARANCE = 0.6;

/** How far any road stays above the sea. */
const SEA_WALL = 0.2;
/** A level road that water lifts by less than this does not say so. */
const NOTICEABLE = 0.25;

interface Grade extends JobResult {
  readonly heights: readonly number[];
}

const gradeJob: JobDefinition<LineOverLand & { steepest: number }, Grade> = {
  name: 'road grade',
  run(line) {
    const { points } = line.stations;
    const heights = roadLevels(survey(line, 0), gapsAlong(points), Math.tan(line.steepest), CLEARANCE);
    return { heights, table: lineAt(points, heights) };
  },
};

interface Lift {
  readonly stations: Stations;
  readonly waters: JoinedWaters;
  readonly halfWidth: number;
  readonly steepest: number;
  readonly grade: Grade | undefined;
  /** The height of a level road, where that is the same all along. */
  readonly level: number | undefined;
}

/** The lowest that the road may lie, if it is to cut the bank of no water that it crosses or runs beside. */
const liftJob: JobDefinition<Lift> = {
  name: 'road lift',
  run({ stations: { points }, waters, halfWidth, steepest, grade, level = Infinity }) {
    const beside = levelsBeside(waters, points, halfWidth + waters.rim * 1.5);
    const heights = envelopeAbove(beside, gapsAlong(points), Math.tan(steepest)).map((least, at) =>
      Math.max(least, waters.seaLevel + SEA_WALL, grade?.heights[at] ?? -FAR),
    );
    const lift = heights.reduce((most, height) => Math.max(most, height)) - level;
    const warning = `It climbs ${lift.toFixed(1)} m above its height, to stay out of the water. Raise its height, or set its grade to graded.`;
    return { table: lineAt(points, heights), warning: lift > NOTICEABLE ? warning : undefined };
  },
};

export default defineNode({
  type: 'road',
  role: 'cover',
  title: 'Road',
  help: 'A strip along a line, level across, at one height or graded to the land, with a bridge over any water. It is also a path for Path Follow.',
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
      help: 'A graded road follows the land. Its height then counts from the land.',
    }),
    steepest: input.amount(7, '°', [1, 25], {
      max: 89,
      rate: 'constant',
      whenIdle: 'A level road climbs only to a bridge, and there is no water.',
      help: 'The most that it climbs, if it is graded or has to rise to a bridge. 7° is about 12%.',
    }),
    curved: CURVED_INPUT,
  },
  sizes: {
    line: { start: [[-31, -18], [-12, -24], [10, -22], [31, -25]] }, // prettier-ignore
    width: { start: 2, growth: 0.5 },
    falloff: { start: 2 },
  },
  outputs: { feature: 'feature', path: 'path' },
  build({ line, width, height, falloff, mix, grade, steepest, curved }, context) {
    const halfWidth = width.mul(0.5);
    const course = courseOf(line, curved, halfWidth, falloff.max(KERB), context);
    const { stations } = course;
    const slope = radians(steepest);
    const paved = (distance: Float, surface: Float): Layer => {
      const outside = distance.sub(halfWidth);
      return {
        key: context.key,
        weight: fadeOutside(outside, falloff),
        shape: { mix, height: surface },
        road: paving(outside),
        bridges(land) {
          const bridges = context.job(roadBridgesJob, { line: stations, width, land });
          context.show({ kind: 'bridges', bridges });
          return bridges;
        },
      };
    };
    const lifted = (waters: Job<JoinedWaters>, profile?: Job<Grade>): ToLine => {
      const level = !profile && height.rate === 'constant' ? height : undefined;
      return course.measure(
        context.job(liftJob, { stations, waters, halfWidth, steepest: slope, grade: profile, level }),
      );
    };
    const onGrade = (nearest: ToLine): Layer => paved(nearest.distance, nearest.height.add(height));
    const graded: FittedFeature = {
      stage: STAGE.roads,
      fit(beneath) {
        const profile = context.job(gradeJob, { stations, beneath, steepest: slope });
        return { ...onGrade(course.measure(profile)), settle: (waters) => onGrade(lifted(waters, profile)) };
      },
    };
    const level = (): Layer => ({
      ...paved(course.measure().distance, height),
      settle(waters) {
        const least = lifted(waters);
        return paved(least.distance, height.max(least.height));
      },
    });
    return { feature: grade === 'graded' ? graded : level(), path: course.path };
  },
});
