import { float, input, procedure, samplePosition, smoothStep, vec3 } from '../../src/sdk';
import type { Bool, BuildContext, Float, InputSpec, JobDefinition, Literal, Pair, Region, Vec3 } from '../../src/sdk';
import { boundsOf } from '../../src/geometry/polygon';
import { nearestOnLine, polylineJob } from './polyline';

export const ON_MAP = vec3(1, 0, 1);

export function outlineInput(points: readonly Pair[]): InputSpec<Literal<readonly Pair[]>> {
  return input.outline(points, { unit: 'm', min: 3 });
}

export function falloffInput(metres: number): InputSpec<Float> {
  return input.float(metres, {
    unit: 'm',
    min: 0,
    range: [0, 50],
    rate: 'sample',
    help: 'The width of the fade outside it.',
  });
}

export interface NearestOnOutline {
  /** On the outline, at y = 0. */
  readonly point: Vec3;
  /** On the map, and negative inside. */
  readonly distance: Float;
}

/** Measures from any point, such as an agent's position, to the edge of a region. */
export function nearestOnOutline({ outline }: Region, from: Vec3, context: BuildContext): NearestOnOutline {
  const line = context.job(polylineJob, { points: outline, closed: true, flat: true });
  const { point, distance, inside } = nearestOnLine(line, from, ON_MAP);
  return { point, distance: inside.gt(0).select(distance.neg(), distance) };
}

/** Stands for the distance to something that is too far away to matter. */
export const FAR = 1e9;

/** From a terrain sample to an outline: negative inside it. Samples further out than `reach` may just get `FAR`. */
export function distanceToOutline(outline: Region['outline'], context: BuildContext, reach?: Float): Float {
  const measure = (point: Vec3): { distance: Float } => nearestOnOutline({ outline }, point, context);
  if (!reach) return measure(samplePosition).distance;
  return onlyWhere(isNearPoints(outline, reach, context), { distance: FAR }, measure).distance;
}

const boundsJob: JobDefinition<{ points: readonly Pair[] }, { table: Float32Array }> = {
  name: 'bounds',
  run({ points }) {
    const { low, high } = boundsOf(points);
    return { table: Float32Array.of(...low, ...high) };
  },
};

/** Whether the terrain sample lies within `reach` of the box round some points. */
export function isNearPoints(points: Region['outline'], reach: Float, context: BuildContext): Bool {
  const box = context.job(boundsJob, { points }).row(0);
  const { x, z } = samplePosition;
  return box.x.sub(x).max(x.sub(box.z)).max(box.y.sub(z)).max(z.sub(box.w)).le(reach.max(0).add(0.01));
}

/** Works values out only for the terrain samples where they matter. What does not use `point` is not skipped. */
export function onlyWhere<Name extends string>(
  matters: Bool,
  elsewhere: Readonly<Record<Name, number>>,
  build: (point: Vec3) => Readonly<Record<NoInfer<Name>, Float>>,
): Record<Name, Float> {
  return procedure((block) => {
    const results = (Object.keys(elsewhere) as Name[]).map(
      (name) => [name, block.variable(float(elsewhere[name]))] as const,
    );
    block.when(matters, (near) => {
      const values = build(near.get(near.variable(samplePosition)));
      for (const [name, variable] of results) near.set(variable, values[name]);
    });
    return Object.fromEntries(results.map(([name, variable]) => [name, block.get(variable)])) as Record<Name, Float>;
  });
}

/** A sample this near an outline is on it, whichever way rounding went. */
const ON_THE_LINE = 1e-4;

/** 1 on and inside an outline, easing to 0 over the falloff outside it. */
export function fadeOutside(distance: Float, falloff: Float): Float {
  return float(1).sub(smoothStep(ON_THE_LINE, falloff.max(ON_THE_LINE), distance));
}
