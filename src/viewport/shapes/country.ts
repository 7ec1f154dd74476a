import type { Triple, World } from '../../document/types';
import { DRAFT_RESOLUTION } from '../../ir/scene';
import { extentOf, HORIZON } from '../camera';
import { chance, smoothNoise, smoothStep } from './noise';

/** A draft gets a coarse skirt, which would otherwise be most of its mesh. */
const FULL_SKIRT = 60;
const DRAFT_SKIRT = 30;

type TreeSpot = Readonly<Record<'x' | 'z' | 'outside' | 'hills' | 'size', number>>;

/** The grid of the land's mesh, and the scenery on it beyond the world's edges. No edit of the ground changes it. */
export class Country {
  readonly side: number;
  /** Rows of vertices on each side of the world, ever further apart. */
  readonly skirt: number;
  readonly xs: Float32Array;
  readonly zs: Float32Array;
  /** What `at` gives for each vertex. */
  readonly samples: Float32Array;
  readonly extent: number;
  private spots: readonly TreeSpot[] | undefined;

  /** `inner` vertices a side cover the world. */
  constructor(
    readonly inner: number,
    private readonly world: World,
  ) {
    const skirt = (this.skirt = inner === DRAFT_RESOLUTION ? DRAFT_SKIRT : FULL_SKIRT);
    const side = (this.side = inner + skirt * 2);
    this.extent = extentOf(world);
    this.xs = this.stations(world.size[0]);
    this.zs = this.stations(world.size[2]);
    this.samples = new Float32Array(side * side * 3);
    for (let index = 0; index < side * side; index++) {
      const column = index % side;
      const row = Math.floor(index / side);
      if (Math.min(column, row) >= skirt && Math.max(column, row) < skirt + inner) continue;
      this.samples.set(this.at(this.xs[column]!, this.zs[row]!), index * 3);
    }
  }

  /** Where trees may stand outside the world. */
  get treeSpots(): readonly TreeSpot[] {
    return (this.spots ??= Array.from({ length: 9000 }, (_, attempt): TreeSpot[] => {
      const x = (chance(attempt, 1) - 0.5) * this.extent * 2.8;
      const z = (chance(attempt, 2) - 0.5) * this.extent * 2.8;
      const [outside, hills, woods] = this.at(x, z);
      return woods < 0.3 + chance(attempt, 3) * 0.7
        ? []
        : [{ x, z, outside, hills, size: 0.75 + chance(attempt, 4) * 0.6 }];
    }).flat());
  }

  /** How far a place is outside the world in widths of the world, the height of the country there, and its woods. */
  private at(x: number, z: number): Triple {
    const { extent, world } = this;
    const across = Math.max(Math.abs(x) - world.size[0] / 2, 0);
    const down = Math.max(Math.abs(z) - world.size[2] / 2, 0);
    // Open worlds keep level room for agents who leave.
    const outside = Math.sqrt(across * across + down * down) / extent - (world.edges === 'open' ? 1 : 0);
    if (outside <= 0) return [0, 0, 0];
    const patches = smoothNoise((x / extent) * 3.7 + 9, (z / extent) * 3.7 + 4);
    const woods = smoothStep(0.56, 0.74, patches) * smoothStep(0.02, 0.12, outside) * smoothStep(1.9, 1, outside);
    return [outside, heightAt(x / extent, z / extent, outside) * extent, woods];
  }

  private stations(size: number): Float32Array {
    const { inner, skirt } = this;
    const step = size / (inner - 1);
    const spare = this.extent * HORIZON - size / 2 - step * skirt;
    return new Float32Array(this.side).map((_, index) => {
      const beyond = Math.max(skirt - index, index - skirt - inner + 1, 0);
      const even = (index - skirt) * step - size / 2;
      return even + Math.sign(even) * spare * (beyond / skirt) ** 3;
    });
  }
}

/** Rolling hills that rise to a range of mountains, all in widths of the world. */
function heightAt(x: number, z: number, outside: number): number {
  const u = x * 0.8 + z * 0.6;
  const v = z * 0.8 - x * 0.6;
  const hills = smoothNoise(u * 2.6, v * 2.6) * 0.075 + smoothNoise(v * 6 + 3, u * 6) * 0.022;
  let ridges = 0;
  for (let octave = 1, weight = 0.55; octave <= 8; octave *= 2, weight *= 0.48)
    ridges += weight * (1 - Math.abs(smoothNoise(u * octave * 0.8 + 31, v * octave * 0.8 + octave) * 2 - 1)) ** 2;
  const range = ridges * 0.52 * smoothStep(0.7, 2.1, outside) * smoothStep(HORIZON - 0.7, HORIZON - 2.2, outside);
  return (hills + range) * smoothStep(0, 0.45, outside);
}

/** A drag goes back and forth between a draft's grid and the full one, so both are kept. */
let recent: { readonly key: string; readonly country: Country }[] = [];

export function countryFor(inner: number, world: World): Country {
  const key = String([inner, world.size, world.edges]);
  const found = recent.find((each) => each.key === key) ?? { key, country: new Country(inner, world) };
  recent = [found, ...recent.filter((each) => each !== found)].slice(0, 2);
  return found.country;
}
