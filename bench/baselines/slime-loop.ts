import type { Agents } from '../../src/simulation/agents';
import { SLIME } from '../slime';
import type { Contender } from '../workload';

const SIDE = SLIME.side;
const MASK = SIDE - 1;
const SHIFT = Math.log2(SIDE);
const RADIANS = Math.PI / 180;

/** Any place within a side of the map, which wraps. */
const cellAt = (x: number, z: number): number => (((z + SIDE) & MASK) << SHIFT) | ((x + SIDE) & MASK);

/** One pass that spreads and fades, with only the ends of a row wrapped. */
function spreadAndFade(from: Float32Array, to: Float32Array): void {
  const kept = Math.exp(-SLIME.decay);
  const own = (1 - 4 * SLIME.spread) * kept;
  const beside = SLIME.spread * kept;
  for (let row = 0; row < SIDE; row++) {
    const first = row << SHIFT;
    const above = ((row - 1) & MASK) << SHIFT;
    const below = ((row + 1) & MASK) << SHIFT;
    let left = from[first + MASK]!;
    let middle = from[first]!;
    for (let column = 0; column < SIDE; column++) {
      const right = from[first + ((column + 1) & MASK)]!;
      to[first + column] = middle * own + (left + right + from[above + column]! + from[below + column]!) * beside;
      left = middle;
      middle = right;
    }
  }
}

/**
 * Slime in flat typed arrays, with no allocation, and a side that is a power of two so that wrapping is a mask. With
 * `angles` each agent keeps an angle, as the model is published and usually written. With `vectors` it keeps a unit
 * vector, and the loop has no sine or cosine at all.
 */
export function slimeLoop(
  { ids, positions, velocities }: Agents,
  headings: 'angles' | 'vectors',
): Contender & { trail(): Float32Array } {
  const count = ids.length;
  const column = (value: (at: number) => number): Float32Array => new Float32Array(count).map((_, i) => value(i * 3));
  const xs = column((at) => positions[at]! + SIDE / 2);
  const zs = column((at) => positions[at + 2]! + SIDE / 2);
  const aheadX = column((at) => velocities[at]! / SLIME.speed);
  const aheadZ = column((at) => velocities[at + 2]! / SLIME.speed);
  const angles = column((at) => Math.atan2(velocities[at + 2]!, velocities[at]!));
  let trail = new Float32Array(SIDE * SIDE);
  let next = new Float32Array(SIDE * SIDE);
  let seed = 1;

  function stepAngles(seen: Float32Array, laid: Float32Array): void {
    const { reach, speed, amount } = SLIME;
    const feeler = SLIME.feelerAngle * RADIANS;
    const turn = SLIME.turn * RADIANS;
    let bits = seed;
    for (let i = 0; i < count; i++) {
      const x = xs[i]!;
      const z = zs[i]!;
      let angle = angles[i]!;
      const front = seen[cellAt(x + Math.cos(angle) * reach, z + Math.sin(angle) * reach)]!;
      const left = seen[cellAt(x + Math.cos(angle - feeler) * reach, z + Math.sin(angle - feeler) * reach)]!;
      const right = seen[cellAt(x + Math.cos(angle + feeler) * reach, z + Math.sin(angle + feeler) * reach)]!;
      if (front < left && front < right)
        angle += (bits = (Math.imul(bits, 1664525) + 1013904223) | 0) < 0 ? turn : -turn;
      else if (front < left) angle -= turn;
      else if (front < right) angle += turn;
      angles[i] = angle;
      laid[cellAt(x, z)]! += amount;
      xs[i] = wrapped(x + Math.cos(angle) * speed);
      zs[i] = wrapped(z + Math.sin(angle) * speed);
    }
    seed = bits;
  }

  function stepVectors(seen: Float32Array, laid: Float32Array): void {
    const { reach, speed, amount } = SLIME;
    const along = Math.cos(SLIME.feelerAngle * RADIANS) * reach;
    const aside = Math.sin(SLIME.feelerAngle * RADIANS) * reach;
    const cosine = Math.cos(SLIME.turn * RADIANS);
    const sine = Math.sin(SLIME.turn * RADIANS);
    let bits = seed;
    for (let i = 0; i < count; i++) {
      const x = xs[i]!;
      const z = zs[i]!;
      let dx = aheadX[i]!;
      let dz = aheadZ[i]!;
      const front = seen[cellAt(x + dx * reach, z + dz * reach)]!;
      const left = seen[cellAt(x + dx * along + dz * aside, z + dz * along - dx * aside)]!;
      const right = seen[cellAt(x + dx * along - dz * aside, z + dz * along + dx * aside)]!;
      if (front < left || front < right) {
        const isTorn = front < left && front < right;
        const goesRight = isTorn ? (bits = (Math.imul(bits, 1664525) + 1013904223) | 0) < 0 : left < right;
        const turning = goesRight ? sine : -sine;
        const turned = dx * cosine - dz * turning;
        aheadZ[i] = dz = dz * cosine + dx * turning;
        aheadX[i] = dx = turned;
      }
      laid[cellAt(x, z)]! += amount;
      xs[i] = wrapped(x + dx * speed);
      zs[i] = wrapped(z + dz * speed);
    }
    seed = bits;
  }

  return {
    step() {
      spreadAndFade(trail, next);
      (headings === 'angles' ? stepAngles : stepVectors)(trail, next);
      const before = trail;
      trail = next;
      next = before;
    },
    finish() {},
    dispose() {},
    trail: () => trail,
    velocities() {
      const result = new Float32Array(count * 3);
      for (let i = 0; i < count; i++) {
        result[i * 3] = (headings === 'angles' ? Math.cos(angles[i]!) : aheadX[i]!) * SLIME.speed;
        result[i * 3 + 2] = (headings === 'angles' ? Math.sin(angles[i]!) : aheadZ[i]!) * SLIME.speed;
      }
      return result;
    },
  };
}

function wrapped(at: number): number {
  return at < 0 ? at + SIDE : at >= SIDE ? at - SIDE : at;
}
