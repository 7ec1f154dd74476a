/**
 * For each sample of a square grid, the distance to the contour at `threshold`: negative where the value is above it.
 * With no contour every distance is `none`, or its negative. Each sample learns its nearest crossing from its
 * neighbours in two sweeps, as in Danielsson's distance mapping.
 */
export function signedDistances(
  values: Float32Array,
  [cellWidth, cellDepth]: readonly [number, number],
  threshold: number,
  none: number,
): Float32Array {
  const side = Math.round(Math.sqrt(values.length));
  const squares = new Float32Array(values.length).fill(none * none);
  // From each sample to its nearest crossing.
  const towardsX = new Float32Array(values.length).fill(none);
  const towardsZ = new Float32Array(values.length);
  const offer = (at: number, x: number, z: number): void => {
    if (x * x + z * z >= squares[at]!) return;
    squares[at] = x * x + z * z;
    towardsX[at] = x;
    towardsZ[at] = z;
  };
  const findCrossing = (at: number, next: number, x: number, z: number): void => {
    if (values[at]! > threshold === values[next]! > threshold) return;
    const part = (threshold - values[at]!) / (values[next]! - values[at]!);
    offer(at, x * part, z * part);
    offer(next, x * (part - 1), z * (part - 1));
  };
  for (let at = 0; at < values.length; at++) {
    if ((at + 1) % side > 0) findCrossing(at, at + 1, cellWidth, 0);
    if (at + side < values.length) findCrossing(at, at + side, 0, cellDepth);
  }
  /** A whole row learns from the samples so far across and down, in the order that passes news along the row. */
  const learn = (row: number, across: number, down: number): void => {
    const way = across > 0 ? -1 : 1;
    const step = down * side + across;
    let at = row * side + (way > 0 ? Math.abs(across) : side - 2);
    for (let left = side - Math.abs(across); left > 0; left--, at += way) {
      if (towardsX[at + step] === none) continue;
      const x = towardsX[at + step]! + across * cellWidth;
      const z = towardsZ[at + step]! + down * cellDepth;
      if (x * x + z * z < squares[at]!) offer(at, x, z);
    }
  };
  for (const way of [1, -1]) {
    const first = way > 0 ? 0 : side - 1;
    for (let row = first; row >= 0 && row < side; row += way) {
      for (let across = -1; across <= 1 && row !== first; across++) learn(row, across, -way);
      learn(row, -1, 0);
      learn(row, 1, 0);
    }
  }
  for (let at = 0; at < values.length; at++) squares[at] = Math.sqrt(squares[at]!) * (values[at]! > threshold ? -1 : 1);
  return squares;
}
