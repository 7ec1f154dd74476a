import type { BuildContext, Float, Int, JobDefinition, Vec3 } from '../../../src/sdk';
import { erodedPeak, PEAK_SIDE } from '../../../src/geometry/erosion';
import { numberBetween } from '../maths/tables';

/** Four heights a row. It is made at unit size, so moving or resizing a mountain does not erode it again. */
const erodedPeakJob: JobDefinition<{ seed: number }, { table: Float32Array }> = {
  name: 'eroded peak',
  demand: () => ({ effort: 2e7 }),
  run({ seed }) {
    const table = new Float32Array(Math.ceil(PEAK_SIDE ** 2 / 4) * 4);
    table.set(erodedPeak(seed));
    return { table };
  },
};

/** From 0 to 1, at a place measured in radii from the centre. */
export function erodedHeight(local: Vec3, seed: Int, context: BuildContext): Float {
  const peak = context.job(erodedPeakJob, { seed: seed.bitAnd(0xffffff).toFloat() });
  const last = PEAK_SIDE - 1;
  const unclamped = local.add(1).mul(last / 2);
  const at = unclamped.clamp(0, last);
  const cell = at.floor().min(last - 1);
  const within = at.sub(cell);
  return numberBetween(peak, cell.z.mul(PEAK_SIDE).add(cell.x).toInt(), PEAK_SIDE, within.x, within.z);
}
