import type { BuildContext, Float, JobDefinition, Literal, Pair } from '../../../src/sdk';
import { pointAlongLine } from './polyline';

/** Laid out as a line whose distance is the curve's x, so that the same bisection reads it. */
const curveJob: JobDefinition<{ points: readonly Pair[] }, { table: Float32Array }> = {
  name: 'curve',
  run: ({ points }) => ({ table: Float32Array.from(points.flatMap(([x, y]) => [y, 0, 0, x])) }),
};

export interface Curve {
  /** Beyond its ends the curve stays level. */
  at(x: Float): Float;
}

export function readCurve(points: Literal<readonly Pair[]>, context: BuildContext): Curve {
  const table = context.job(curveJob, { points });
  const end = table.row(table.rowCount.sub(1));
  return { at: (x) => x.ge(end.w).select(end.x, pointAlongLine(table, x).x) };
}
