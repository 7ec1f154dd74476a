import earcut from 'earcut';
import { boundsOf } from '../../../src/geometry/polygon';
import { anticlockwise, loopsOf, ribbonAround, withoutRepeats } from '../../../src/geometry/ribbon';
import { areaOf } from '../../../src/geometry/segments';
import { segmentsOf } from '../../../src/geometry/segments';
import { plus, yawed } from '../../../src/geometry/vectors';
import { groundHeight } from '../../../src/sdk';
import type { Field, JobDefinition, Pair, Prism, Solid, Solids, Triple } from '../../../src/sdk';

/** Over terrain, a wall is built in pieces of about this length, each of which stands on its own ground. */
const PIECE_LENGTH = 3;
const MOST_PIECES = 8192;
const RIM_THICKNESS = 0.04;
const FILL_STRIPS = 32;

interface HeightOverGround {
  readonly height: number;
  readonly ground: Field | undefined;
}

type Wall = Readonly<Record<'stretches' | 'bends', readonly Solid[]>>;

/** A box along each stretch of a line, and a column at each bend, so that the wall has no notch and no overhang. */
export function wallsAlong(
  points: readonly Pair[],
  closed: boolean,
  thickness: number,
  bottom: number,
  top: number,
): Wall {
  const middle = (bottom + top) / 2;
  const halfHeight = Math.abs(top - bottom) / 2;
  const halfThickness = thickness / 2;
  const isRing = closed && points.length > 2;
  const stretches = segmentsOf(points, isRing).flatMap(({ from: [x, z], to: [toX, toZ] }): Solid[] => {
    const length = Math.hypot(toX - x, toZ - z);
    if (length === 0) return [];
    const centre = [(x + toX) / 2, middle, (z + toZ) / 2] as const;
    return [{ shape: 'box', centre, half: [length / 2, halfHeight, halfThickness], yaw: Math.atan2(z - toZ, toX - x) }];
  });
  const bends = (isRing ? points : points.slice(1, -1)).map(([x, z]): Solid => ({
    shape: 'column',
    centre: [x, middle, z],
    half: [halfThickness, halfHeight, halfThickness],
  }));
  return { stretches, bends };
}

function between(solid: Solid, bottom: number, top: number): Solid {
  const { centre, half } = solid;
  return { ...solid, centre: [centre[0], (bottom + top) / 2, centre[2]], half: [half[0], (top - bottom) / 2, half[2]] };
}

function onGround({ stretches, bends }: Wall, { ground, height }: HeightOverGround): Solid[] {
  const solids = [...stretches, ...bends];
  const length = solids.reduce((sum, { half }) => sum + half[0] * 2, 0);
  const longest = Math.max(PIECE_LENGTH, length / MOST_PIECES);
  return solids.flatMap((solid, index) => {
    const count = index < stretches.length ? Math.ceil((solid.half[0] * 2) / longest) : 1;
    const half = solid.half[0] / count;
    return Array.from({ length: count }, (_, piece) => {
      const along = (end: number): Triple =>
        plus(solid.centre, yawed([(piece * 2 + 1 + end) * half - solid.half[0], 0, 0], solid.yaw));
      const levels = [-1, 0, 1].map(along).map(([x, , z]) => groundHeight(ground, x, z));
      const part: Solid = { ...solid, centre: along(0), half: [half, 0, solid.half[2]] };
      return between(part, Math.min(...levels) - solid.half[2], Math.max(...levels) + height);
    });
  });
}

type WallInput = HeightOverGround & { line: readonly Pair[]; closed: boolean; thickness: number };

export const wallJob: JobDefinition<WallInput, Solids> = {
  name: 'wall',
  run(wall) {
    const { closed, thickness, height, ground } = wall;
    const points = withoutRepeats(wall.line, closed);
    const parts = wallsAlong(points, closed, thickness, 0, height);
    const solids = ground ? onGround(parts, wall) : [...parts.stretches, ...parts.bends];
    return { solids, outlines: [ribbonAround(points, closed, thickness)] };
  },
};

export const prismJob: JobDefinition<HeightOverGround & { outline: readonly Pair[] }, Prism & Solids> = {
  name: 'prism',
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
  ).filter((corners) => areaOf(corners) !== 0);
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
