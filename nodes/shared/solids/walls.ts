import * as portable from '../../../src/geometry/portable-maths';
import { ribbonAround, withoutRepeats } from '../../../src/geometry/ribbon';
import { segmentsOf } from '../../../src/geometry/segments';
import { plus, yawed } from '../../../src/geometry/vectors';
import { groundHeight } from '../../../src/sdk';
import type { Field, JobDefinition, Pair, Solid, Solids, Triple } from '../../../src/sdk';

/** Over terrain, a wall is built in pieces of about this length, each of which stands on its own ground. */
const PIECE_LENGTH = 3;
const MOST_PIECES = 8192;

export interface HeightOverGround {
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
    return [
      { shape: 'box', centre, half: [length / 2, halfHeight, halfThickness], yaw: portable.atan2(z - toZ, toX - x) },
    ];
  });
  const bends = (isRing ? points : points.slice(1, -1)).map(([x, z]): Solid => ({
    shape: 'column',
    centre: [x, middle, z],
    half: [halfThickness, halfHeight, halfThickness],
  }));
  return { stretches, bends };
}

export function between(solid: Solid, bottom: number, top: number): Solid {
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
  demand: ({ line }) => ({ effort: line.length * 10_000, bytes: line.length * 600 }),
  run(wall) {
    const { closed, thickness, height, ground } = wall;
    const points = withoutRepeats(wall.line, closed);
    const parts = wallsAlong(points, closed, thickness, 0, height);
    const solids = ground ? onGround(parts, wall) : [...parts.stretches, ...parts.bends];
    return { solids, outlines: [ribbonAround(points, closed, thickness)] };
  },
};
