import FlatQueue from 'flatqueue';
import { unitHash } from './random';

/** Coarse grids settle the main valleys, and finer ones add their branches. */
const SIDES = [25, 25, 25, 49, 49, 49, 97, 97, 193, 193];
export const PEAK_SIDE = SIDES.at(-1)!;
/** The stream-power law: in balance with uplift, slope ∝ (area drained)^−CONCAVITY. */
const CONCAVITY = 0.5;
/** In radii squared. Ground that drains less than this is hillside, which keeps its full steepness. */
const HILLSIDE_AREA = 0.004;
const STEPS = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]] as const; // prettier-ignore

interface Drainage {
  readonly side: number;
  readonly heights: Float32Array;
  /** The area that drains through each sample. */
  readonly areas: Float32Array;
}

/**
 * A mountain worn by its own streams, on a square of `PEAK_SIDE` samples a side: 0 outside the circle that fits the
 * square, and 1 at the summit. Heights and streams are worked out from each other in turn.
 */
export function erodedPeak(seed: number): Float32Array {
  let drainage: Drainage | undefined;
  for (const side of SIDES) drainage = drain(side, slopesFor(side, seed, drainage));
  const heights = softened(drainage!.heights, PEAK_SIDE);
  const summit = heights.reduce((most, height) => Math.max(most, height));
  return heights.map((height) => height / summit);
}

/** 0 beyond the foot. */
function slopesFor(side: number, seed: number, before: Drainage | undefined): Float32Array {
  const slopes = new Float32Array(side * side);
  const scale = ((before?.side ?? side) - 1) / (side - 1);
  const hardness = Float32Array.from({ length: 251 }, (_, index) => 0.55 + unitHash([seed, side, index]) * 0.9);
  let turn = seed;
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const x = (column / (side - 1)) * 2 - 1;
      const z = (row / (side - 1)) * 2 - 1;
      const inside = 1 - Math.sqrt(x * x + z * z);
      if (inside <= 0) continue;
      const area = before?.areas[Math.round(row * scale) * before.side + Math.round(column * scale)] ?? 0;
      turn = Math.imul(turn, 1_664_525) + 1_013_904_223;
      const uplift = inside * (1.6 - inside * 0.6);
      slopes[row * side + column] = uplift * hardness[(turn >>> 8) % 251]! * (1 + area / HILLSIDE_AREA) ** -CONCAVITY;
    }
  }
  return slopes;
}

/** Builds the land up from its foot, lowest first, so that every sample drains to the foot and there are no pits. */
function drain(side: number, slopes: Float32Array): Drainage {
  const cell = 2 / (side - 1);
  const heights = slopes.map((slope) => (slope > 0 ? Infinity : 0));
  const outlets = new Int32Array(side * side).fill(-1);
  const isSettled = new Uint8Array(side * side);
  const order: number[] = [];
  const queue = new FlatQueue<number>();
  const offsets = STEPS.map(([across, down]) => down * side + across);
  const spread = (from: number): void => {
    for (let step = 0; step < offsets.length; step++) {
      const to = from + offsets[step]!;
      if (to < 0 || to >= slopes.length || isSettled[to]) continue;
      const height = Math.fround(heights[from]! + slopes[to]! * cell * (step < 4 ? 1 : Math.SQRT2));
      if (height >= heights[to]!) continue;
      heights[to] = height;
      outlets[to] = from;
      queue.push(to, height);
    }
  };
  slopes.forEach((slope, at) => slope === 0 && spread(at));
  for (let at = queue.pop(); at !== undefined; at = queue.pop()) {
    if (isSettled[at]) continue;
    isSettled[at] = 1;
    order.push(at);
    spread(at);
  }
  const areas = new Float32Array(side * side).fill(cell * cell);
  for (const at of order.toReversed()) areas[outlets[at]!]! += areas[at]!;
  return { side, heights, areas };
}

/** Takes the grid's steps out of the crests. */
function softened(heights: Float32Array, side: number): Float32Array {
  const blurred = (at: number): number =>
    (heights[at]! * 2 + heights[at - 1]! + heights[at + 1]! + heights[at - side]! + heights[at + side]!) / 6;
  return heights.map((height, at) => (height === 0 ? 0 : blurred(at)));
}
