import { clamp } from '../../../src/geometry/clamp';
import { spend } from '../../../src/geometry/effort';
import { flowGridOf, type FlowGrid } from '../../../src/geometry/flow-field';
import { FreeSpace } from '../../../src/geometry/free-space';
import { cellsBetween } from '../../../src/geometry/grid-router';
import { copyOf, inSlices, NO_CELL, type CellBox } from '../../../src/geometry/grid-search';
import { cellAt, columnAt, middleOf, rowAt, type Lattice } from '../../../src/geometry/lattice';
import { segmentsOf } from '../../../src/geometry/segments';
import { TOUCHING } from '../../../src/geometry/sight';
import { shapeOf } from '../../../src/geometry/solids';
import { FIELD_LANE, sampleField } from '../../../src/sdk';
import type {
  BuildContext,
  Field,
  JobDefinition,
  JobResult,
  Solid,
  Solids,
  Triple,
  Work,
  ZoneRule,
} from '../../../src/sdk';
import { countSolids, overlapOf } from '../solids/bulk';
import { solidsOf } from '../solids/changed-solids';
import { wallsAlong } from '../solids/walls';
import { checksumOf, settingsChecksum } from './checksum';
import { firstCosts, waysOverEdges, widened, type WaysOverEdges } from './grid-edges';
import { roomAround } from './planned-room';
import { SHALLOWS } from './sight';

const MOST_CELLS = 2 ** 20;
const CHEAPEST = 1e-3;
const DEAREST = 1e6;
/** Costs from the land are rounded, because lines are quick to trace through cells of equal cost. */
const COST_STEPS = 16;
/** In cells: how far around a point to look for an open cell that it can see. */
const MOST_LOOK = 12;

/** The part of a grid that is plain data. */
export interface GridMap extends Lattice, FlowGrid {
  /** How far from an obstacle cells are barred. */
  readonly margin: number;
  /** The costs with no obstacle. */
  readonly land: Float32Array;
  readonly obstacles: readonly Solids[];
  readonly size: Triple;
  readonly wraps: boolean;
  readonly checksum: number;
}

export interface WalkingGrid extends GridMap {
  readonly map: GridMap;
  /** Tells which side of a wall a point is on, where a cell lies on both. */
  readonly space: FreeSpace;
  /** In a wrapping world, where some parts are joined only over its edges. */
  readonly overEdges: WaysOverEdges | undefined;
}

export interface BuiltGrid extends WalkingGrid, JobResult {
  /** A checksum of all that it was made from but the obstacles. */
  readonly settings: number;
  /** The grid with other obstacles, if those need more cells than some lattice has. */
  readonly widenedFor: (obstacles: readonly Solids[], lattice: Lattice) => Work<WalkingGrid> | undefined;
}

interface LandRules {
  readonly slopeCost: number;
  readonly steepest: number;
  readonly waterCost: number;
  readonly deepest: number;
  readonly roadCost: number;
}

interface GridInput extends LandRules {
  readonly obstacles: readonly Solids[];
  readonly zones: readonly ZoneRule[];
  readonly ground: Field | undefined;
  readonly size: Triple;
  readonly edges: BuildContext['edges'];
  readonly radius: number;
  readonly cellSize: number;
}

export function latticeOver([width, , depth]: Triple, wanted: number): Lattice {
  const cell = Math.max(wanted, Math.sqrt((width * depth) / MOST_CELLS), Math.max(width, depth) / 2 ** 14);
  const across = Math.max(1, Math.round(width / cell));
  const down = Math.max(1, Math.round(depth / cell));
  return { left: (-across * cell) / 2, near: (-down * cell) / 2, cell, across, down };
}

/** What it costs to walk through each cell of the map. */
export const walkingGridJob: JobDefinition<GridInput, BuiltGrid> = {
  name: 'walking grid',
  demand(input) {
    const { obstacles, zones, radius } = input;
    const { across, down, cell } = latticeFor(input);
    const cells = across * down;
    const overlap = overlapOf(obstacles, [across * cell, 0, down * cell], Math.max(radius, cell));
    const corners = zones.reduce((sum, { outline }) => sum + outline.length, 0);
    // The first part is mostly the routes that are then planned over it.
    const effort = cells * (800 + overlap * 25) + countSolids(obstacles) * 2000 + corners * down * 100;
    return { effort, bytes: cells * 50 };
  },
  lags: ['obstacles'],
  *run(input) {
    const grid = yield* gridOf(input);
    const { ground, cellSize } = input;
    const warning =
      grid.cell > cellSize * 1.001
        ? `Its cells are ${grid.cell.toPrecision(2)} m wide, to stay within the limit of ${MOST_CELLS.toLocaleString('en')}.`
        : undefined;
    const widenedFor: BuiltGrid['widenedFor'] = (obstacles, { across, down }) => {
      const needed = latticeFor({ ...input, obstacles });
      return needed.across > across || needed.down > down ? gridOf({ ...input, obstacles }) : undefined;
    };
    return { ...grid, settings: settingsChecksum(input, ground), widenedFor, warning };
  },
};

function latticeFor({ obstacles, ground, size, edges, radius, cellSize }: GridInput): Lattice {
  const inside = latticeOver(size, cellSize);
  if (edges !== 'open' || ground) return inside;
  return widened(inside, roomAround(size, solidsOf(obstacles), radius + inside.cell * 3));
}

function* gridOf(input: GridInput): Work<WalkingGrid> {
  const { obstacles, zones, ground, size, edges, radius, cellSize } = input;
  const lattice = latticeFor(input);
  const { across, down, cell } = lattice;
  const land = firstCosts(lattice, latticeOver(size, cellSize));
  for (let row = 0; row < down && (ground || zones.length > 0); row++) {
    if (ground) priceLand(lattice, land, row, ground, input);
    for (const zone of zones) priceZone(lattice, land, row, zone);
    yield;
  }
  // Two open cells that are side by side then never have a wall between them, however thin.
  const margin = Math.max(radius, cell * 0.501);
  const fences = zones.flatMap(({ outline, isBarred }) =>
    isBarred ? Object.values(wallsAlong(outline, true, 0, 0, 0)).flat() : [],
  );
  for (const fence of fences) yield* barAround(lattice, land, fence, margin);
  const costs = yield* copyOf(land);
  for (const solid of solidsOf(obstacles)) yield* barAround(lattice, costs, solid, margin);
  const checksum = checksumOf(Float32Array.of(across, cell, margin, edges.charCodeAt(0)), costs);
  const cells = yield* flowGridOf({ across, down, costs });
  return yield* readyGrid({ ...lattice, ...cells, margin, land, obstacles, size, wraps: edges === 'wrap', checksum });
}

const grids = new WeakMap<GridMap, WalkingGrid>();

/** A map, with what searches over it need. Those parts are worked out where they are not `known`. */
export function* readyGrid(map: GridMap, known: Partial<WalkingGrid> = {}): Work<WalkingGrid> {
  if (grids.has(map)) return grids.get(map)!;
  const space =
    known.space ?? new FreeSpace({ solids: solidsOf(map.obstacles), size: map.size, isFlat: true, radius: 0 });
  const overEdges = 'overEdges' in known || !map.wraps ? known.overEdges : yield* waysOverEdges(map, map.costs);
  grids.set(map, { ...map, map, space, overEdges });
  return grids.get(map)!;
}

/** The open cell from which a goal is reached, or `NO_CELL`. One in the margin of a wall is reached from its own side. */
export function endAt(grid: WalkingGrid, x: number, z: number): number {
  const cell = cellAt(grid, x, z);
  if (isClear(grid, cell)) return cell;
  const open = grid.space.gapAt([x, 0, z]) < TOUCHING ? grid.nearestOpen[cell]! : openCellInSight(grid, x, z);
  return open !== NO_CELL && cellsBetween(grid, cell, open) <= grid.margin / grid.cell + 1.5 ? open : NO_CELL;
}

/** The open cell from which an agent sets out, or `NO_CELL` if all are barred. */
export function startAt(grid: WalkingGrid, x: number, z: number): number {
  const cell = cellAt(grid, x, z);
  if (isClear(grid, cell)) return cell;
  const seen = openCellInSight(grid, x, z);
  return seen === NO_CELL ? grid.nearestOpen[cell]! : seen;
}

/** Whether a cell and all around it are open, so that no wall runs through it. */
function isClear({ costs, rings }: WalkingGrid, cell: number): boolean {
  return costs[cell]! < Infinity && rings[cell]! > 0;
}

function openCellInSight(grid: WalkingGrid, x: number, z: number): number {
  const isSeen = (cell: number): boolean => {
    const [middleX, middleZ] = middleOf(grid, cell);
    return grid.space.sees([x, 0, z], [middleX, 0, middleZ]);
  };
  const own = cellAt(grid, x, z);
  const nearest = grid.nearestOpen[own]!;
  if (nearest === NO_CELL || isSeen(nearest)) return nearest;
  const look = Math.min(grid.margin + grid.cell * 2, grid.cell * MOST_LOOK);
  const around: number[] = [];
  for (let row = rowAt(grid, z - look); row <= rowAt(grid, z + look); row++)
    for (let column = columnAt(grid, x - look); column <= columnAt(grid, x + look); column++)
      if (grid.costs[row * grid.across + column]! < Infinity) around.push(row * grid.across + column);
  return around.sort((a, b) => cellsBetween(grid, own, a) - cellsBetween(grid, own, b)).find(isSeen) ?? NO_CELL;
}

function priceLand(lattice: Lattice, costs: Float32Array, row: number, field: Field, rules: LandRules): void {
  const steepest = Math.tan((clamp(rules.steepest, 0, 90) * Math.PI) / 180);
  const by = lattice.cell / 2;
  const heightAt = (x: number, z: number): number => sampleField(field, x, z, FIELD_LANE.height);
  for (let index = row * lattice.across; index < (row + 1) * lattice.across; index++) {
    const [x, z] = middleOf(lattice, index);
    const rise = Math.sqrt(
      (heightAt(x + by, z) - heightAt(x - by, z)) ** 2 + (heightAt(x, z + by) - heightAt(x, z - by)) ** 2,
    );
    const gradient = rise / lattice.cell;
    const water = sampleField(field, x, z, FIELD_LANE.water);
    const paved = Math.round(sampleField(field, x, z, FIELD_LANE.road) * COST_STEPS) / COST_STEPS;
    const climb = Math.round(rules.slopeCost * gradient * COST_STEPS) / COST_STEPS;
    const cost = (1 + climb) * (water > 0 ? rules.waterCost : 1) * (1 + (rules.roadCost - 1) * paved);
    const isBarred =
      gradient > steepest || water > rules.deepest || hidesStream(field, x, z, lattice.cell, rules.deepest);
    costs[index] = isBarred ? Infinity : clamp(cost, CHEAPEST, DEAREST);
  }
}

/** Whether water that is too deep runs between the middle of a cell and that of the next, where neither would show it. */
function hidesStream(field: Field, x: number, z: number, cell: number, deepest: number): boolean {
  const parts = Math.ceil((cell * (field.resolution - 1)) / Math.min(field.size[0], field.size[2]));
  const hides = (byX: number, byZ: number): boolean => {
    const depthAt = (share: number): number => sampleField(field, x + byX * share, z + byZ * share, FIELD_LANE.water);
    for (let part = 1; part < parts; part++)
      if (depthAt(part / parts) > deepest + SHALLOWS) return depthAt(1) <= deepest;
    return false;
  };
  return hides(cell, 0) || hides(0, cell);
}

function priceZone(lattice: Lattice, costs: Float32Array, row: number, { outline, isBarred, cost }: ZoneRule): void {
  const { left, cell, across } = lattice;
  const [, z] = middleOf(lattice, row * across);
  const crossings = segmentsOf(outline, true)
    .filter(({ from, to }) => from[1] <= z !== to[1] <= z)
    .map(({ from, to }) => from[0] + ((to[0] - from[0]) * (z - from[1])) / (to[1] - from[1]))
    .map((x) => row * across + clamp(Math.round((x - left) / cell), 0, across))
    .sort((a, b) => a - b);
  for (let pair = 0; pair < crossings.length; pair += 2) {
    for (let index = crossings[pair]!; index < crossings[pair + 1]!; index++)
      costs[index] = isBarred || costs[index] === Infinity ? Infinity : clamp(costs[index]! * cost, CHEAPEST, DEAREST);
  }
}

/** Those whose middles may be within a margin of a solid. */
export function cellsAround(lattice: Lattice, solid: Solid, margin: number): CellBox {
  const { low, high } = shapeOf(solid, true).bounds(margin);
  return {
    left: columnAt(lattice, low[0]),
    right: columnAt(lattice, high[0]),
    near: rowAt(lattice, low[1]),
    far: rowAt(lattice, high[1]),
  };
}

/** Of those within a box, if one is given. `costs` may start at some later cell than the first. */
export function* barAround(
  lattice: Lattice,
  costs: Float32Array,
  solid: Solid,
  margin: number,
  box = cellsAround(lattice, solid, margin),
  firstCell = 0,
): Work<void> {
  const { left, near, cell, across } = lattice;
  const shape = shapeOf(solid, true);
  for (let row = box.near; row <= box.far; row++) {
    for (let column = box.left; column <= box.right; column++) {
      const gap = shape.distance(left + (column + 0.5) * cell, 0, near + (row + 0.5) * cell);
      if (gap < margin) costs[row * across + column - firstCell] = Infinity;
    }
    spend(Math.max(box.right - box.left, 0) * 25 + 100);
    if (row % 32 === 0) yield;
  }
}

export function* mapCells(
  cells: ArrayLike<number>,
  effort: number,
  change: (value: number, cell: number) => number,
): Work<Float32Array> {
  const changed = new Float32Array(cells.length);
  yield* inSlices(cells.length, effort, (first, end) => {
    for (let cell = first; cell < end; cell++) changed[cell] = change(cells[cell]!, cell);
  });
  return changed;
}
