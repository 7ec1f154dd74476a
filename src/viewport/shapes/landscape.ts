import type { World } from '../../document/types';
import { FIELD_LANE, sampleField, type Field } from '../../ir/scene';
import { clamp } from '../../geometry/clamp';
import { climateOf, type Climate } from './climate';
import { countryFor, type Country } from './country';
import { Edge } from './edge';
import { smoothStep } from './noise';

/** land.vert.glsl says what each holds. */
export const LAND_LAYOUT = { position: 3, relief: 4, cover: 4, current: 2 } as const;
const FLOATS = 13;
const RELIEF = 3;
const WATER = 7;
const FOREST = 8;
const ROAD = 9;
const SHORE = 10;
const CURRENT = 11;
const SHORE_METRES = 2;
const RELIEF_METRES = 5;
const VALLEY_METRES = 24;
/** In widths of the world: how far the ground's own shape lasts beyond its edge, and how deep a sea drowns the country. */
const HANDOVER = 0.3;
const DROWNING = 0.27;

/** The ground, with country that is only scenery going on from its edges to the horizon. */
export class Landscape {
  readonly side: number;
  readonly vertices: Float32Array;
  readonly climate: Climate;
  private readonly country: Country;
  private readonly edge: Edge;
  private readonly heights: Float32Array;
  private readonly depths: Float32Array;

  constructor(
    private readonly field: Field,
    private readonly world: World,
  ) {
    this.country = countryFor(clamp(field.resolution, 65, 513), world);
    this.climate = climateOf(field);
    this.edge = new Edge(field);
    const side = (this.side = this.country.side);
    this.vertices = new Float32Array(side * side * FLOATS);
    this.heights = new Float32Array(side * side);
    this.depths = new Float32Array(side * side);
    for (let row = 0; row < side; row++) this.layRow(row);
    const cells = (metres: number): number =>
      clamp(Math.round((metres / this.country.extent) * this.country.inner), 1, 32);
    const wetness = new Float32Array(side * side);
    for (let index = 0; index < side * side; index++) wetness[index] = +(this.depths[index]! > 0);
    const shore = blur(wetness, side, cells(SHORE_METRES));
    const near = blur(this.heights, side, cells(RELIEF_METRES));
    const wide = blur(this.heights, side, cells(VALLEY_METRES));
    for (let row = 0; row < side; row++) this.shadeRow(row, shore, near, wide);
  }

  /** The indices of its triangles, through every so-manyth vertex, wound to face up. */
  triangles(stride: number, part: 'land' | 'water'): Uint32Array {
    const { side, depths } = this;
    const indices = new Uint32Array(Math.ceil((side - 1) / stride) ** 2 * 6);
    let count = 0;
    for (let row = 0; row < side - 1; row += stride) {
      for (let column = 0; column < side - 1; column += stride) {
        const a = row * side + column;
        const b = Math.min(row + stride, side - 1) * side + column;
        const across = Math.min(stride, side - 1 - column);
        if (part === 'water' && depths[a]! + depths[b]! + depths[a + across]! + depths[b + across]! === 0) continue;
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
    const { country, climate } = this;
    for (const { x, z, outside, hills, size } of climate.isWooded ? country.treeSpots : []) {
      const [y, depth] = this.beyond(x, z, outside, hills);
      if (depth <= 0 && y - climate.base < (climate.snowline - climate.base) * 0.6)
        rows.push(x, y, z, treeHeight * size);
    }
    return Float32Array.from(rows);
  }

  private layRow(row: number): void {
    const { side, vertices, field, climate } = this;
    const { xs, zs, inner, skirt, samples } = this.country;
    const isOwnRow = inner === field.resolution && row >= skirt && row < skirt + inner;
    const z = zs[row]!;
    for (let column = 0; column < side; column++) {
      const index = row * side + column;
      const at = index * FLOATS;
      const x = xs[column]!;
      const outside = samples[index * 3]!;
      let height = 0;
      let depth = 0;
      if (isOwnRow && column >= skirt && column < skirt + inner) {
        const sample = ((row - skirt) * inner + column - skirt) * 4;
        height = field.table[sample]!;
        depth = field.table[sample + FIELD_LANE.water]!;
        vertices[at + FOREST] = field.table[sample + FIELD_LANE.forest]!;
        vertices[at + ROAD] = field.table[sample + FIELD_LANE.road]!;
      } else {
        const fading = smoothStep(0.06, 0, outside);
        vertices[at + FOREST] = fading && sampleField(field, x, z, FIELD_LANE.forest) * fading;
        vertices[at + ROAD] = fading && sampleField(field, x, z, FIELD_LANE.road) * fading;
        if (outside > 0) {
          [height, depth] = this.beyond(x, z, outside, samples[index * 3 + 1]!);
          if (climate.isWooded) vertices[at + FOREST] = Math.max(vertices[at + FOREST]!, samples[index * 3 + 2]!);
        } else {
          height = sampleField(field, x, z, FIELD_LANE.height);
          depth = sampleField(field, x, z, FIELD_LANE.water);
        }
      }
      vertices[at] = x;
      vertices[at + 1] = this.heights[index] = height;
      vertices[at + 2] = z;
      vertices[at + WATER] = depth;
      this.depths[index] = Math.max(0, depth);
    }
  }

  private shadeRow(row: number, shore: Float32Array, near: Float32Array, wide: Float32Array): void {
    const { side, vertices, heights } = this;
    const { xs, zs, samples } = this.country;
    const hasSea = this.climate.seaLevel !== undefined;
    const middleRow = clamp(row, 1, side - 2);
    const length = zs[middleRow + 1]! - zs[middleRow - 1]!;
    for (let column = 0; column < side; column++) {
      const index = row * side + column;
      const at = index * FLOATS;
      const middleColumn = clamp(column, 1, side - 2);
      const middle = middleRow * side + middleColumn;
      const width = xs[middleColumn + 1]! - xs[middleColumn - 1]!;
      const strength = Math.max(0, 1 - samples[index * 3]! * 8);
      vertices[at + RELIEF] = (heights[middle - 1]! - heights[middle + 1]!) / width;
      vertices[at + RELIEF + 1] = (heights[middle - side]! - heights[middle + side]!) / length;
      vertices[at + RELIEF + 2] = clamp((heights[index]! - near[index]!) * 0.6, -1, 1) * strength;
      vertices[at + RELIEF + 3] = clamp((heights[index]! - wide[index]!) * 0.12, -1, 1) * strength;
      // Far out the cells are long, and would stretch a strip of sand into a plain.
      vertices[at + SHORE] = shore[index]! * (hasSea ? 1 : strength);
      if (shore[index]! > 0.001 && index === middle) this.shadeWater(index, width / 2, length / 2);
    }
  }

  private shadeWater(index: number, width: number, length: number): void {
    const { side, vertices, heights, depths } = this;
    const at = index * FLOATS;
    if (depths[index]! > 0) {
      vertices[at + CURRENT] = this.fall(index, 1) / width;
      vertices[at + CURRENT + 1] = this.fall(index, side) / length;
      return;
    }
    // The surface carries on level into the bank, so that the shore falls between vertices and is not stepped.
    let level = -Infinity;
    for (let around = 0; around < 9; around++) {
      const other = index + (Math.floor(around / 3) - 1) * side + (around % 3) - 1;
      if (depths[other]! > 0) level = Math.max(level, heights[other]! + depths[other]!);
    }
    if (level > -Infinity) vertices[at + WATER] = Math.min(level - heights[index]!, 0);
  }

  /** How far the water's surface drops in one step along the grid, judged by the wet neighbours. */
  private fall(index: number, step: number): number {
    const { heights, depths } = this;
    const before = depths[index - step]! > 0 ? index - step : index;
    const after = depths[index + step]! > 0 ? index + step : index;
    const drop = heights[before]! + depths[before]! - heights[after]! - depths[after]!;
    return before === after ? 0 : (drop * step) / (after - before);
  }

  /**
   * The height and the depth of water in the country outside. Only the world's very edge bears on it, so nothing inside
   * shows again out there. Water that crosses the edge goes on level until the country rises out of it.
   */
  private beyond(x: number, z: number, outside: number, hills: number): [number, number] {
    const { field, edge, country, world } = this;
    const { base, seaLevel } = this.climate;
    const isNear = outside < HANDOVER;
    const edgeDepth = isNear ? sampleField(field, x, z, FIELD_LANE.water) : 0;
    const edgeTop = isNear ? sampleField(field, x, z, FIELD_LANE.height) + edgeDepth : base;
    // In an open world, agents who leave walk on the edge drawn straight out, and the country starts from that.
    const spread = isNear && world.edges !== 'open' ? edge.topBeyond(x, z) : edgeTop;
    if (seaLevel !== undefined) {
      // The sea stays level under far islands, or a draft's larger triangles would carry it up their sides.
      const own = spread - edgeDepth;
      const height = own + (seaLevel + hills - DROWNING * country.extent - own) * smoothStep(0, HANDOVER / 2, outside);
      return [height, seaLevel - height];
    }
    const handover = smoothStep(0, HANDOVER, outside);
    const top = spread * (1 - handover) + base * handover + hills;
    const height = top - edgeDepth * (1 - handover) ** 2;
    return [height, Math.max(Math.min(top, edgeTop) - height, 0)];
  }
}

/** The mean over a square round each value. */
function blur(values: Float32Array, side: number, radius: number): Float32Array {
  return blurAndTurn(blurAndTurn(values, side, radius), side, radius);
}

/** Blurs the rows, and turns them into columns. */
function blurAndTurn(from: Float32Array, side: number, radius: number): Float32Array {
  const to = new Float32Array(from.length);
  const share = 1 / (radius * 2 + 1);
  for (let row = 0; row < side; row++) {
    const first = row * side;
    let sum = 0;
    for (let column = -radius; column < radius; column++) sum += from[first + Math.max(column, 0)]!;
    for (let column = 0; column < side; column++) {
      sum += from[first + Math.min(column + radius, side - 1)]!;
      to[column * side + row] = sum * share;
      sum -= from[first + Math.max(column - radius, 0)]!;
    }
  }
  return to;
}
