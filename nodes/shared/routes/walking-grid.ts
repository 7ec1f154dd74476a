import { clamp } from '../../../src/geometry/clamp';
import { flowGridOf, type FlowGrid } from '../../../src/geometry/flow-field';
import { FreeSpace } from '../../../src/geometry/free-space';
import { cellsBetween } from '../../../src/geometry/grid-router';
import { NO_CELL } from '../../../src/geometry/grid-search';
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
import { wallsAlong } from '../solids/walls';
import { checksumOf } from './checksum';
import { firstCosts, waysOverEdges, widened, type WaysOverEdges } from './grid-edges';
import { roomAround } from './planned-room';
import { SHALLOWS } from './sight';

const MOST_CELLS = 2 ** 20;
const SLICE = 2 ** 15;
const CHEAPEST = 1e-3;
const DEAREST = 1e6;
/** Costs from the land are rounded, because lines are quick to trace through cells of equal cost. */
const COST_STEPS = 16;
/** In cells: how far around a point to look for an open cell that it can see. */
const MOST_LOOK = 12;

export interface WalkingGrid extends Lattice, FlowGrid, JobResult {
  /** How far from an obstacle cells are barred. */
  readonly margin: number;
  /** Tells which side of a wall a point is on, where a cell lies on both. */
  readonly space: FreeSpace;
  /** In a wrapping world, where some parts are joined only over its edges. */
  readonly overEdges: WaysOverEdges | undefined;
  readonly checksum: number;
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
export const walkingGridJob: JobDefinition<GridInput, WalkingGrid> = {
  name: 'walking grid',
  *run({ obstacles, zones, ground, size, edges, radius, cellSize, ...rules }) {
    const solids = obstacles.flatMap((obstacle) => obstacle.solids);
    const inside = latticeOver(size, cellSize);
    const room = radius + inside.cell * 3;
    const lattice = edges === 'open' && !ground ? widened(inside, roomAround(size, solids, room)) : inside;
    const { across, down, cell } = lattice;
    const costs = firstCosts(lattice, inside);
    for (let row = 0; row < down && (ground || zones.length > 0); row++) {
      if (ground) priceLand(lattice, costs, row, ground, rules);
      for (const zone of zones) priceZone(lattice, costs, row, zone);
      yield;
    }
    // Two open cells that are side by side then never have a wall between them, however thin.
    const margin = Math.max(radius, cell * 0.501);
    const fences = zones.flatMap(({ outline, isBarred }) =>
      isBarred ? Object.values(wallsAlong(outline, true, 0, 0, 0)).flat() : [],
    );
    for (const solid of [...solids, ...fences]) yield* barAround(lattice, costs, solid, margin);
    const space = new FreeSpace({ solids, size, isFlat: true, radius: 0 });
    const warning =
      cell > cellSize * 1.001
        ? `Its cells are ${cell.toPrecision(2)} m wide, to stay within the limit of ${MOST_CELLS.toLocaleString('en')}.`
        : undefined;
    const checksum = checksumOf(Float32Array.of(across, cell, margin, edges.charCodeAt(0)), costs);
    const overEdges = edges === 'wrap' ? waysOverEdges(lattice, costs) : undefined;
    return { ...lattice, ...(yield* flowGridOf({ across, down, costs })), margin, space, overEdges, checksum, warning };
  },
};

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

function* barAround(lattice: Lattice, costs: Float32Array, solid: Solid, margin: number): Work<void> {
  const { left, near, cell, across } = lattice;
  const shape = shapeOf(solid, true);
  const { low, high } = shape.bounds(margin);
  for (let row = rowAt(lattice, low[1]); row <= rowAt(lattice, high[1]); row++) {
    for (let column = columnAt(lattice, low[0]), last = columnAt(lattice, high[0]); column <= last; column++) {
      const gap = shape.distance(left + (column + 0.5) * cell, 0, near + (row + 0.5) * cell);
      if (gap < margin) costs[row * across + column] = Infinity;
    }
    if (row % 32 === 0) yield;
  }
}

export function* mapCells(
  cells: ArrayLike<number>,
  change: (value: number, cell: number) => number,
): Work<Float32Array> {
  const changed = new Float32Array(cells);
  for (let first = 0; first < cells.length; first += SLICE) {
    const slice = changed.subarray(first, first + SLICE).map((value, at) => change(value, first + at));
    changed.set(slice, first);
    yield;
  }
  return changed;
}
