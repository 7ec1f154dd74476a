import { float, type Float, type Layer, type Mix } from '../../../src/sdk';

type Lanes = [Float, Float, Float, Float];

/** The one rule that merges features: the height, the depth of water, forest and road. `layers` are in wire order. */
export function mixLayers(layers: readonly Layer[]): Lanes {
  const [blended, blendWeight, added, woods] = summarise(layers);
  let height = blended.div(blendWeight.max(1)).add(added);
  let forest = woods.mul(float(1).sub(greatest(layers.map((layer) => layer.clearing))));
  let road = greatest([...mixing(layers, 'blend'), ...mixing(layers, 'add')].map((layer) => layer.road));
  for (const layer of mixing(layers, 'replace')) {
    const isWhole = layer.weight.ge(1);
    height = isWhole.select(layer.shape!.height, height.mix(layer.shape!.height, layer.weight));
    forest = forest.mul(float(1).sub(layer.weight.mul(layer.weight)));
    road = layer.road ? road.max(layer.road) : isWhole.select(0, road);
  }
  for (const { shape, deck, road: paving } of layers) {
    if (!shape && paving) road = road.max(paving);
    if (!deck) continue;
    height = deck.covers.select(height.max(deck.height), height);
    road = deck.covers.select(1, road);
  }
  const depth = greatest(layers.map(({ water }) => water?.covers.select(water.level.sub(height), 0)));
  return [height, depth, forest, road];
}

/** The sum of the blends, the sum of their weights, the sum of the adds, and the thickest forest. */
export function summarise(layers: readonly Layer[]): Lanes {
  // Sums run in the order of the keys, so that the order of the wires cannot change their rounding.
  const byKey = layers.toSorted((a, b) => (a.key < b.key ? -1 : +(a.key > b.key)));
  const blends = mixing(byKey, 'blend');
  return [
    sum(blends, weighted),
    sum(blends, (layer) => layer.weight),
    sum(mixing(byKey, 'add'), weighted),
    greatest(layers.map((layer) => layer.forest)),
  ];
}

/** Whether its summary is all that there is to a layer. */
export function isSummable({ shape, water, road, clearing, deck }: Layer): boolean {
  return shape?.mix !== 'replace' && !water && !road && !clearing && !deck;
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

function sum(layers: readonly Layer[], part: (layer: Layer) => Float): Float {
  return layers.reduce((total, layer) => total.add(part(layer)), float(0));
}

function greatest(values: readonly (Float | undefined)[]): Float {
  return values.reduce<Float>((most, value) => (value ? most.max(value) : most), float(0));
}
