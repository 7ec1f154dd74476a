import { clamp } from '../../../src/geometry/clamp';
import { flowGridOf, type FlowGrid } from '../../../src/geometry/flow-field';
import { shapeOf } from '../../../src/geometry/solids';
import { FIELD_LANE, sampleField } from '../../../src/sdk';
import type { Field, JobDefinition, JobResult, Pair, Solid, Solids, Triple, Work, ZoneRule } from '../../../src/sdk';
import { wallsAlong } from '../solids/walls';
import { stampOf } from './stamp';

const MOST_CELLS = 2 ** 20;
const CHEAPEST = 1e-3;
const DEAREST = 1e6;
/** Costs from the land are rounded, because lines are quick to trace through cells of equal cost. */
const COST_STEPS = 16;

/** Square cells that cover the world, from its lowest x and z. */
export interface Lattice {
  readonly left: number;
  readonly near: number;
  readonly cell: number;
  readonly across: number;
  readonly down: number;
}

export interface WalkingGrid extends Lattice, FlowGrid, JobResult {
  /** How far from an obstacle cells are barred. */
  readonly margin: number;
  readonly stamp: number;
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
  readonly ground: { readonly field: Field } | undefined;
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

/** The cell under a point, or the nearest one to it. */
export function cellAt({ left, near, cell, across, down }: Lattice, x: number, z: number): number {
  return (
    clamp(Math.floor((z - near) / cell), 0, down - 1) * across + clamp(Math.floor((x - left) / cell), 0, across - 1)
  );
}

export function middleOf({ left, near, cell, across }: Lattice, index: number): Pair {
  return [left + ((index % across) + 0.5) * cell, near + (Math.floor(index / across) + 0.5) * cell];
}

/** What it costs to walk through each cell of the map. */
export const walkingGridJob: JobDefinition<GridInput, WalkingGrid> = {
  name: 'walking grid',
  *run({ obstacles, zones, ground, size, radius, cellSize, ...rules }) {
    const lattice = latticeOver(size, cellSize);
    const { across, down, cell } = lattice;
    const costs = new Float32Array(across * down).fill(1);
    for (let row = 0; row < down && (ground || zones.length > 0); row++) {
      if (ground) priceLand(lattice, costs, row, ground.field, rules);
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
    const stamp = stampOf(Float32Array.of(across, cell, margin), costs);
    return { ...lattice, ...(yield* flowGridOf({ across, down, costs })), margin, stamp, warning };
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
  const crossings = outline
    .flatMap(([fromX, fromZ], index) => {
      const [toX, toZ] = outline[(index + 1) % outline.length]!;
      return fromZ <= z === toZ <= z ? [] : [fromX + ((toX - fromX) * (z - fromZ)) / (toZ - fromZ)];
    })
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
  const [x, , z] = shape.centre;
  const [wide, deep] = shape.extent();
  const first = cellAt(lattice, x - wide - margin, z - deep - margin);
  const last = cellAt(lattice, x + wide + margin, z + deep + margin);
  for (let row = Math.floor(first / across); row * across <= last; row++) {
    for (let column = first % across; column <= last % across; column++) {
      const gap = shape.distance(left + (column + 0.5) * cell, 0, near + (row + 0.5) * cell);
      if (gap < margin) costs[row * across + column] = Infinity;
    }
    if (row % 32 === 0) yield;
  }
}
