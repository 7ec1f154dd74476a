import { float, procedure, samplePosition, smoothStep, world } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Job, Region, Vec3 } from '../../../src/sdk';
import { lineIndexJob } from './line-index';
import { cellRow } from '../maths/cell-lists';
import { nearestOnLine, polylineJob } from '../maths/polyline';
import { ON_MAP } from '../maths/outline-distance';

/** Stands for the distance to something that is too far away to matter. */
export const FAR = 1e9;

/** From a terrain sample to an outline: negative inside it. Samples further out than `reach` may just get `FAR`. */
export function distanceToOutline(outline: Region['outline'], context: BuildContext, reach = float(FAR)): Float {
  const line = context.job(polylineJob, { points: outline, closed: true, flat: true });
  return measureToLine(line, context.job(lineIndexJob, { points: outline, closed: true, size: world.size }), reach)
    .signed;
}

export interface ToLine {
  readonly distance: Float;
  /** For a closed line, the distance made negative inside it. */
  readonly signed: Float;
  /** Of the nearest point of the line. */
  readonly height: Float;
  readonly along: Float;
}

/** From a terrain sample to a polyline's table, by way of its `lineIndexJob`. Beyond `reach` distances may be `FAR`. */
export function measureToLine(line: Job, index: Job, reach: Float): ToLine {
  const { x: first, y: count, z: nearest, w: side } = cellRow(index, samplePosition);
  const matters = nearest.le(reach.max(0)).or(side.lt(0));
  return onlyWhere(matters, { distance: FAR, signed: FAR, height: 0, along: 0 }, (from) => {
    const segments = { first: first.toInt(), count: count.toInt() };
    const { distance, inside, point, along } = nearestOnLine(line, from, ON_MAP, segments);
    const isInside = side.lt(0).or(side.eq(0).and(inside.gt(0)));
    return { distance, signed: isInside.select(distance.neg(), distance), height: point.y, along };
  });
}

/** The same value, as one that is known only where the work is not skipped. */
export type Inside = (value: Float) => Float;

/**
 * Works values out only for the terrain samples where they matter. What uses neither `point` nor a value from `inside`
 * is not skipped.
 */
export function onlyWhere<Name extends string>(
  matters: Bool,
  elsewhere: Readonly<Record<Name, number | Float>>,
  build: (point: Vec3, inside: Inside) => Readonly<Record<NoInfer<Name>, Float>>,
): Record<Name, Float> {
  return procedure((block) => {
    const results = Object.entries<number | Float>(elsewhere).map(
      ([name, value]) => [name as Name, block.variable(typeof value === 'number' ? float(value) : value)] as const,
    );
    block.when(matters, (near) => {
      const values = build(near.get(near.variable(samplePosition)), (value) => near.get(near.variable(value)));
      for (const [name, variable] of results) near.set(variable, values[name]);
    });
    return Object.fromEntries(results.map(([name, variable]) => [name, block.get(variable)])) as Record<Name, Float>;
  });
}

/** The same results with no work skipped, and so with no procedure round them, which a fold could not leave. */
export const everywhere: typeof onlyWhere = (matters, elsewhere, build) => {
  const values = build(samplePosition, (value) => value);
  const names = Object.keys(elsewhere) as (keyof typeof values)[];
  return Object.fromEntries(
    names.map((name) => [name, matters.select(values[name], elsewhere[name])]),
  ) as typeof values;
};

/** A sample this near an outline is on it, whichever way rounding went. */
const ON_THE_LINE = 1e-4;

/** 1 on and inside an outline, easing to 0 over the falloff outside it. */
export function fadeOutside(distance: Float, falloff: Float): Float {
  return float(1).sub(smoothStep(ON_THE_LINE, falloff.max(ON_THE_LINE), distance));
}

/** The width over which the edge of a road or a street fades, in metres. */
export const KERB = 0.6;

/** How much of a sample is paved, from how far it is outside the edge. */
export function paving(outside: Float): Float {
  return fadeOutside(outside.add(KERB / 2), float(KERB));
}
