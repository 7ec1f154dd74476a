// Finds a place for a new terrain feature, or a text or a picture, where it spoils the least of what is there.

import type { Json, Pair, Triple } from '../document/types';
import { boundsOf } from '../geometry/polygon';
import { partWay } from '../geometry/segments';
import { FIELD_LANE, sampleField, type Field } from '../ir/scene';
import type { NodeDefinition } from '../sdk/node';
import { scaleOf, sizedInputs, toCentimetres, type Site } from './sizing';

/** Along each edge of a line, and along each side of an area. */
const SAMPLES = 9;
const SHARES = Array.from({ length: SAMPLES }, (_, at) => at / (SAMPLES - 1));
/** Of the way from the middle to the world's edge, which an area keeps within. */
const INLAND = 0.92;
/** Ground under water or paving counts as higher by this share of the world's height. */
const TAKEN = 0.3;
/** Of the world's height: a smaller gain than this is no reason to move. */
const LEAST_GAIN = 0.002;
/** Of the sky over the roofs, the share that is left free above a text or a picture, and below it. */
const HEADROOM = 0.1;
/** One that would shrink below this share of its height stays where it is, which is most likely indoors. */
const LEAST_SHRUNK = 0.25;

/** The `centre` and `height` that lift an upright shape clear of what it would stand in. Nothing, if it is clear already. */
export function aboveRoofs(
  inputs: Record<string, Json>,
  { world, isOnFoot, standing = [] }: Site,
): Record<string, Json> {
  const { centre, width, height } = inputs as { centre?: Triple; width?: number; height?: number };
  if (!centre || !width || !height || isOnFoot || world.dimensions === 2) return {};
  const [x, y, z] = centre;
  const top = standing
    .filter(({ low, high }) => low[0] < x + width / 2 && high[0] > x - width / 2 && low[2] <= z && high[2] >= z)
    .reduce((most, { high }) => Math.max(most, high[1]), -Infinity);
  const sky = world.size[1] - top;
  const fitted = Math.min(height, sky * (1 - 2 * HEADROOM));
  if (top < y - height / 2 || fitted < height * LEAST_SHRUNK) return {};
  return { centre: [x, toCentimetres(top + sky * HEADROOM + fitted / 2), z], height: toCentimetres(fitted) };
}

/** The points of a centre, a line or an outline, moved to the lowest free ground among a few choices. */
export function lowestSite(
  points: readonly Pair[],
  definition: NodeDefinition,
  { world, ground }: Site,
): readonly Pair[] {
  if (!ground) return points;
  const half: Pair = [world.size[0] / 2, world.size[2] / 2];
  const isLine = Object.values(definition.inputs).some(({ type, min = 0 }) => type === 'outline' && min < 3);
  const { radius } = sizedInputs(definition, scaleOf(world));
  const reach = typeof radius === 'number' ? radius : 0;
  const choices = isLine ? turnsOf(points, half) : shiftsOf(points, half, reach);
  const costs = choices.map((each) => costOf(isLine ? alongLine(each) : overArea(each, reach), ground, world.size[1]));
  const least = Math.min(...costs);
  return choices[costs.findIndex((cost) => cost <= least + world.size[1] * LEAST_GAIN)] ?? points;
}

/** A line keeps its distance from the middle, so that it still runs from edge to edge. */
function turnsOf(points: readonly Pair[], [wide, deep]: Pair): (readonly Pair[])[] {
  const turned = (line: readonly Pair[]): Pair[] => line.map(([x, z]) => [(-z / deep) * wide, (x / wide) * deep]);
  return [points, turned(points), turned(turned(points)), turned(turned(turned(points)))];
}

function shiftsOf(points: readonly Pair[], half: Pair, reach: number): (readonly Pair[])[] {
  const { low, high } = boundsOf(points);
  const [acrossX, acrossZ] = ([0, 1] as const).map((axis) => {
    const least = -half[axis] * INLAND + reach - low[axis];
    const most = half[axis] * INLAND - reach - high[axis];
    return least < most ? [0, most, least, (least + most) / 2] : [0];
  });
  return acrossX!.flatMap((dx) => acrossZ!.map((dz) => points.map(([x, z]): Pair => [x + dx, z + dz])));
}

function alongLine(points: readonly Pair[]): Pair[] {
  return points.slice(1).flatMap((to, edge) => SHARES.map((share) => partWay(points[edge]!, to, share)));
}

function overArea(points: readonly Pair[], reach: number): Pair[] {
  const { low, high } = boundsOf(points);
  const at = (axis: 0 | 1, share: number): number => low[axis] - reach + (high[axis] - low[axis] + 2 * reach) * share;
  return SHARES.flatMap((across) => SHARES.map((down): Pair => [at(0, across), at(1, down)]));
}

function costOf(samples: readonly Pair[], ground: Field, worldHeight: number): number {
  const costs = samples.map(([x, z]) => {
    const isTaken = sampleField(ground, x, z, FIELD_LANE.water) + sampleField(ground, x, z, FIELD_LANE.road) > 0;
    return Math.max(sampleField(ground, x, z, FIELD_LANE.height), 0) + (isTaken ? worldHeight * TAKEN : 0);
  });
  return costs.reduce((sum, cost) => sum + cost) / costs.length;
}
