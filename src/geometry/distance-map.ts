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
  const [towardsX, towardsZ] = [new Float32Array(values.length).fill(none), new Float32Array(values.length)];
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
  const learn = (row: number, column: number, across: number, down: number): void => {
    if (column + across < 0 || column + across >= side || row + down < 0 || row + down >= side) return;
    const from = (row + down) * side + column + across;
    if (towardsX[from] === none) return;
    offer(row * side + column, towardsX[from]! + across * cellWidth, towardsZ[from]! + down * cellDepth);
  };
  for (const way of [1, -1]) {
    for (let row = way > 0 ? 0 : side - 1; row >= 0 && row < side; row += way) {
      for (let column = 0; column < side; column++) {
        for (let across = -1; across <= 1; across++) learn(row, column, across, -way);
        learn(row, column, -1, 0);
      }
      for (let column = side - 2; column >= 0; column--) learn(row, column, 1, 0);
    }
  }
  for (let at = 0; at < values.length; at++) squares[at] = Math.sqrt(squares[at]!) * (values[at]! > threshold ? -1 : 1);
  return squares;
}
