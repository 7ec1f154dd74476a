import type { Demand, TriangleMesh } from '../../../src/sdk';
import { countSolids, overlapOf } from '../solids/bulk';
import type { Level } from './level';
import { surveyOf } from './survey';

const TRIANGLES_A_SOLID = 64;

interface Outline {
  /** The lowest corner of its box, and the highest. */
  readonly corners: readonly number[];
  /** As seen from above: the area of all its triangles, and the length of all their sides. */
  readonly area: number;
  readonly length: number;
}

const outlines = new WeakMap<TriangleMesh, Outline>();

/** It grows with the cells, and with the surfaces that lie over each. */
export function floorDemand(level: Level): Demand {
  const { obstacles } = level;
  const meshes = obstacles.flatMap(({ mesh }) => (mesh?.indices.length ? mesh : []));
  const shown = meshes.map(outlineOf);
  const ends = obstacles.flatMap(({ solids }) =>
    solids.flatMap(({ centre, half }) => [-1, 1].flatMap((sign) => centre.map((at, axis) => at + sign * half[axis]!))),
  );
  const positions = Float32Array.from(ends.concat(shown.flatMap(({ corners }) => corners)));
  const { grid, gait, top, bottom } = surveyOf(level, { positions, indices: new Uint32Array() });
  const { across, down, cell } = grid;
  const cells = across * down;
  const triangles = meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  // A closed mesh has an underside for each top.
  const ofMeshes =
    shown.reduce((sum, { area }) => sum + area / 2 / cell ** 2, 0) * shareInside(shown, cells * cell ** 2);
  const overlap = overlapOf(obstacles, [across * cell, 0, down * cell]) + ofMeshes / cells;
  const storeys = 1 + Math.min(overlap, (top - bottom) / gait.headroom - 2);
  const sides = shown.reduce((sum, { length }) => sum + length / cell, 0) * shareInside(shown, cells * cell ** 2);
  const loose = countSolids(obstacles) * TRIANGLES_A_SOLID;
  return {
    effort: cells * (1500 + overlap * 500) + sides * 30 + (triangles + loose) * 2000,
    bytes: cells * storeys * 100 + loose * 200,
  };
}

/** Of a level that is larger than the grid, as one in centimetres is. */
function shareInside(shown: readonly Outline[], gridArea: number): number {
  const widest = shown.reduce(
    (most, { corners }) => Math.max(most, (corners[3]! - corners[0]!) * (corners[5]! - corners[2]!)),
    0,
  );
  return Math.min(gridArea / widest, 1);
}

function outlineOf(mesh: TriangleMesh): Outline {
  if (outlines.has(mesh)) return outlines.get(mesh)!;
  const { positions, indices } = mesh;
  const corners = [...positions.subarray(0, 3), ...positions.subarray(0, 3)];
  positions.forEach((value, at) => {
    corners[at % 3] = Math.min(corners[at % 3]!, value);
    corners[3 + (at % 3)] = Math.max(corners[3 + (at % 3)]!, value);
  });
  let area = 0;
  let length = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const side = (corner: number, axis: number): number =>
      positions[indices[at + corner]! * 3 + axis]! - positions[indices[at]! * 3 + axis]!;
    area += Math.abs(side(1, 0) * side(2, 2) - side(1, 2) * side(2, 0)) / 2;
    length += Math.abs(side(1, 0)) + Math.abs(side(1, 2)) + Math.abs(side(2, 0)) + Math.abs(side(2, 2));
  }
  outlines.set(mesh, { corners, area, length });
  return outlines.get(mesh)!;
}
