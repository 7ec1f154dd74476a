import { clamp } from '../../../src/geometry/clamp';
import { flowGridOf, type FlowGrid } from '../../../src/geometry/flow-field';
import { columnAt, middleOf, rowAt, type Lattice } from '../../../src/geometry/lattice';
import { segmentsOf } from '../../../src/geometry/segments';
import { shapeOf } from '../../../src/geometry/solids';
import { FIELD_LANE, sampleField } from '../../../src/sdk';
import type { Field, JobDefinition, JobResult, Solid, Solids, Triple, Work, ZoneRule } from '../../../src/sdk';
import { wallsAlong } from '../solids/walls';
import { checksumOf } from './checksum';

const MOST_CELLS = 2 ** 20;
const CHEAPEST = 1e-3;
const DEAREST = 1e6;
/** Costs from the land are rounded, because lines are quick to trace through cells of equal cost. */
const COST_STEPS = 16;

export interface WalkingGrid extends Lattice, FlowGrid, JobResult {
  /** How far from an obstacle cells are barred. */
  readonly margin: number;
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
  *run({ obstacles, zones, ground, size, radius, cellSize, ...rules }) {
    const lattice = latticeOver(size, cellSize);
    const { across, down, cell } = lattice;
    const costs = new Float32Array(across * down).fill(1);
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
    for (const solid of [...obstacles.flatMap((obstacle) => obstacle.solids), ...fences])
      yield* barAround(lattice, costs, solid, margin);
    const warning =
      cell > cellSize * 1.001
        ? `Its cells are ${cell.toPrecision(2)} m wide, to stay within the limit of ${MOST_CELLS.toLocaleString('en')}.`
        : undefined;
    const checksum = checksumOf(Float32Array.of(across, cell, margin), costs);
    return { ...lattice, ...(yield* flowGridOf({ across, down, costs })), margin, checksum, warning };
  },
};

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
    costs[index] = gradient > steepest || water > rules.deepest ? Infinity : clamp(cost, CHEAPEST, DEAREST);
  }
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
