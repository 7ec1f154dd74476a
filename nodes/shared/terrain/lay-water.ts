// How lakes, rivers and the roads beside them lie on the rest of the ground.

import { bool, float, smoothStep, type Bool, type Float, type Layer } from '../../../src/sdk';
import { fadeOutside, FAR, onlyWhere, type Inside } from './sampling';

/** A layer, and what the dry replace features that are wired after it make of a height: height × kept + added. */
export interface Overlaid {
  readonly layer: Layer;
  readonly kept: Float;
  readonly added: Float;
}

/** Water that is this near the sea's level is part of the sea. */
const TIDE = 0.01;
/** In rims: the width of a bank's outer slope, and of the slope in which a road's banking ends at a shore. */
const BANK_SLOPE = 2;
const BANKING_END = 4;
/** Keeps the odds of a whole weight finite. */
const LEAST_REST = 1e-4;

/** The level of the highest sea, or far below everything. */
export function seaLevelOf(layers: readonly Layer[]): Float {
  return layers.reduce((most, { water }) => (water && !water.shore ? most.max(water.level) : most), float(-FAR));
}

/**
 * The height of `land` with waters and then roads laid on it, each in wire order. In water, only the waters that are
 * there shape the bed. Out of it, the ground within `rim` of a shore is never below that water.
 */
export function layWater(
  land: Float,
  waters: readonly Overlaid[],
  roads: readonly Overlaid[],
  seaLevel: Float,
  rim: Float,
): Float {
  const nearest = waters.reduce((least, { layer }) => least.min(layer.water!.shore!.distance), float(FAR));
  const isCovered = waters.reduce((any, { layer }) => any.or(layer.water!.covers), bool(false));
  const elsewhere = { bed: land, banked: land, rimLevel: -FAR };
  const { bed, banked, rimLevel } = onlyWhere(nearest.lt(FAR), elsewhere, (_, inside) => {
    const near = inside(land);
    const shaped = waters.map((each) => shapeOf(each, near, seaLevel, inside));
    const byKey = shaped.toSorted((a, b) => (a.key < b.key ? -1 : +(a.key > b.key)));
    return { bed: bedOf(shaped, near), ...banksOf(byKey, landAround(byKey, near, rim), seaLevel, rim) };
  });

  let ground = banked;
  const inland = smoothStep(0, rim.mul(BANKING_END), nearest).mul(smoothStep(0, 0.5, ground.sub(seaLevel)));
  const isAshore = ground.ge(seaLevel);
  for (const { layer, kept, added } of roads) {
    const weight = isAshore.select(layer.weight.mul(inland.max(layer.road!)), 0);
    ground = replaced(ground, layer.shape!.height.mul(kept).add(added), weight);
  }
  return isCovered.select(bed, ground.max(rimLevel));
}

/** Exact where the weight is whole. */
export function replaced(height: Float, by: Float, weight: Float): Float {
  return weight.ge(1).select(by, height.mix(by, weight));
}

/** A lake or a river at one sample. */
interface Shaped {
  readonly key: string;
  readonly level: Float;
  readonly covers: Bool;
  readonly distance: Float;
  readonly core: Float;
  readonly weight: Float;
  readonly kept: Float;
  /** Left out for a water that is mixed into the land already. */
  readonly height: Float | undefined;
}

function shapeOf({ layer, kept, added }: Overlaid, land: Float, seaLevel: Float, inside: Inside): Shaped {
  const { level, covers, shore } = layer.water!;
  const core = inside(shore!.core);
  const distance = inside(shore!.distance);
  const water = { key: layer.key, level, covers, distance, core, weight: inside(layer.weight), kept };
  if (layer.shape?.mix !== 'replace') return { ...water, height: undefined };
  const height = layer.shape.height.mul(kept).add(added);
  // Its banks and its shallows do not run out into a sea that it joins.
  const drowned = smoothStep(0, 0.3, seaLevel.sub(land)).mul(float(1).sub(core));
  return { ...water, height: level.gt(seaLevel.add(TIDE)).select(height, height.mix(height.min(land), drowned)) };
}

/** The deepest bed counts, so that no shore runs through other water. In its core the last wired has its way. */
function bedOf(waters: readonly Shaped[], land: Float): Float {
  let bed = land;
  let isCovered = bool(false);
  for (const { level, covers, core, weight, kept, height } of waters) {
    // A mask leaves it less than its whole weight, but no land above its level.
    const flooded = replaced(land, land.min(level), kept);
    const own = height ? replaced(flooded, height, weight) : land;
    const shared = height ? replaced(bed.min(own), own, core) : bed.min(own);
    bed = covers.select(isCovered.select(shared, own), bed);
    isCovered = isCovered.or(covers);
  }
  return bed;
}

/** The land with a bank round each water that stands above it, and the level that not even a road may cut below. */
function banksOf(
  waters: readonly Shaped[],
  land: Float,
  seaLevel: Float,
  rim: Float,
): { banked: Float; rimLevel: Float } {
  let banked = land;
  let rimLevel = float(-FAR);
  for (const { level, distance, kept } of waters) {
    const needsBank = level.gt(seaLevel.add(TIDE));
    const bank = land.mix(level, fadeOutside(distance.sub(rim), rim.mul(BANK_SLOPE)));
    banked = needsBank.and(kept.gt(0)).and(level.gt(land)).select(banked.max(bank), banked);
    rimLevel = needsBank.and(distance.lt(rim)).select(rimLevel.max(level), rimLevel);
  }
  return { banked, rimLevel };
}

/** Each water counts by the odds of its weight, so the land meets every shore at that shore's own height. */
function landAround(waters: readonly Shaped[], land: Float, rim: Float): Float {
  const shaping = waters.filter(({ height }) => height);
  if (shaping.length < 2) return shaping.reduce((all, { weight, height }) => replaced(all, height!, weight), land);
  let rest = float(1);
  let odds = float(0);
  let total = float(0);
  for (const { weight, distance, height } of shaping) {
    const ownRest = float(1).sub(weight);
    // A river's weight is whole across its banks, which still have to sink to another's shore.
    const ashore = distance.div(rim.mul(BANKING_END)).saturate();
    const ownOdds = weight.div(ownRest.max(ashore.mul(ashore).mul(0.25)).max(LEAST_REST));
    rest = rest.mul(ownRest);
    odds = odds.add(ownOdds);
    total = total.add(height!.mul(ownOdds));
  }
  return replaced(land, total.div(odds), float(1).sub(rest));
}
