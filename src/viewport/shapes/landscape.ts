import type { World } from '../../document/types';
import { FIELD_LANE, sampleField, type Field } from '../../ir/scene';
import { extentOf, HORIZON } from '../camera';
import { clamp } from '../../geometry/clamp';
import { chance, smoothNoise, smoothStep } from './noise';

export const LAND_LAYOUT = { position: 3, relief: 4, cover: 4 } as const;
const FLOATS = 11;
const WATER = 7;
/** Rows of vertices on each side of the world, ever further apart. */
const SKIRT = 60;
const [SHORE_METRES, RELIEF_METRES] = [2.5, 6];

/** The ground, with country that is only scenery going on from its edges to the horizon. */
export class Landscape {
  readonly side: number;
  readonly vertices: Float32Array;
  readonly peak: number;
  /** The level that most of its water lies at. */
  readonly waterLevel: number | undefined;
  private readonly extent: number;
  private readonly isWooded: boolean;

  constructor(
    private readonly field: Field,
    private readonly world: World,
  ) {
    const inner = clamp(field.resolution, 65, 513);
    const side = (this.side = inner + SKIRT * 2);
    this.extent = extentOf(world);
    this.isWooded = field.table.some((value, at) => at % 4 === FIELD_LANE.forest && value > 0);
    const [xs, zs] = [this.stations(field.size[0], inner), this.stations(field.size[2], inner)];
    const vertices = (this.vertices = new Float32Array(side * side * FLOATS));
    const [heights, wetness] = [new Float32Array(side * side), new Float32Array(side * side)];
    const levels = new Map<number, number>();
    let peak = 0;
    for (let index = 0; index < side * side; index++) {
      const x = xs[index % side]!;
      const z = zs[Math.floor(index / side)]!;
      const at = index * FLOATS;
      const base = sampleField(field, x, z, FIELD_LANE.height);
      const water = sampleField(field, x, z, FIELD_LANE.water);
      const outside = this.outside(x, z);
      const height = (heights[index] = this.heightAt(x, z, base));
      const depth = water > 0 ? Math.max(0, base + water - height) : 0;
      const fading = 1 - smoothStep(0, 0.06, outside);
      vertices[at] = x;
      vertices[at + 1] = height;
      vertices[at + 2] = z;
      vertices[at + WATER] = depth;
      vertices[at + 8] = Math.max(sampleField(field, x, z, FIELD_LANE.forest) * fading, this.woodland(x, z));
      vertices[at + 9] = sampleField(field, x, z, FIELD_LANE.road) * fading;
      wetness[index] = +(depth > 0);
      peak = Math.max(peak, base);
      if (depth > 0) {
        const level = Math.round((height + depth) * 10) / 10;
        levels.set(level, (levels.get(level) ?? 0) + 1);
      }
    }
    this.peak = peak;
    this.waterLevel = [...levels].sort((a, b) => b[1] - a[1])[0]?.[0];

    const cells = (metres: number): number => clamp(Math.round((metres / this.extent) * inner), 1, 12);
    const [shore, surroundings] = [blur(wetness, side, cells(SHORE_METRES)), blur(heights, side, cells(RELIEF_METRES))];
    for (let index = 0; index < side * side; index++) {
      const column = clamp(index % side, 1, side - 2);
      const row = clamp(Math.floor(index / side), 1, side - 2);
      const middle = row * side + column;
      const at = index * FLOATS;
      vertices[at + 3] = (heights[middle - 1]! - heights[middle + 1]!) / (xs[column + 1]! - xs[column - 1]!);
      vertices[at + 4] = 1;
      vertices[at + 5] = (heights[middle - side]! - heights[middle + side]!) / (zs[row + 1]! - zs[row - 1]!);
      const isInside = this.outside(vertices[at]!, vertices[at + 2]!) === 0;
      vertices[at + 6] = isInside ? clamp((heights[index]! - surroundings[index]!) * 0.6, -1, 1) : 0;
      vertices[at + 10] = shore[index]!;
    }
  }

  /** The indices of its triangles, through every so-manyth vertex, wound to face up. */
  triangles(stride: number, part: 'land' | 'water'): Uint32Array {
    const { side, vertices } = this;
    const indices = new Uint32Array(Math.ceil((side - 1) / stride) ** 2 * 6);
    const isWet = (index: number): boolean => vertices[index * FLOATS + WATER]! > 0;
    let count = 0;
    for (let row = 0; row < side - 1; row += stride) {
      for (let column = 0; column < side - 1; column += stride) {
        const a = row * side + column;
        const b = Math.min(row + stride, side - 1) * side + column;
        const across = Math.min(stride, side - 1 - column);
        if (part === 'water' && !isWet(a) && !isWet(b) && !isWet(a + across) && !isWet(b + across)) continue;
        indices[count++] = a;
        indices[count++] = b;
        indices[count++] = a + across;
        indices[count++] = a + across;
        indices[count++] = b;
        indices[count++] = b + across;
      }
    }
    return indices.subarray(0, count);
  }

  /** Trees for the woods outside the world, in rows of x, y, z and height. */
  outlyingTrees(treeHeight: number): Float32Array {
    const rows: number[] = [];
    for (let attempt = 0; attempt < 9000; attempt++) {
      const [x, z] = [(chance(attempt, 1) - 0.5) * this.extent * 2.8, (chance(attempt, 2) - 0.5) * this.extent * 2.8];
      if (this.woodland(x, z) < 0.3 + chance(attempt, 3) * 0.7) continue;
      if (sampleField(this.field, x, z, FIELD_LANE.water) > 0) continue;
      const y = this.heightAt(x, z, sampleField(this.field, x, z, FIELD_LANE.height));
      rows.push(x, y, z, treeHeight * (0.75 + chance(attempt, 4) * 0.6));
    }
    return Float32Array.from(rows);
  }

  private stations(size: number, inner: number): Float32Array {
    const step = size / (inner - 1);
    const spare = this.extent * HORIZON - size / 2 - step * SKIRT;
    return new Float32Array(inner + SKIRT * 2).map((_, index) => {
      const beyond = Math.max(SKIRT - index, index - SKIRT - inner + 1, 0);
      const even = (index - SKIRT) * step - size / 2;
      return even + Math.sign(even) * spare * (beyond / SKIRT) ** 3;
    });
  }

  /** How far a place is outside the world, in widths of the world. Open worlds keep level room for agents who leave. */
  private outside(x: number, z: number): number {
    const across = Math.max(Math.abs(x) - this.field.size[0] / 2, 0);
    const down = Math.max(Math.abs(z) - this.field.size[2] / 2, 0);
    return Math.max(0, Math.sqrt(across * across + down * down) / this.extent - (this.world.edges === 'open' ? 1 : 0));
  }

  private woodland(x: number, z: number): number {
    const outside = this.outside(x, z);
    if (outside === 0 || !this.isWooded) return 0;
    const patches = smoothNoise((x / this.extent) * 3.7 + 9, (z / this.extent) * 3.7 + 4);
    return smoothStep(0.56, 0.74, patches) * smoothStep(0.02, 0.12, outside) * smoothStep(1.9, 1, outside);
  }

  /** The edge's height eases into rolling hills, and those rise to a range of mountains. */
  private heightAt(x: number, z: number, base: number): number {
    const outside = this.outside(x, z);
    if (outside === 0) return base;
    const u = (x * 0.8 + z * 0.6) / this.extent;
    const v = (z * 0.8 - x * 0.6) / this.extent;
    const hills = smoothNoise(u * 2.6, v * 2.6) * 0.075 + smoothNoise(v * 6 + 3, u * 6) * 0.022;
    let ridges = 0;
    for (let octave = 1, weight = 0.55; octave <= 8; octave *= 2, weight *= 0.48)
      ridges += weight * (1 - Math.abs(smoothNoise(u * octave * 0.8 + 31, v * octave * 0.8 + octave) * 2 - 1)) ** 2;
    const range = ridges * 0.52 * smoothStep(0.7, 2.1, outside) * smoothStep(HORIZON - 0.7, HORIZON - 2.2, outside);
    const country = (hills + range) * this.extent;
    return base * (1 - smoothStep(0, 0.3, outside)) + country * smoothStep(0, 0.45, outside);
  }
}

/** The mean over a square round each value. Each pass blurs the rows and turns them into columns. */
function blur(values: Float32Array, side: number, radius: number): Float32Array {
  const pass = (from: Float32Array): Float32Array => {
    const to = new Float32Array(from.length);
    for (let row = 0; row < side; row++) {
      const at = (column: number): number => from[row * side + clamp(column, 0, side - 1)]!;
      let sum = 0;
      for (let column = -radius; column < radius; column++) sum += at(column);
      for (let column = 0; column < side; column++) {
        sum += at(column + radius);
        to[column * side + row] = sum / (radius * 2 + 1);
        sum -= at(column - radius);
      }
    }
    return to;
  };
  return pass(pass(values));
}
