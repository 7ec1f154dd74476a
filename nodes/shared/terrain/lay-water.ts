// How lakes, rivers and the roads beside them lie on the rest of the ground.

import { FEW_TURNS, float, smoothStep, type Bool, type Float, type Layer } from '../../../src/sdk';
import { Folds } from './folds';
import { everywhere, fadeOutside, FAR, onlyWhere, type Inside } from './sampling';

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
 * `folds` is left out where each turn would repeat a long `Overlaid`.
 */
export function layWater(
  land: Float,
  waters: readonly Overlaid[],
  roads: readonly Overlaid[],
  seaLevel: Float,
  rim: Float,
  folds: Folds | undefined,
): Float {
  const outer = folds ?? new Folds();
  const [nearest, covered] = outer.over(waters, [float(FAR), float(0)], ([least, any], { layer }) => [
    least.min(layer.water!.shore!.distance),
    layer.water!.covers.select(1, any),
  ]);
  const isInTurn = folds !== undefined && waters.length > FEW_TURNS;
  const inner = isInTurn ? folds : new Folds();
  const elsewhere = { bed: land, banked: land, rimLevel: -FAR };
  const { bed, banked, rimLevel } = (isInTurn ? everywhere : onlyWhere)(nearest.lt(FAR), elsewhere, (_, inside) => {
    const near = inside(land);
    const shaped = waters.map((each) => shapeOf(each, near, seaLevel, inside));
    const byKey = shaped.toSorted((a, b) => (a.key < b.key ? -1 : +(a.key > b.key)));
    const around = landAround(byKey, near, rim, inner);
    return { bed: bedOf(shaped, near, inner), ...banksOf(byKey, around, seaLevel, rim, inner) };
  });

  const [ashore, inland] = outer.kept([
    banked,
    smoothStep(0, rim.mul(BANKING_END), nearest).mul(smoothStep(0, 0.5, banked.sub(seaLevel))),
  ]);
  const isAshore = ashore.ge(seaLevel);
  const [ground] = outer.over(roads, [ashore], ([before], { layer, kept, added }) => {
    const weight = isAshore.select(layer.weight.mul(inland.max(layer.road!)), 0);
    return [replaced(before, layer.shape!.height.mul(kept).add(added), weight)];
  });
  return covered.gt(0).select(bed, ground.max(rimLevel));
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
function bedOf(waters: readonly Shaped[], land: Float, folds: Folds): Float {
  return folds.over(waters, [land, float(0)], ([bed, covered], { level, covers, core, weight, kept, height }) => {
    // A mask leaves it less than its whole weight, but no land above its level.
    const flooded = replaced(land, land.min(level), kept);
    const own = height ? replaced(flooded, height, weight) : land;
    const shared = height ? replaced(bed.min(own), own, core) : bed.min(own);
    return [covers.select(covered.gt(0).select(shared, own), bed), covers.select(1, covered)];
  })[0];
}

/** The land with a bank round each water that stands above it, and the level that not even a road may cut below. */
function banksOf(
  waters: readonly Shaped[],
  land: Float,
  seaLevel: Float,
  rim: Float,
  folds: Folds,
): { banked: Float; rimLevel: Float } {
  const [banked, rimLevel] = folds.over(waters, [land, float(-FAR)], ([height, least], { level, distance, kept }) => {
    const needsBank = level.gt(seaLevel.add(TIDE));
    const bank = land.mix(level, fadeOutside(distance.sub(rim), rim.mul(BANK_SLOPE)));
    return [
      needsBank.and(kept.gt(0)).and(level.gt(land)).select(height.max(bank), height),
      needsBank.and(distance.lt(rim)).select(least.max(level), least),
    ];
  });
  return { banked, rimLevel };
}

/** Each water counts by the odds of its weight, so the land meets every shore at that shore's own height. */
function landAround(waters: readonly Shaped[], land: Float, rim: Float, folds: Folds): Float {
  const shaping = waters.filter(({ height }) => height);
  if (shaping.length < 2) return shaping.reduce((all, { weight, height }) => replaced(all, height!, weight), land);
  const [rest, odds, total] = folds.over(
    shaping,
    [float(1), float(0), float(0)],
    (before, { weight, distance, height }) => {
      const ownRest = float(1).sub(weight);
      // A river's weight is whole across its banks, which still have to sink to another's shore.
      const ashore = distance.div(rim.mul(BANKING_END)).saturate();
      const ownOdds = weight.div(ownRest.max(ashore.mul(ashore).mul(0.25)).max(LEAST_REST));
      return [before[0].mul(ownRest), before[1].add(ownOdds), before[2].add(height!.mul(ownOdds))];
    },
  );
  return replaced(land, total.div(odds), float(1).sub(rest));
}
