import { FEW_TURNS, float, type Float, type Layer, type Mix } from '../../../src/sdk';
import type { Folds } from './folds';
import { layWater, replaced, seaLevelOf, type Overlaid } from './lay-water';
import { FAR } from './sampling';

type Lanes = [Float, Float, Float, Float];

/**
 * The one rule that merges features: the height, the depth of water, forest and road. `layers` are in wire order, and
 * `rim` is the width of the strip round a water that is never below it.
 */
export function mixLayers(layers: readonly Layer[], rim: Float, folds: Folds): Lanes {
  const [blended, blendWeight, added, woods] = summarise(layers, folds);
  const hasWater = layers.some(({ water }) => water);
  const replacing = mixing(layers, 'replace');
  const cleared = greatest(layers, 'clearing', folds);
  const mixedRoad = greatest([...mixing(layers, 'blend'), ...mixing(layers, 'add')], 'road', folds);
  const [land, laidRoad] = folds.over(
    replacing,
    [blended.div(blendWeight.max(1)).add(added), mixedRoad],
    ([before, paved], layer) => {
      const left = isLandform(layer) ? layer.weight.ge(1).select(0, paved) : paved;
      return [
        isLandform(layer) || !hasWater ? replaced(before, layer.shape!.height, layer.weight) : before,
        layer.road ? left.max(layer.road) : left,
      ];
    },
  );
  const [forest] = folds.over(byKey(replacing), [woods.mul(float(1).sub(cleared))], ([before], { weight }) => [
    before.mul(float(1).sub(weight.mul(weight))),
  ]);
  const covers = layers.filter(({ shape }) => !shape);
  const road = greatest(covers, 'road', folds, laidRoad);
  if (!hasWater) return [land, float(0), forest, road];

  const overlaid = overlay(layers);
  const waters = overlaid.filter(({ layer }) => layer.water?.shore);
  const roads = overlaid.filter(({ layer }) => layer.road && layer.shape?.mix === 'replace');
  const seaLevel = seaLevelOf(layers);
  const isOverlayShort = replacing.filter(isLandform).length <= FEW_TURNS;
  const height = layWater(land, waters, roads, seaLevel, rim, isOverlayShort ? folds : undefined);
  const [surface] = folds.over(layers, [float(-FAR)], ([most], { water }) => [
    water?.covers.select(most.max(water.level), most) ?? most,
  ]);
  // Where a mask holds the sea back, land at its level takes its place.
  const isCovered = surface.gt(-FAR);
  return [
    isCovered.select(height, height.max(seaLevel)),
    isCovered.select(surface.max(seaLevel).sub(height).max(0), 0),
    forest,
    road,
  ];
}

/** A replace feature that is neither water nor a road, and so gives way to nothing that is wired before it. */
export function isLandform({ shape, water, road }: Layer): boolean {
  return shape?.mix === 'replace' && !water?.shore && !road;
}

/** The layers in the order in which they take effect: the replace features last, and those in wire order. */
export function ranked(layers: readonly Layer[]): Layer[] {
  return [...byKey(layers.filter(({ shape }) => shape?.mix !== 'replace')), ...mixing(layers, 'replace')];
}

function overlay(layers: readonly Layer[]): Overlaid[] {
  let kept = float(1);
  let added = float(0);
  const overlaid = ranked(layers)
    .toReversed()
    .map((layer) => {
      const own = { layer, kept, added };
      if (!isLandform(layer)) return own;
      added = added.add(weighted(layer).mul(kept));
      kept = kept.mul(float(1).sub(layer.weight));
      return own;
    });
  return overlaid.toReversed();
}

/** Sums run in the order of the keys, so that the order of the wires cannot change their rounding. */
function byKey(layers: readonly Layer[]): Layer[] {
  return layers.toSorted((a, b) => (a.key < b.key ? -1 : +(a.key > b.key)));
}

/** The sum of the blends, the sum of their weights, the sum of the adds, and the thickest forest. */
export function summarise(layers: readonly Layer[], folds: Folds): Lanes {
  const blends = folds.over(byKey(mixing(layers, 'blend')), [float(0), float(0)], ([sum, weight], layer) => [
    sum.add(weighted(layer)),
    weight.add(layer.weight),
  ]);
  const adds = folds.over(byKey(mixing(layers, 'add')), [float(0)], ([sum], layer) => [sum.add(weighted(layer))]);
  return [...blends, ...adds, greatest(layers, 'forest', folds)];
}

/** Whether its summary is all that there is to a layer. */
export function isSummable({ shape, water, road, clearing }: Layer): boolean {
  return shape?.mix !== 'replace' && !water && !road && !clearing;
}

/** Two layers that mix as those of a summary would. */
export function fromSummary([blended, weight, added, forest]: Readonly<Lanes>): Layer[] {
  return [
    { key: '', weight, shape: { mix: 'blend', height: blended.div(weight) }, forest },
    { key: '', weight: float(1), shape: { mix: 'add', height: added } },
  ];
}

function mixing(layers: readonly Layer[], mix: Mix): Layer[] {
  return layers.filter((layer) => layer.shape?.mix === mix);
}

function weighted({ shape, weight }: Layer): Float {
  return shape!.height.mul(weight);
}

function greatest(
  layers: readonly Layer[],
  part: 'forest' | 'road' | 'clearing',
  folds: Folds,
  least = float(0),
): Float {
  const values = layers.flatMap((layer) => layer[part] ?? []);
  return folds.over(values, [least], ([most], value) => [most.max(value)])[0];
}
