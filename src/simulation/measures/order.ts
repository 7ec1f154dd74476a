import type { Triple } from '../../document/types';
import { shortWay } from '../../geometry/wrap';
import type { Agents } from '../agents';

const NO_WRAP: Triple = [0, 0, 0];

export function meanSpeed({ velocities }: Pick<Agents, 'velocities'>): number {
  let sum = 0;
  for (let at = 0; at < velocities.length; at += 3) sum += lengthAt(velocities, at);
  return sum / (velocities.length / 3);
}

/** The length of the mean unit heading. An agent at rest has none. */
export function polarisation({ velocities }: Pick<Agents, 'velocities'>): number {
  let x = 0;
  let y = 0;
  let z = 0;
  for (let at = 0; at < velocities.length; at += 3) {
    const speed = lengthAt(velocities, at);
    if (speed === 0) continue;
    x += velocities[at]! / speed;
    y += velocities[at + 1]! / speed;
    z += velocities[at + 2]! / speed;
  }
  return Math.hypot(x, y, z) / (velocities.length / 3);
}

/** The length of the mean of (unit vector from the centre) × (unit heading). `period` is 0 where nothing wraps. */
export function milling({ positions, velocities }: Omit<Agents, 'ids'>, period: Triple = NO_WRAP): number {
  const centre = period.map((size, axis) => centreAlong(positions, axis, size));
  let x = 0;
  let y = 0;
  let z = 0;
  for (let at = 0; at < positions.length; at += 3) {
    const dx = shortWay(positions[at]! - centre[0]!, period[0]);
    const dy = shortWay(positions[at + 1]! - centre[1]!, period[1]);
    const dz = shortWay(positions[at + 2]! - centre[2]!, period[2]);
    const scale = Math.sqrt(dx * dx + dy * dy + dz * dz) * lengthAt(velocities, at);
    if (scale === 0) continue;
    x += (dy * velocities[at + 2]! - dz * velocities[at + 1]!) / scale;
    y += (dz * velocities[at]! - dx * velocities[at + 2]!) / scale;
    z += (dx * velocities[at + 1]! - dy * velocities[at]!) / scale;
  }
  return Math.hypot(x, y, z) / (positions.length / 3);
}

/** Where the axis wraps, the flock is cut at the widest empty stretch, so that one across an edge stays whole. */
export function centreAlong(positions: Float32Array, axis: number, period: number): number {
  const middle = period > 0 ? widestGap(positions, axis, period) + period / 2 : 0;
  let sum = 0;
  for (let at = axis; at < positions.length; at += 3) sum += shortWay(positions[at]! - middle, period);
  return middle + sum / (positions.length / 3);
}

const SLICES = 256;

function widestGap(positions: Float32Array, axis: number, period: number): number {
  const isFilled = new Uint8Array(SLICES);
  for (let at = axis; at < positions.length; at += 3)
    isFilled[Math.floor((positions[at]! / period) * SLICES) & (SLICES - 1)] = 1;
  let run = 0;
  let longest = 0;
  let end = 0;
  for (let slice = 0; slice < 2 * SLICES; slice++) {
    run = isFilled[slice % SLICES] ? 0 : run + 1;
    if (run > longest) {
      longest = run;
      end = slice + 1;
    }
  }
  return ((end - longest / 2) / SLICES) * period;
}

function lengthAt(vectors: Float32Array, at: number): number {
  return Math.sqrt(vectors[at]! ** 2 + vectors[at + 1]! ** 2 + vectors[at + 2]! ** 2);
}
