import { layOut, type TownLayout, type TownDraft } from '../../../src/geometry/city/layout';
import { RANK } from '../../../src/geometry/city/network';
import { depthsWithin, SiteGrid, SOIL } from '../../../src/geometry/city/site';
import { traceStreets } from '../../../src/geometry/city/streamlines';
import { tensorField, type Basis } from '../../../src/geometry/city/tensor-field';
import { clamp } from '../../../src/geometry/clamp';
import { boundsOf, widened, withinWorld, type Point } from '../../../src/geometry/polygon';
import * as portable from '../../../src/geometry/portable-maths';
import { gapBetween, longestOf, partWay, segmentsOf } from '../../../src/geometry/segments';
import { FIELD_LANE, sampleField, surfaceAt } from '../../../src/sdk';
import type { Field, JobDefinition, JobResult, Pair, Street, StreetBasis, Triple } from '../../../src/sdk';
import { streetTable } from './street-table';

const MOST_BLOCKS = 2000;
const MOST_BLOCKS_ACROSS = 100;
const MOST_PARCELS = 20_000;
/** In the shorter side of a block. */
const WIDEST_STREET = 0.35;
const CELL = 1 / 8;

interface TownSettings extends Pick<
  TownDraft,
  'streetWidth' | 'avenueWidth' | 'longestBridge' | 'parcelArea' | 'parks' | 'trees' | 'seed'
> {
  readonly outline: readonly Pair[];
  readonly fields: readonly StreetBasis[];
  readonly blockWidth: number;
  readonly blockLength: number;
  readonly avenueEvery: number;
  /** In radians. */
  readonly wobble: number;
  /** The world's. */
  readonly size: Triple;
}

interface TracedTown extends JobResult {
  /** Left out for a town with no area. */
  readonly draft?: TownDraft;
}

/** Traces the streets. It need not run again when the ground changes. */
export const streetLinesJob: JobDefinition<TownSettings, TracedTown> = {
  name: 'street lines',
  demand({ outline, size, blockWidth, blockLength, parcelArea }) {
    const { low, high } = withinWorld(boundsOf(outline), size);
    const area = Math.max(high[0] - low[0], 0) * Math.max(high[1] - low[1], 0);
    const blocks = Math.min(area / Math.max(Math.min(blockWidth, blockLength), 1) ** 2, MOST_BLOCKS);
    const parcels = Math.min(area / parcelArea, MOST_PARCELS);
    // It stands for the jobs that lay the town out and build it too.
    return { effort: 1e7 + blocks * 900_000 + parcels * 30_000, bytes: blocks * 5000 + parcels * 2000 };
  },
  *run(settings) {
    const { outline, seed } = settings;
    const bounds = withinWorld(boundsOf(outline), settings.size);
    const width = bounds.high[0] - bounds.low[0];
    const depth = bounds.high[1] - bounds.low[1];
    if (!(width > 0 && depth > 0)) return { warning: 'The outline encloses no part of the world.' };
    const wanted = Math.max(Math.min(settings.blockWidth, settings.blockLength), 1);
    const least = Math.max(Math.sqrt((width * depth) / MOST_BLOCKS), Math.max(width, depth) / MOST_BLOCKS_ACROSS);
    const narrow = Math.min(Math.max(wanted, least), Math.max(width, depth, 1));
    const gapFor = (side: number): number => narrow * clamp(side / wanted, 1, 8);
    const bases = settings.fields.some(({ weight }) => weight > 0)
      ? settings.fields.map(basisOf)
      : [gridAlong(outline)];
    const radials = bases.filter((basis) => basis.kind === 'radial').filter(({ weight }) => weight > 0);
    const hubs = radials.map(({ centre }) => centre);
    // Each radial field has its way close to its hub, so that the ring round the square closes.
    const cores = radials.map((radial) => ({ ...radial, reach: narrow, weight: radial.weight * 16 }));
    const avenueEvery = clamp(Math.round(settings.avenueEvery), 1, 12);
    const lines = yield* traceStreets({
      field: tensorField([...bases, ...cores], settings.wobble, narrow * 6, seed),
      bounds: widened(bounds, narrow),
      gaps: [gapFor(settings.blockWidth), gapFor(settings.blockLength)],
      avenueEvery,
      hubs,
    });
    const grid = new SiteGrid(bounds, narrow * CELL);
    const draft = {
      ...settings,
      lines,
      hubs,
      grid,
      depths: yield* depthsWithin(outline, grid),
      streetWidth: clamp(settings.streetWidth, 0.1, narrow * WIDEST_STREET),
      avenueWidth: clamp(settings.avenueWidth, 0.1, narrow * WIDEST_STREET),
      largestSquare: narrow * narrow * 3.2,
      bridgeSpacing: narrow * 2.2,
      parcelArea: Math.max(settings.parcelArea, ((width * depth) / MOST_PARCELS) * 2, (narrow / 12) ** 2),
    };
    const warning = `A town this large has blocks of at least ${Math.ceil(least)} m, so that there are at most ${MOST_BLOCKS}.`;
    return { draft, warning: least > wanted ? warning : undefined };
  },
};

function basisOf(field: StreetBasis): Basis {
  const onMap = ([x, , z]: Triple): Point => [x, z];
  if (field.kind === 'line') return { ...field, points: field.line.points.map(onMap) };
  const centre = onMap(field.centre);
  return field.kind === 'grid' ? { ...field, centre, angle: -field.yaw } : { ...field, centre };
}

/** With no field wired, streets follow the outline's longest side. */
function gridAlong(outline: readonly Pair[]): Basis {
  const { from, to } = longestOf(segmentsOf(outline, true));
  return { kind: 'grid', centre: from, angle: portable.atan2(to[1] - from[1], to[0] - from[0]), reach: 1, weight: 1 };
}

export interface TownPlan extends JobResult {
  readonly streets: readonly Street[];
  readonly layout?: TownLayout;
  readonly draft?: TownDraft;
}

/** Most changes to the ground leave a town's water and cliffs where they were. */
const lastLayouts = new WeakMap<TownDraft, { soil: Uint8Array; layout: TownLayout }>();

/** Fits the streets to the land, and cuts the blocks into parcels. `steepest` is in radians. */
export const planJob: JobDefinition<{ traced: TracedTown; beneath: Field; steepest: number }, TownPlan> = {
  name: 'town plan',
  *run({ traced: { draft }, beneath, steepest }) {
    if (!draft) return { streets: [] };
    const soil = soilOf(draft.grid, beneath, Math.tan(steepest));
    const last = lastLayouts.get(draft);
    const layout = last?.soil.every((kind, at) => kind === soil[at]) ? last.layout : yield* layOut(draft, soil);
    lastLayouts.set(draft, { soil, layout });
    const streets = layout.ways.map(({ points, width, rank }): Street => {
      const isBridge = rank === RANK.bridge;
      const laid = points.map(([x, z]): Triple => [x, sampleField(beneath, x, z, FIELD_LANE.height), z]);
      return { points: isBridge ? deckBetween(laid[0]!, laid[1]!, width, beneath) : laid, width, isBridge };
    });
    const table = streetTable(streets, draft.grid.cell * 3);
    return { streets, layout, draft, table, warning: WARNINGS[Math.min(layout.parts, 2)] };
  },
};

/** By the number of parts that the network has. */
const WARNINGS = [
  'There is no room for a street. Draw a larger outline on dry land, allow a steeper slope, or make the streets narrower.',
  undefined,
  'The town lies in parts that no street joins: cliffs or water wider than the longest bridge come between them.',
];

function soilOf(grid: SiteGrid, ground: Field, steepest: number): Uint8Array {
  const { across, cell, count } = grid;
  const heights = new Float32Array(count);
  const soil = new Uint8Array(count);
  for (let at = 0; at < count; at++) {
    const [x, z] = grid.pointOf(at);
    heights[at] = sampleField(ground, x, z, FIELD_LANE.height);
    const east = at % across > 0 ? heights[at]! - heights[at - 1]! : 0;
    const south = at >= across ? heights[at]! - heights[at - across]! : 0;
    if (sampleField(ground, x, z, FIELD_LANE.water) > 0) soil[at] = SOIL.wet;
    else if (east * east + south * south > (steepest * cell) ** 2) soil[at] = SOIL.steep;
  }
  return soil;
}

/** A low hump from bank to bank, with a point over each pier. */
function deckBetween(from: Triple, to: Triple, width: number, ground: Field): Triple[] {
  const start = [from[0], from[2]] as const;
  const end = [to[0], to[2]] as const;
  const length = gapBetween(start, end);
  const arches = clamp(Math.round(length / width / 1.1), 3, 40);
  const rise = Math.min(length * 0.07, width * 0.4);
  return Array.from({ length: arches + 1 }, (_, pier): Triple => {
    if (pier % arches === 0) return pier === 0 ? from : to;
    const part = pier / arches;
    const [x, z] = partWay(start, end, part);
    const surface = surfaceAt(ground, x, z);
    return [
      x,
      Math.max(from[1] + (to[1] - from[1]) * part + portable.sin(part * Math.PI) * rise, surface + rise / 4),
      z,
    ];
  });
}
