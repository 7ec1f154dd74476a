/**
 * Hoare's selection over points of three coordinates each: along one axis, none from `first` up to `rank` ends up beyond
 * any from there to `last`. `order`, if given, is kept in step with the points.
 */
export function selectRank(
  points: Float32Array | Float64Array,
  [first, last]: readonly [number, number],
  rank: number,
  axis: number,
  order?: Int32Array,
): void {
  while (first < last) {
    const pivot = points[rank * 3 + axis]!;
    let low = first;
    let high = last;
    while (low <= high) {
      while (points[low * 3 + axis]! < pivot) low++;
      while (points[high * 3 + axis]! > pivot) high--;
      if (low > high) break;
      for (let lane = 0; lane < 3; lane++) exchange(points, low * 3 + lane, high * 3 + lane);
      if (order) exchange(order, low, high);
      low++;
      high--;
    }
    if (high < rank) first = low;
    if (rank < low) last = high;
  }
}

function exchange(values: Int32Array | Float32Array | Float64Array, a: number, b: number): void {
  const held = values[a]!;
  values[a] = values[b]!;
  values[b] = held;
}
