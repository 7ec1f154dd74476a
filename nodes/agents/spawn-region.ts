import { defineNode, float, input, Random, sampleGround, vec3 } from '../../src/sdk';
import type { Float, Job, JobDefinition, Pair, Vec3 } from '../../src/sdk';
import { trapezoidsOf } from '../../src/geometry/trapezoids';
import { LAUNCH_INPUTS, launchVelocity } from '../shared/agents/launch';
import { lastWhere } from '../shared/maths/tables';

const MOST_SLICES = 2 ** 14;

/** Two rows a trapezoid: its two z and the area up to and with it, and then its two spans in x. */
const slicesJob: JobDefinition<{ outline: readonly Pair[] }, { table: Float32Array }> = {
  name: 'region slices',
  run({ outline }) {
    let area = 0;
    const rows = trapezoidsOf(outline, MOST_SLICES).flatMap(({ near, far, nearSpan, farSpan }) => {
      area += ((Math.abs(nearSpan[1] - nearSpan[0]) + Math.abs(farSpan[1] - farSpan[0])) / 2) * (far - near);
      return [near, far, area, 0, ...nearSpan, ...farSpan];
    });
    const [x, z] = outline[0]!;
    return { table: Float32Array.from(rows.length > 0 ? rows : [z, z, 0, 0, x, x, x, x]) };
  },
};

export default defineNode({
  type: 'spawn-region',
  role: 'filler',
  title: 'Spawn in Region',
  help: 'Starts agents evenly over the inside of an outline, such as a Region, a forest or a lake.',
  formula: 'p = a random point of the region, at a random share of the altitude above the ground',
  keywords: ['start', 'emit', 'outline', 'area', 'polygon'],
  readsGround: true,
  inputs: {
    region: input.optional('region', { help: 'Unwired, they start in the middle of the world.' }),
    altitude: input.amount(10, 'm', [0, 100], {
      rate: 'agent',
      help: 'Fliers start between half this and this above the ground.',
    }),
    ...LAUNCH_INPUTS,
  },
  outputs: { spawn: 'spawn' },
  build(inputs, context) {
    const random = Random.byPlacing(context.key);
    const place = inputs.region ? anywhereOn(context.job(slicesJob, inputs.region), random) : vec3(0);
    const floor = context.ground ? sampleGround(context.ground.field, place).surface : float(0);
    const y = floor.add(inputs.altitude.mul(random.fork(3).uniform().add(1).mul(0.5)));
    return { spawn: { position: vec3(place.x, y, place.z), velocity: launchVelocity(inputs, context.key) } };
  },
});

function anywhereOn(slices: Job, random: Random): Vec3 {
  const chance = (channel: number): Float => random.fork(channel).uniform();
  const last = slices.rowCount.shiftRight(1).sub(1);
  const area = slices.row(last.mul(2)).z.mul(chance(0));
  const slice = lastWhere(last.add(1), (index) => slices.row(index.sub(1).mul(2)).z.le(area));
  const depths = slices.row(slice.mul(2));
  const spans = slices.row(slice.mul(2).add(1));
  const nearWidth = spans.y.sub(spans.x).abs();
  const farWidth = spans.w.sub(spans.z).abs();
  // The wider end gets more of them: this inverts the area up to each depth.
  const width = nearWidth.mul(nearWidth).mix(farWidth.mul(farWidth), chance(1)).sqrt();
  const down = chance(1).mul(nearWidth.add(farWidth)).div(nearWidth.add(width));
  const x = spans.x.mix(spans.z, down).mix(spans.y.mix(spans.w, down), chance(2));
  return vec3(x, 0, depths.x.mix(depths.y, down));
}
