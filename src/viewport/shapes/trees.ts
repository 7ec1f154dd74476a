import { rgb } from '../../document/colour';
import type { Triple } from '../../document/types';
import { blend } from '../../geometry/vectors';
import type { ModelFile, TreeKind } from '../../ir/scene';
import { Batches, Mesh, type Batch, type Paint, type PropShape } from './mesh';
import { modelIn } from './models';
import { chance, smoothNoise } from './noise';

// A tree stands 1 tall on its foot, and its trunk goes a little into the ground.

const BARK: Paint = [0.36, 0.27, 0.2, 1];
const BIRCH_BARK: Paint = [0.88, 0.87, 0.82, 1];
const PINE_BARK: Paint = [0.55, 0.35, 0.22, 1];
/** Leaves darken towards the ground. */
const leaves = { paint: ([, y]: Triple): Paint => [0.05, 0.12, 0.09, Math.max(0, 0.5 - y * 0.7)] };

// prettier-ignore
const trunk = (top: number, radius: number, paint: Paint): Mesh =>
  new Mesh().loft('y', 3, [[[0, -0.15, 0], radius], [[0, top, 0], radius * 0.6]], { paint });

function fir(): Mesh {
  const mesh = trunk(0.4, 0.04, BARK);
  // prettier-ignore
  for (const [foot, radius, top] of [[0.13, 0.25, 0.58], [0.38, 0.195, 0.8], [0.62, 0.13, 1]] as const) {
    const rim = Array.from({ length: 7 }, (_, side): Triple => [Math.cos(side * 1.0472 + foot * 6) * radius, foot, Math.sin(side * 1.0472 + foot * 6) * radius]);
    mesh.face([[0, top, 0], ...rim], leaves);
  }
  return mesh;
}

// prettier-ignore
function palm(): Mesh {
  const mesh = new Mesh().loft('y', 3, [[[0, -0.15, 0], 0.035], [[0.03, 0.45, 0], 0.024], [[0.11, 0.9, 0], 0.018]], { paint: [0.55, 0.45, 0.32, 1] });
  for (let frond = 0; frond < 7; frond++) {
    const cos = Math.cos(frond * 0.8976);
const sin = Math.sin(frond * 0.8976);
const droop = (frond % 2) * 0.07;
    const at = (out: number, y: number, aside: number): Triple => [0.11 + cos * out - sin * aside, y, sin * out + cos * aside];
    const rib = at(0.19, 1 - droop, 0);
    mesh.pair((side) => mesh.face([at(0.2, 0.94 - droop, side * 0.07), at(0, 0.89, 0), rib, at(0.42, 0.82 - droop * 1.6, 0)]));
  }
  return mesh;
}

type TreeSpecies = Exclude<TreeKind, 'mixed'>;

// prettier-ignore
const MESHES: Readonly<Record<TreeSpecies, () => Mesh>> = {
  fir,
  oak: () => trunk(0.4, 0.045, BARK).ball([0, 0.65, 0], [0.27, 0.33, 0.26], 6, leaves).ball([0.15, 0.48, 0.07], [0.21, 0.19, 0.22], 5, leaves).ball([-0.14, 0.52, -0.08], [0.2, 0.18, 0.21], 5, leaves),
  pine: () => trunk(0.8, 0.032, PINE_BARK).ball([0.02, 0.86, 0], [0.24, 0.15, 0.22], 5).ball([-0.1, 0.67, 0.05], [0.19, 0.1, 0.18], 5, leaves),
  birch: () => trunk(0.55, 0.024, BIRCH_BARK).ball([0, 0.68, 0], [0.19, 0.32, 0.18], 6, leaves),
  poplar: () => trunk(0.3, 0.03, BARK).loft('y', 5, [[[0, 0.1, 0], 0], [[0, 0.24, 0], 0.11], [[0, 0.58, 0], 0.125], [[0, 0.85, 0], 0.07], [[0, 1, 0], 0]], leaves),
  palm,
};
const SHAPES = new Map(Object.entries(MESHES).map(([name, mesh]): [string, PropShape] => [name, { name, mesh }]));

/** The dullest and the brightest. */
const LEAF_COLOURS: Readonly<Record<TreeSpecies, readonly Triple[]>> = {
  fir: ['#2c5c3c', '#4b7d45'].map(rgb),
  oak: ['#5c8f3e', '#a3b04a'].map(rgb),
  pine: ['#35634a', '#5c8650'].map(rgb),
  birch: ['#86b04c', '#bcc85e'].map(rgb),
  poplar: ['#4a7f3c', '#86a848'].map(rgb),
  palm: ['#3f8a3e', '#86b446'].map(rgb),
};
const AUTUMN = rgb('#d19a3d');

/** A mixed wood has stands of conifers and of broad leaves. */
function mixedAt(stand: number, random: number): TreeSpecies {
  if (stand > 0.86) return random < 0.2 ? 'birch' : 'oak';
  return random < 0.1 ? 'pine' : 'fir';
}

/** The table has rows of x, y, z and height. */
export function placeTrees(table: Float32Array, kind: TreeKind = 'mixed', model?: ModelFile): Batch[] {
  const batches = new Batches();
  const own = modelIn(model)?.tree;
  for (let at = 0; at < table.length; at += 4) {
    const x = table[at]!;
    const y = table[at + 1]!;
    const z = table[at + 2]!;
    const tall = table[at + 3]!;
    const random = (salt: number): number => chance(Math.round(x * 16) + salt * 7919, Math.round(z * 16));
    const species =
      kind === 'mixed' ? mixedAt(smoothNoise(x / tall / 5, z / tall / 5) + random(1) * 0.5, random(6)) : kind;
    const [dull, bright] = LEAF_COLOURS[species];
    const isTurning = (species === 'oak' || species === 'birch') && random(2) > 0.85;
    const wide = tall * (0.9 + random(4) * 0.25);
    batches.add(own ?? SHAPES.get(species)!, {
      position: [x, y, z],
      yaw: random(5) * -6.28,
      scale: [wide, tall, wide],
      colour: blend(dull!, isTurning ? AUTUMN : bright!, random(3)),
    });
  }
  return batches.list();
}
