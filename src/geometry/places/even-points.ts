import type { Point3 } from '../vectors';
import { candidatesFor } from './candidates';

export interface Sample {
  readonly point: Point3;
  /** Out of the surface that it lies on, and of unit length. */
  readonly out?: Point3;
  /** How many times the usual gap it keeps to others. Samples must come with a density of 1 / spacing². */
  readonly spacing?: number;
  /** As 0xRRGGBB. */
  readonly colour?: number;
}

/** One try at a random point of a shape, which may miss. */
export type Sampler = (random: () => number) => Sample | undefined;

/** In an order in which any first few are even too. */
export interface EvenPoints {
  readonly count: number;
  readonly positions: Float32Array;
  readonly outs: Float32Array;
  /** −1 for none. */
  readonly colours: Int32Array;
}

interface Candidates extends EvenPoints {
  readonly spacings: Float32Array;
}

/** The gap shrinks by this from one round to the next. */
const SHRINK = 0.92;
/** A round looks at so many candidates for each point that is already chosen. */
const LOOKED_AT = 16;
const SLICE = 4096;
/** Of the shape's size: points nearer than this are the same. */
const LEAST_GAP = 1e-7;

/** Whether a shape has any part that is large enough to find. */
export function* hasPoints(sampler: Sampler, random: () => number): Generator<void, boolean> {
  for (let tries = 1; tries <= 12 * SLICE; tries++) {
    if (sampler(random)) return true;
    if (tries % SLICE === 0) yield;
  }
  return false;
}

/**
 * Blue noise, by throwing darts with an ever smaller gap (McCool and Fiume 1992). It gives exactly `count` points, or
 * none for an empty shape.
 */
export function* evenPoints(sampler: Sampler, count: number, random: () => number): Generator<void, EvenPoints> {
  const candidates = yield* drawCandidates(sampler, count, random);
  const chosen = candidates.count > 0 ? yield* choose(candidates, count) : new Int32Array();
  const pick = (values: Float32Array): Float32Array =>
    new Float32Array(chosen.length * 3).map((_, at) => values[chosen[Math.floor(at / 3)]! * 3 + (at % 3)]!);
  return {
    count: chosen.length,
    positions: pick(candidates.positions),
    outs: pick(candidates.outs),
    colours: chosen.map((index) => candidates.colours[index]!),
  };
}

function* drawCandidates(sampler: Sampler, count: number, random: () => number): Generator<void, Candidates> {
  const wanted = candidatesFor(count);
  const positions = new Float32Array(wanted * 3);
  const outs = new Float32Array(wanted * 3);
  const spacings = new Float32Array(wanted);
  const colours = new Int32Array(wanted);
  let found = 0;
  // A shape that is seldom hit makes do with fewer.
  for (let tries = 1; found < wanted && tries <= wanted * (found < count * 2 ? 200 : 20); tries++) {
    if (tries % SLICE === 0) yield;
    const sample = sampler(random);
    if (!sample) continue;
    for (let axis = 0; axis < 3; axis++) {
      positions[found * 3 + axis] = sample.point[axis]!;
      outs[found * 3 + axis] = sample.out?.[axis] ?? 0;
    }
    spacings[found] = sample.spacing ?? 1;
    colours[found++] = sample.colour ?? -1;
  }
  return { count: found, positions, outs, spacings, colours };
}

function* choose({ count: total, positions, spacings }: Candidates, count: number): Generator<void, Int32Array> {
  const chosen = new ChosenPoints(positions, count);
  // For each candidate, a gap above which it is known to be too near to a chosen point.
  const room = new Float32Array(total).fill(Infinity);
  let size = 0;
  for (let at = 0; at < total * 3; at++) size = Math.max(size, Math.abs(positions[at]! - positions[at % 3]!));
  for (let gap = size * 2; gap > size * LEAST_GAP && chosen.count < count; gap *= SHRINK) {
    chosen.sortIntoCells(gap * 2);
    for (let index = 0; index < Math.min(total, (chosen.count + 8) * LOOKED_AT) && chosen.count < count; index++) {
      if (index % (SLICE * 8) === SLICE) yield;
      if (room[index]! < gap) continue;
      const distance = chosen.distanceWithin(index, gap * spacings[index]!);
      room[index] = distance === Infinity ? 0 : distance / spacings[index]!;
      if (distance === Infinity) chosen.add(index);
    }
  }
  // A shape with too few different points repeats them.
  return chosen.indices.map((index, at) => (at < chosen.count ? index : at % total));
}

/** Candidates by their indices, in a hashed grid. */
class ChosenPoints {
  readonly indices: Int32Array;
  count = 0;
  private readonly next: Int32Array;
  private readonly places: Float32Array;
  private heads = new Int32Array();
  private perMetre = 0;

  constructor(
    private readonly positions: Float32Array,
    most: number,
  ) {
    this.indices = new Int32Array(most);
    this.next = new Int32Array(most);
    this.places = new Float32Array(most * 3);
  }

  sortIntoCells(side: number): void {
    this.perMetre = 1 / side;
    this.heads = new Int32Array(2 ** (34 - Math.clz32(this.count + 16))).fill(-1);
    for (let at = 0; at < this.count; at++) this.list(at);
  }

  add(index: number): void {
    this.indices[this.count] = index;
    for (let axis = 0; axis < 3; axis++) this.places[this.count * 3 + axis] = this.positions[index * 3 + axis]!;
    this.list(this.count++);
  }

  /** From a candidate to the nearest chosen point, or infinity if none is within reach. */
  distanceWithin(index: number, reach: number): number {
    const { positions, places, heads, next, perMetre } = this;
    const x = positions[index * 3]!;
    const y = positions[index * 3 + 1]!;
    const z = positions[index * 3 + 2]!;
    let least = Infinity;
    for (let i = Math.floor((x - reach) * perMetre); i <= (x + reach) * perMetre; i++)
      for (let j = Math.floor((y - reach) * perMetre); j <= (y + reach) * perMetre; j++)
        for (let k = Math.floor((z - reach) * perMetre); k <= (z + reach) * perMetre; k++)
          for (let at = heads[this.cellOf(i, j, k)]!; at >= 0; at = next[at]!) {
            const alongX = places[at * 3]! - x;
            const alongY = places[at * 3 + 1]! - y;
            const alongZ = places[at * 3 + 2]! - z;
            least = Math.min(least, alongX * alongX + alongY * alongY + alongZ * alongZ);
          }
    return least < reach * reach ? Math.sqrt(least) : Infinity;
  }

  private list(at: number): void {
    const along = (axis: number): number => Math.floor(this.places[at * 3 + axis]! * this.perMetre);
    const cell = this.cellOf(along(0), along(1), along(2));
    this.next[at] = this.heads[cell]!;
    this.heads[cell] = at;
  }

  private cellOf(i: number, j: number, k: number): number {
    return (i + Math.imul(j, 19349663) + Math.imul(k, 83492791)) & (this.heads.length - 1);
  }
}

/** Draws indices, each as often as its weight says. It gives −1 if all weights are 0. */
export function weightedChoice(weights: Float64Array): (random: () => number) => number {
  const sums = new Float64Array(weights.length);
  const total = weights.reduce((sum, weight, index) => (sums[index] = sum + weight), 0);
  return (random) => {
    if (!(total > 0)) return -1;
    const wanted = random() * total;
    let low = 0;
    for (let high = sums.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (sums[middle]! > wanted) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}
