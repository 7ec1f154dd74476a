import { cellAt, type Lattice } from '../../../src/geometry/lattice';
import { groundHeight, type Triple } from '../../../src/sdk';
import { HEADER_ROWS } from '../maths/cell-lists';
import { ASIDE, FALLING, STRAYING, TRIANGLE_ROWS } from './layout';
import { NONE, type Floor } from './level';

/** A place is drawn this share of the way to the middle of its triangle, so that it is in no other. */
const INWARDS = 1e-5;

/** A point of a surface, in its units. */
export interface Place {
  readonly triangle: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface Found extends Place {
  /** In metres: how far aside the point is from there, and how far below. */
  readonly aside: number;
  readonly below: number;
}

/** The place on the floor for a point. `nearestFloor` chooses in the same way in a kernel. */
export function placeOf(floor: Floor, [x, given, z]: Triple): Found {
  const lowest = floor.table[(HEADER_ROWS - 1) * 4 + 3]!;
  const y = floor.terrain ? Math.max(given, groundHeight(floor.terrain, x, z)) : given;
  const first = nearest(floor, x, y, z);
  if (first.triangle === NONE) return first;
  const { left, near, cell } = floor.surface.grid;
  const below = y < lowest ? 0 : first.below;
  // A triangle from far off comes with the heights of another place.
  if (first.aside < cell) return { ...first, below };
  const second = nearest(floor, left + first.x * cell, first.y * cell, near + first.z * cell);
  return { ...second, aside: first.aside, below };
}

export function tilesOf(table: Float32Array): Lattice {
  return { left: table[0]!, near: table[2]!, cell: 1 / table[3]!, across: table[7]!, down: table[6]! + 1 };
}

function nearest({ table, gait, surface }: Floor, x: number, y: number, z: number): Found {
  const list = (HEADER_ROWS + cellAt(tilesOf(table), x, z)) * 4;
  const best = { triangle: NONE, x, y, z, aside: Infinity, below: 0 };
  let least = Infinity;
  for (let entry = 0; entry < table[list + 1]!; entry++) {
    const at = (table[list]! + entry * TRIANGLE_ROWS) * 4;
    const height = Math.min(Math.max(y, table[at + 6]!), table[at + 7]!);
    const drop = y - height;
    const apart = drop > gait.headroom ? gait.headroom + (drop - gait.headroom) * FALLING : Math.abs(drop);
    const upright = Math.max(apart - table[at + 10]!, 0);
    const straying = table[at + 9] === 0 && Math.abs(drop) > gait.headroom ? gait.headroom * STRAYING : 0;
    if (upright + straying >= least) continue;
    const [nearX, nearZ] = nearestIn(table, at, x, z);
    const aside = Math.sqrt((nearX - x) ** 2 + (nearZ - z) ** 2);
    if (aside * ASIDE + upright + straying >= least) continue;
    least = aside * ASIDE + upright + straying;
    Object.assign(best, { triangle: table[at + 8]!, x: nearX, y: height, z: nearZ, aside, below: -drop });
  }
  if (best.triangle === NONE) return best;
  const { grid, points, corners } = surface;
  const middle = (axis: number): number =>
    [0, 1, 2].reduce((sum, corner) => sum + points[corners[best.triangle * 3 + corner]! * 3 + axis]! / 3, 0);
  // The table's corners are rounded, so the point is put into the exact triangle.
  const exact = [0, 1, 2].flatMap((corner) =>
    [0, 2].map((axis) => points[corners[best.triangle * 3 + corner]! * 3 + axis]!),
  );
  const [inX, inZ] = nearestIn(exact, 0, (best.x - grid.left) / grid.cell, (best.z - grid.near) / grid.cell);
  best.x = inX + (middle(0) - inX) * INWARDS;
  best.y /= grid.cell;
  best.z = inZ + (middle(2) - inZ) * INWARDS;
  return best;
}

/** On the map, for a triangle whose corners are six numbers from `at`. */
function nearestIn(numbers: ArrayLike<number>, at: number, x: number, z: number): [number, number] {
  const found: [number, number] = [x, z];
  let least = Infinity;
  for (let side = 0; side < 6; side += 2) {
    const fromX = numbers[at + side]!;
    const fromZ = numbers[at + side + 1]!;
    const alongX = numbers[at + ((side + 2) % 6)]! - fromX;
    const alongZ = numbers[at + ((side + 3) % 6)]! - fromZ;
    if (alongX * (z - fromZ) - alongZ * (x - fromX) >= 0) continue;
    const share = Math.min(Math.max(((x - fromX) * alongX + (z - fromZ) * alongZ) / (alongX ** 2 + alongZ ** 2), 0), 1);
    const squared = (fromX + alongX * share - x) ** 2 + (fromZ + alongZ * share - z) ** 2;
    if (squared >= least) continue;
    least = squared;
    found[0] = fromX + alongX * share;
    found[1] = fromZ + alongZ * share;
  }
  return found;
}
