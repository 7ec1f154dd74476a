import type { TownLayout, Lot } from '../../../src/geometry/city/layout';
import { randomFor, outlineOf, type Footing } from '../../../src/geometry/city/parcels';
import { clamp } from '../../../src/geometry/clamp';
import * as portable from '../../../src/geometry/portable-maths';
import { FIELD_LANE, sampleField, type Building, type Field, type JobDefinition, type Town } from '../../../src/sdk';
import type { TownPlan } from './city-plan';
import { KERB } from '../terrain/sampling';
import { plant, type Trees } from '../terrain/trees';

/** In metres. Above the first, a building has a flat roof. */
const TALLEST_PITCHED = 17;
const DOORSTEP = 0.15;
const FOUNDATION = 0.4;

interface TownInput {
  readonly plan: TownPlan;
  /** The land without the town, and with it. */
  readonly beneath: Field;
  readonly field: Field;
  /** Of the walls, in metres. */
  readonly minHeight: number;
  readonly maxHeight: number;
  /** In radians. */
  readonly steepest: number;
}

/** Stands a town's buildings and trees on the finished ground. */
export const townJob: JobDefinition<TownInput, Town & Trees> = {
  name: 'town',
  run(input) {
    const { streets, layout, draft } = input.plan;
    if (!layout || !draft) return { streets, buildings: [], parcels: [], solids: [], table: new Float32Array(0) };
    const buildings = layout.lots.flatMap((lot) => buildingOn(lot, layout, draft.seed, input) ?? []);
    const trees = plant(layout.treeSpots, Math.min(Math.sqrt(draft.parcelArea) * 0.48, 12), input.field);
    const parcels = layout.lots.map(({ parcel }) => outlineOf(parcel));
    return { streets, buildings, parcels, table: trees.table, solids: [...buildings, ...trees.solids] };
  },
};

function buildingOn(lot: Lot, layout: TownLayout, seed: number, input: TownInput): Building | undefined {
  const { footing, parcel, centrality, isSquare } = lot;
  const ground = footing && groundUnder(footing, layout, input);
  if (!footing || !ground) return undefined;
  const { centre, way, width, depth } = footing;
  if (ground.high - ground.low > portable.hypot(width, depth) * Math.tan(input.steepest)) return undefined;
  const random = (salt: number): number => randomFor(parcel, seed, salt);
  const lowest = Math.min(input.minHeight, input.maxHeight);
  const tallest = input.maxHeight;
  const share = random(3) ** 1.5 * (0.3 + 0.5 * centrality) + 0.2 * centrality ** 2;
  const walls = isSquare ? tallest * 1.6 : lowest + (tallest - lowest) * share;
  const roof = isSquare ? 'spire' : walls > TALLEST_PITCHED ? 'flat' : random(4) < 0.25 ? 'hip' : 'gable';
  const span = Math.min(width, depth);
  const rise = Math.min(span * { spire: 1.9, flat: 0.25, hip: 0.36, gable: 0.38 + random(5) * 0.16 }[roof], walls);
  const bottom = ground.low - FOUNDATION;
  const floor = ground.high + DOORSTEP;
  const top = floor + walls + rise;
  return {
    shape: 'box',
    centre: [centre[0], (bottom + top) / 2, centre[1]],
    half: [Math.max(width, depth) / 2, (top - bottom) / 2, span / 2],
    yaw: portable.atan2(-way[1], way[0]) + (depth > width ? Math.PI / 2 : 0),
    floor,
    eaves: floor + walls,
    roof,
    luck: random(6),
  };
}

/** The lowest and highest ground under a house, unless there is water or a Road there. */
function groundUnder(
  footing: Footing,
  layout: TownLayout,
  { beneath, field }: TownInput,
): { low: number; high: number } | undefined {
  const { centre, way, width, depth } = footing;
  const cell = Math.min(field.size[0], field.size[2]) / (field.resolution - 1);
  const columns = clamp(Math.ceil(width / cell), 2, 4);
  const rows = clamp(Math.ceil(depth / cell), 2, 4);
  let low = Infinity;
  let high = -Infinity;
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const along = (column / columns - 0.5) * width;
      const aside = (row / rows - 0.5) * depth;
      const x = centre[0] + way[0] * along - way[1] * aside;
      const z = centre[1] + way[1] * along + way[0] * aside;
      if (sampleField(field, x, z, FIELD_LANE.water) > 0 || sampleField(beneath, x, z, FIELD_LANE.road) > 0.2)
        return undefined;
      if (sampleField(field, x, z, FIELD_LANE.road) > 0.3 && isByOtherRoad(x, z, layout, field)) return undefined;
      const height = sampleField(field, x, z, FIELD_LANE.height);
      low = Math.min(low, height);
      high = Math.max(high, height);
    }
  }
  return { low, high };
}

/** Finds a road that the coarse land beneath is too blurred to show: a sample of road that no street explains. */
function isByOtherRoad(x: number, z: number, { isOnStreet }: TownLayout, field: Field): boolean {
  const around = (place: number, axis: 0 | 2): number[] => {
    const size = field.size[axis];
    const last = field.resolution - 1;
    const before = Math.floor((place / size + 0.5) * last);
    return [before, before + 1].map((index) => (index / last - 0.5) * size);
  };
  const isRoad = (sampleX: number, sampleZ: number): boolean =>
    sampleField(field, sampleX, sampleZ, FIELD_LANE.road) > 0.3 && !isOnStreet([sampleX, sampleZ], KERB);
  return around(x, 0).some((sampleX) => around(z, 2).some((sampleZ) => isRoad(sampleX, sampleZ)));
}
