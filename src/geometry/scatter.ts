import type { Bounds } from './polygon';
import { unitHash } from './random';

export interface ScatteredPoint {
  readonly x: number;
  readonly z: number;
  /** From 0 up to 1, for varying what stands there. */
  readonly chance: number;
}

const JITTER = 0.6;

/**
 * Points on a shaken hexagonal lattice, never nearer than a third of the spacing. Each depends only on its place
 * in the lattice, so moving the bounds leaves the others where they were. The spacing widens to stay within `most`.
 */
export function scatter({ low, high }: Bounds, wantedSpacing: number, seed: number, most: number): ScatteredPoint[] {
  const width = high[0] - low[0];
  const depth = high[1] - low[1];
  if (!(width > 0 && depth > 0)) return [];
  const rowRatio = Math.sqrt(3) / 2;
  const spacing = Math.max(wantedSpacing, Math.sqrt((width * depth) / (most * rowRatio)), (width + depth) / most);
  const rowGap = spacing * rowRatio;
  const points: ScatteredPoint[] = [];
  for (let row = Math.floor(low[1] / rowGap); row <= Math.ceil(high[1] / rowGap); row++) {
    for (let column = Math.floor(low[0] / spacing) - 1; column <= Math.ceil(high[0] / spacing); column++) {
      const chance = (channel: number): number => unitHash([seed, row, column, channel]);
      const x = (column + (row & 1) / 2 + (chance(0) - 0.5) * JITTER) * spacing;
      const z = (row + (chance(1) - 0.5) * JITTER) * rowGap;
      if (x >= low[0] && x <= high[0] && z >= low[1] && z <= high[1]) points.push({ x, z, chance: chance(2) });
    }
  }
  return points;
}
