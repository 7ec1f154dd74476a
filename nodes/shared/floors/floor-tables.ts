// Packs a surface as `layout.ts` says.
import { columnAt, rowAt, type Lattice } from '../../../src/geometry/lattice';
import type { TriangleMesh, Work } from '../../../src/sdk';
import { HEADER_ROWS, tableOver } from '../maths/cell-lists';
import type { Islands } from './islands';
import { EDGE_ROWS, TRIANGLE_ROWS } from './layout';
import { nextSide, NONE, triangleOf, turn, type Floor } from './level';
import type { Survey } from './survey';
import { EDGE_ERROR, type Standing } from './voxels';

/** All in the survey's cells. The side of a table's cell, and how far beyond it triangles and edges are listed. */
const TILE = 8;
const TRIANGLE_REACH = 4;
const EDGE_REACH = 12;
/** A triangle's heights are those of the places up to this far outside it. */
const FRINGE = 1.5;
/** In heights of a walker: this near to floors that lie over each other, it sees only its own. */
const STOREY_REACH = 4;
const MOST_SPOTS = 2 ** 14;
const TRIANGLES_A_SLICE = 256;
const ENTRY = TRIANGLE_ROWS * 4;
const [LOWEST, HIGHEST, IS_HOME] = [6, 7, 9];

type Lists = number[][];
type Plan = readonly [number, number, number, number, number, number];

export function* tablesOf(
  islands: Islands,
  standing: Standing,
  mesh: TriangleMesh,
  survey: Survey,
): Work<Pick<Floor, 'table' | 'heights' | 'edges' | 'spots'>> {
  const { gait, grid, layer, margin } = survey;
  const tiles = { ...grid, cell: grid.cell * TILE, across: Math.ceil(grid.across / TILE), down: Math.ceil(grid.down / TILE) }; // prettier-ignore
  const slack = layer * 2 + grid.cell * FRINGE;
  const triangles = yield* listTriangles(islands, standing, tiles, gait.step + layer * 2);
  const heights = yield* listHeights(mesh, triangles, tiles, slack + gait.step);
  addRefuges(triangles, tiles);
  const spots = spotsOn(islands, standing);
  const lowest = spots.reduce((least, value, at) => (at % 4 === 1 ? Math.min(least, value) : least), spots[1] ?? 0);
  // Two floors are at least two margins apart, less what their edges stray, and a stride is under half of that.
  const stride = Math.min(margin - EDGE_ERROR, TRIANGLE_REACH - 1) * 0.9 * grid.cell;
  const table = packed(tiles, triangles, TRIANGLE_ROWS, [stride, gait.headroom, slack, lowest]);
  for (const tile of tilesNearStoreys(islands, standing, tiles, gait.headroom * STOREY_REACH))
    table[(HEADER_ROWS + tile) * 4 + 2] = 1;
  return {
    table,
    heights: packed(tiles, heights, TRIANGLE_ROWS, []),
    edges: packed(tiles, listEdges(islands, standing, tiles), EDGE_ROWS, [EDGE_REACH * grid.cell, 0, gait.headroom]), // prettier-ignore
    spots,
  };
}

function emptyLists({ across, down }: Lattice): Lists {
  return Array.from({ length: across * down }, () => []);
}

function packed(tiles: Lattice, lists: Lists, rows: number, facts: readonly number[]): Float32Array {
  const floats = lists.reduce((sum, list) => sum + list.length, 0);
  const table = tableOver(tiles, floats);
  table.set(facts, (HEADER_ROWS - 1) * 4);
  let end = (HEADER_ROWS + lists.length) * 4;
  lists.forEach((list, tile) => {
    table.set([end / 4, list.length / 4 / rows], (HEADER_ROWS + tile) * 4);
    table.set(list, end);
    end += list.length;
  });
  return table;
}

/** Makes the test of whether a square of this half side, round a point, may touch a triangle. */
function toucher([ax, az, bx, bz, cx, cz]: Plan, half: number): (x: number, z: number) => boolean {
  const [ab, bc, ca] = [[bx - ax, bz - az], [cx - bx, cz - bz], [ax - cx, az - cz]].map(
    ([x, z]) => -half * (Math.abs(x!) + Math.abs(z!)),
  ); // prettier-ignore
  return (x, z) =>
    turn(ax, az, bx, bz, x, z) >= ab! && turn(bx, bz, cx, cz, x, z) >= bc! && turn(cx, cz, ax, az, x, z) >= ca!;
}

/** Visits the tiles that come within a reach of a triangle, in metres. */
function forTilesNear(tiles: Lattice, plan: Plan, reach: number, visit: (column: number, row: number) => void): void {
  const [ax, az, bx, bz, cx, cz] = plan;
  const touches = toucher(plan, tiles.cell / 2 + reach);
  const first = columnAt(tiles, Math.min(ax, bx, cx) - reach);
  const last = columnAt(tiles, Math.max(ax, bx, cx) + reach);
  for (let row = rowAt(tiles, Math.min(az, bz, cz) - reach); row <= rowAt(tiles, Math.max(az, bz, cz) + reach); row++)
    for (let column = first; column <= last; column++)
      if (touches(tiles.left + (column + 0.5) * tiles.cell, tiles.near + (row + 0.5) * tiles.cell)) visit(column, row);
}

/** The height of a region in a cell, if it is there. */
function heightIn({ starts, regions, heights }: Standing, cell: number, region: number): number | undefined {
  for (let at = starts[cell]!; at < starts[cell + 1]!; at++) if (regions[at] === region) return heights[at];
  return undefined;
}

function* listTriangles(
  { surface, regions, home }: Islands,
  standing: Standing,
  tiles: Lattice,
  climb: number,
): Work<Lists> {
  const { grid, points, corners, islands } = surface;
  const lists = emptyLists(tiles);
  for (let triangle = 0; triangle < islands.length; triangle++) {
    if (triangle % TRIANGLES_A_SLICE === 0) yield;
    const own = [...corners.subarray(triangle * 3, triangle * 3 + 3)];
    const plan = own.flatMap((point) => [points[point * 3]!, points[point * 3 + 2]!]) as unknown as Plan;
    if (turn(...plan) <= 0) continue;
    const inMetres = plan.map((at, lane) => (lane % 2 ? grid.near : grid.left) + at * grid.cell) as unknown as Plan;
    const touches = toucher(plan, FRINGE);
    const span = (axis: 0 | 1, tile: number, cells: number): [number, number] => [
      Math.max(tile * TILE - TRIANGLE_REACH, Math.min(plan[axis], plan[axis + 2]!, plan[axis + 4]!) - 2, 0),
      Math.min((tile + 1) * TILE + TRIANGLE_REACH, Math.max(plan[axis], plan[axis + 2]!, plan[axis + 4]!) + 2, cells),
    ];
    forTilesNear(tiles, inMetres, (TRIANGLE_REACH - 1) * grid.cell, (column, row) => {
      const [left, right] = span(0, column, grid.across);
      const [near, far] = span(1, row, grid.down);
      let lowest = Infinity;
      let highest = -Infinity;
      for (let z = near; z < far; z++)
        for (let x = left; x < right; x++) {
          const y = heightIn(standing, z * grid.across + x, regions[triangle]!);
          if (y === undefined || (y >= lowest && y <= highest) || !touches(x + 0.5, z + 0.5)) continue;
          lowest = Math.min(lowest, y);
          highest = Math.max(highest, y);
        }
      if (lowest <= highest)
        lists[row * tiles.across + column]!.push(...inMetres, lowest, highest, triangle, +(islands[triangle] === home), climb, 0); // prettier-ignore
    });
  }
  return lists;
}

/** Gives each tile that is far from the home island a triangle of the nearest that is not. */
function addRefuges(lists: Lists, tiles: Lattice): void {
  const refuges = new Map<number, number[]>();
  lists.forEach((list, tile) => {
    const at = list.findIndex((value, lane) => lane % ENTRY === IS_HOME && value === 1) - IS_HOME;
    if (at >= 0) refuges.set(tile, list.slice(at, at + ENTRY));
  });
  for (const [tile, entry] of refuges) {
    for (const next of tilesBeside(tiles, tile)) {
      if (refuges.has(next)) continue;
      refuges.set(next, entry);
      lists[next]!.push(...entry);
    }
  }
}

function tilesNearStoreys(
  { surface, storeys }: Islands,
  { starts, regions }: Standing,
  tiles: Lattice,
  reach: number,
): Iterable<number> {
  const { across, down } = surface.grid;
  const steps = new Map<number, number>();
  for (let cell = 0; cell < across * down; cell++) {
    if (starts[cell + 1]! - starts[cell]! < 2) continue;
    let floors = 0;
    for (let at = starts[cell]!; at < starts[cell + 1]!; at++) floors += +storeys.has(regions[at]!);
    if (floors > 1) steps.set(Math.floor(cell / across / TILE) * tiles.across + Math.floor((cell % across) / TILE), 0);
  }
  for (const [tile, step] of steps)
    if (step * tiles.cell < reach)
      for (const next of tilesBeside(tiles, tile)) if (!steps.has(next)) steps.set(next, step + 1);
  return steps.keys();
}

function tilesBeside({ across, down }: Lattice, tile: number): number[] {
  const column = tile % across;
  const all = [column > 0 ? tile - 1 : NONE, column < across - 1 ? tile + 1 : NONE, tile - across, tile + across];
  return all.filter((next) => next >= 0 && next < across * down);
}

function* listHeights({ positions, indices }: TriangleMesh, floors: Lists, tiles: Lattice, slack: number): Work<Lists> {
  const lists = emptyLists(tiles);
  for (let first = 0; first < indices.length; first += 3) {
    if (first % (TRIANGLES_A_SLICE * 48) === 0) yield;
    const a = indices[first]! * 3;
    let b = indices[first + 1]! * 3;
    let c = indices[first + 2]! * 3;
    const area = turn(
      positions[a]!,
      positions[a + 2]!,
      positions[b]!,
      positions[b + 2]!,
      positions[c]!,
      positions[c + 2]!,
    );
    if (Math.abs(area) < 1e-8) continue;
    if (area < 0) [b, c] = [c, b];
    const plan = [positions[a]!, positions[a + 2]!, positions[b]!, positions[b + 2]!, positions[c]!, positions[c + 2]!] as const; // prettier-ignore
    const ys = [positions[a + 1]!, positions[b + 1]!, positions[c + 1]!];
    const low = Math.min(...ys) - slack;
    const high = Math.max(...ys) + slack;
    forTilesNear(tiles, plan, tiles.cell / 100, (column, row) => {
      const tile = row * tiles.across + column;
      const near = floors[tile]!;
      let at = 0;
      while (at < near.length && (near[at + LOWEST]! > high || near[at + HIGHEST]! < low)) at += ENTRY;
      if (at < near.length) lists[tile]!.push(...plan, 0, 0, ...ys, 0);
    });
  }
  return lists;
}

function listEdges({ surface, regions }: Islands, standing: Standing, tiles: Lattice): Lists {
  const { grid, points, corners, twins } = surface;
  const lists = emptyLists(tiles);
  const heightNear = (x: number, z: number, region: number): number | undefined => {
    for (const down of [0, -1, 1, -2])
      for (const across of [0, -1, 1, -2]) {
        const y = heightIn(standing, (Math.round(z) + down) * grid.across + Math.round(x) + across, region);
        if (y !== undefined) return y;
      }
    return undefined;
  };
  twins.forEach((twin, side) => {
    if (twin !== NONE) return;
    const [ax, , az] = points.subarray(corners[side]! * 3) as unknown as [number, number, number];
    const [bx, , bz] = points.subarray(corners[nextSide(side)]! * 3) as unknown as [number, number, number];
    const ranges = new Map<number, [number, number]>();
    const samples = Math.ceil((Math.abs(bx - ax) + Math.abs(bz - az)) / (TILE / 2));
    for (let sample = 0; sample <= samples && samples > 0; sample++) {
      const x = ax + ((bx - ax) * sample) / samples;
      const z = az + ((bz - az) * sample) / samples;
      const y = heightNear(x, z, regions[triangleOf(side)]!);
      if (y === undefined) continue;
      const tileOf = (at: number, count: number): number => Math.min(Math.max(Math.floor(at / TILE), 0), count - 1);
      for (let row = tileOf(z - EDGE_REACH, tiles.down); row <= tileOf(z + EDGE_REACH, tiles.down); row++)
        for (
          let column = tileOf(x - EDGE_REACH, tiles.across);
          column <= tileOf(x + EDGE_REACH, tiles.across);
          column++
        ) {
          const [lowest, highest] = ranges.get(row * tiles.across + column) ?? [y, y];
          ranges.set(row * tiles.across + column, [Math.min(lowest, y), Math.max(highest, y)]);
        }
    }
    const ends = [ax, az, bx, bz].map((at, lane) => (lane % 2 ? grid.near : grid.left) + at * grid.cell);
    for (const [tile, range] of ranges) lists[tile]!.push(...ends, ...range, 0, 0);
  });
  return lists;
}

function spotsOn({ surface, regions, home }: Islands, standing: Standing): Float32Array {
  const { left, near, cell, across, down } = surface.grid;
  const own = new Set(regions.filter((_, triangle) => surface.islands[triangle] === home));
  const places = standing.regions.reduce((sum, region) => sum + +own.has(region), 0);
  const spacing = Math.max(1, Math.ceil(Math.sqrt(places / MOST_SPOTS)));
  const spots: number[] = [];
  for (let row = spacing >> 1; row < down; row += spacing)
    for (let column = spacing >> 1; column < across; column += spacing)
      for (let at = standing.starts[row * across + column]!; at < standing.starts[row * across + column + 1]!; at++)
        if (own.has(standing.regions[at]!))
          spots.push(left + (column + 0.5) * cell, standing.heights[at]!, near + (row + 0.5) * cell, spacing * cell);
  return Float32Array.from(spots);
}
