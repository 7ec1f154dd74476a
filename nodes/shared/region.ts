import { float, input, procedure, samplePosition, smoothStep, vec3, world } from '../../src/sdk';
import type {
  Bool,
  BuildContext,
  Float,
  InputSpec,
  Job,
  JobDefinition,
  JobResult,
  Literal,
  Pair,
  Region,
  Vec3,
} from '../../src/sdk';
import { boundsOf } from '../../src/geometry/polygon';
import { splineThrough } from '../../src/geometry/spline';
import { cellOfSample, lineIndexJob } from './line-index';
import { nearestOnLine, nearestOnStretch, polylineJob } from './polyline';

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
  const cell = cellOfSample(index);
  const matters = cell.nearest.le(reach.max(0)).or(cell.side.lt(0));
  return onlyWhere(matters, { distance: FAR, signed: FAR, height: 0, along: 0 }, (from) => {
    const { distance, inside, point, along } = nearestOnStretch(line, cell, from, ON_MAP);
    const isInside = cell.side.lt(0).or(cell.side.eq(0).and(inside.gt(0)));
    return { distance, signed: isInside.select(distance.neg(), distance), height: point.y, along };
  });
}

export const CURVED_INPUT = input.bool(false, {
  rate: 'constant',
  starter: true,
  help: 'Joins the points with a smooth curve.',
});

const curveJob: JobDefinition<{ points: readonly Pair[]; closed: boolean; curved: boolean }> = {
  name: 'curve',
  run: ({ points, closed, curved }) => [...(curved ? splineThrough(points, closed) : points)] as JobResult,
};

/** Drawn points, or a curve through them. The job's whole result is the list, so it stands wherever one can. */
export function curveOf(
  points: Region['outline'],
  closed: boolean,
  curved: Bool,
  context: BuildContext,
): Region['outline'] {
  return context.job(curveJob, { points, closed, curved }) as unknown as Region['outline'];
}

const CIRCLE_SIDES = 24;

/** A round feature's region. One whose radius differs from place to place has only its centre. */
export function circleRegion(centre: Vec3, radius: Float): Region {
  const reach = radius.rate === 'constant' ? radius : float(0);
  const corner = (_: unknown, side: number): readonly [Float, Float] => {
    const angle = (side / CIRCLE_SIDES) * 2 * Math.PI;
    return [centre.x.add(reach.mul(Math.cos(angle))), centre.z.add(reach.mul(Math.sin(angle)))];
  };
  return { outline: Array.from({ length: CIRCLE_SIDES }, corner) };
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
