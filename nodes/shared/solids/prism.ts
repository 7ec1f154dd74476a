import earcut from 'earcut';
import { boundsOf } from '../../../src/geometry/polygon';
import { anticlockwise, loopsOf } from '../../../src/geometry/ribbon';
import { areaOf, segmentsOf } from '../../../src/geometry/segments';
import { yawed } from '../../../src/geometry/vectors';
import { groundHeight, type JobDefinition, type Pair, type Prism, type Solid, type Solids } from '../../../src/sdk';
import { between, wallsAlong, type HeightOverGround } from './walls';

const RIM_THICKNESS = 0.04;
const FILL_STRIPS = 32;

export const prismJob: JobDefinition<HeightOverGround & { outline: readonly Pair[] }, Prism & Solids> = {
  name: 'prism',
  demand: ({ outline }) => ({ effort: outline.length * 70_000 }),
  run({ outline: drawn, height, ground }) {
    const outline = anticlockwise(drawn);
    const levels = outline.map(([x, z]) => groundHeight(ground, x, z));
    const bottom = Math.min(...levels);
    const top = Math.max(...levels) + height;
    const rim = wallsAlong(outline, true, RIM_THICKNESS, bottom, top).stretches;
    const yaw = rim.reduce((longest, side) => (side.half[0] > longest.half[0] ? side : longest), rim[0]!)?.yaw ?? 0;
    const fill = stripsInside(outline, yaw).map((strip) => between(strip, bottom, top));
    const outlines = loopsOf(outline);
    const filled = { bottom, top, triangles: outlines.flatMap(trianglesIn) };
    return { solids: [...rim, ...fill], outlines, filled, outline, bottom, top };
  },
};

function trianglesIn(outline: readonly Pair[]): Pair[][] {
  const order = earcut(outline.flat());
  return Array.from({ length: order.length / 3 }, (_, at) =>
    order.slice(at * 3, at * 3 + 3).map((corner) => outline[corner]!),
  )
    .filter((corners) => areaOf(corners) !== 0)
    .map(anticlockwise);
}

/** Boxes at a yaw that fill most of an outline and never leave it. A rectangle at that yaw takes one. */
function stripsInside(outline: readonly Pair[], yaw: number): Solid[] {
  const turned = outline.map(([x, z]): Pair => {
    const [along, , across] = yawed([x, 0, z], -yaw);
    return [along, across];
  });
  const { low, high } = boundsOf(turned);
  const depth = (high[1] - low[1]) / FILL_STRIPS;
  const strips: { from: number; to: number; near: number; far: number }[] = [];
  for (let strip = 0; strip < FILL_STRIPS && depth > 0; strip++) {
    const near = low[1] + strip * depth;
    const far = low[1] + (strip + 1) * depth;
    for (const [from, to] of clearSpans(turned, near + depth * 1e-3, far - depth * 1e-3)) {
      const same = strips.find((it) => it.far === near && Math.abs(it.from - from) + Math.abs(it.to - to) < 1e-6);
      if (same) same.far = far;
      else strips.push({ from, to, near, far });
    }
  }
  return strips.map(({ from, to, near, far }) => ({
    shape: 'box',
    centre: yawed([(from + to) / 2, 0, (near + far) / 2], yaw),
    half: [(to - from) / 2, 0, (far - near) / 2],
    yaw,
  }));
}

/** The stretches of a band that lie inside an outline, and that no edge enters. */
function clearSpans(outline: readonly Pair[], near: number, far: number): Pair[] {
  const entering = segmentsOf(outline, true).flatMap(({ from: [x, z], to: [toX, toZ] }) => {
    if (Math.max(z, toZ) < near || Math.min(z, toZ) > far) return [];
    const cut = (endX: number, endZ: number): number =>
      endZ >= near && endZ <= far ? endX : x + ((toX - x) * ((endZ < near ? near : far) - z)) / (toZ - z);
    const ends = [cut(x, z), cut(toX, toZ)];
    return [{ from: Math.min(...ends), to: Math.max(...ends), crosses: z < near !== toZ < near }];
  });
  const spans: Pair[] = [];
  let reached = -Infinity;
  let isInside = false;
  for (const { from, to, crosses } of entering.sort((a, b) => a.from - b.from)) {
    if (isInside && from > reached) spans.push([reached, from]);
    reached = Math.max(reached, to);
    isInside = isInside !== crosses;
  }
  return spans;
}
