import type { Triple } from '../../document/types';
import { solidsShownBy } from '../../ir/scene';
import { extentOf } from '../camera';
import { blend, rgb, solidColour, TARGET_COLOUR, type Palette } from '../palette';
import { isSelected, type StillScene, type View } from '../types';
import { Mesh, type Paint } from './mesh';
import { chance, smoothNoise } from './noise';

export const PLACEMENT_LAYOUT = { place: 4, scale: 3, colour: 3 } as const;

export type PropName = 'sphere' | 'column' | 'box' | 'gem' | 'fir' | 'oak';
/** For each mesh, the floats of its instances. */
export type Placements = Partial<Record<PropName, number[]>>;

const BARK: Paint = [0.36, 0.27, 0.2, 1];
const foliage = ([, y]: Triple): Paint => [0.05, 0.12, 0.09, Math.max(0, 0.5 - y * 0.7)];
// prettier-ignore
const trunk = (): Mesh => new Mesh().loft('y', 3, [[[0, -0.15, 0], 0.04], [[0, 0.4, 0], 0.025]], { paint: BARK });

// prettier-ignore
function fir(): Mesh {
  const mesh = trunk();
  for (const [foot, radius, top] of [[0.13, 0.25, 0.58], [0.38, 0.195, 0.8], [0.62, 0.13, 1]] as const) {
    const rim = Array.from({ length: 7 }, (_, side): Triple => [Math.cos(side * 1.0472 + foot * 6) * radius, foot, Math.sin(side * 1.0472 + foot * 6) * radius]);
    mesh.face([[0, top, 0], ...rim], { paint: foliage });
  }
  return mesh;
}

function box(): Mesh {
  const corners = [[1, 1], [1, -1], [-1, -1], [-1, 1], [1, 1]] as const; // prettier-ignore
  const [bottom, top] = [-1, 1].map((y) => corners.map(([x, z]): Triple => [x, y, z])) as [Triple[], Triple[]];
  return new Mesh().sheet([bottom, top]).face(bottom.slice(1)).face(top.slice(1));
}

/** Solids reach 1 from their middle. Trees stand 1 tall on their foot. */
// prettier-ignore
export const PROPS: Readonly<Record<PropName, { mesh: () => Mesh; roundness: Triple }>> = {
  sphere: { mesh: () => new Mesh().ball([0, 0, 0], [1, 1, 1], 36), roundness: [1, 1, 1] },
  column: { mesh: () => new Mesh().loft('y', 36, [[[0, -1, 0], 0], [[0, -1, 0], 1], [[0, 1, 0], 1], [[0, 1, 0], 0]]), roundness: [1, 0, 1] },
  box: { mesh: box, roundness: [0, 0, 0] },
  gem: { mesh: () => new Mesh().loft('y', 4, [[[0, -1.4, 0], 0], [[0, 0, 0], 1], [[0, 1.4, 0], 0]]), roundness: [0, 0, 0] },
  fir: { mesh: fir, roundness: [0, 0, 0] },
  oak: { mesh: () => trunk().ball([0, 0.58, 0], [0.3, 0.34, 0.27], 6, { paint: foliage }), roundness: [0, 0, 0] },
};

const FIR_COLOURS = [rgb('#2c5c3c'), rgb('#4b7d45')] as const;
const OAK_COLOURS = [rgb('#5c8f3e'), rgb('#a3b04a')] as const;
const AUTUMN = rgb('#d19a3d');

/** Each table has rows of x, y, z and height. Firs and oaks grow in stands. */
export function placeTrees(tables: readonly Float32Array[]): Placements {
  const placed = { fir: [] as number[], oak: [] as number[] };
  for (const table of tables) {
    for (let at = 0; at < table.length; at += 4) {
      const [x, y, z, tall] = [table[at]!, table[at + 1]!, table[at + 2]!, table[at + 3]!];
      const luck = (salt: number): number => chance(Math.round(x * 16) + salt * 7919, Math.round(z * 16));
      const isOak = smoothNoise(x / tall / 5, z / tall / 5) + luck(1) * 0.5 > 0.86;
      const [dull, bright] = isOak ? OAK_COLOURS : FIR_COLOURS;
      const colour = blend(dull, isOak && luck(2) > 0.85 ? AUTUMN : bright, luck(3));
      const wide = tall * (0.9 + luck(4) * 0.25);
      placed[isOak ? 'oak' : 'fir'].push(x, y, z, luck(5) * 6.28, wide, tall, wide, ...colour);
    }
  }
  return placed;
}

/** Obstacles and targets. */
export function placeSolids(
  { world, scenery }: StillScene,
  palette: Palette,
  selection: View['selection'],
): Placements {
  const placed: Placements = {};
  const gem = extentOf(world) * 0.008;
  for (const item of scenery) {
    const isChosen = isSelected(item, selection);
    if (item.kind === 'solid' || item.kind === 'solids') {
      const colour = blend(solidColour(item.colour, palette), palette.accent, isChosen ? 0.6 : 0);
      for (const { shape, centre, half, yaw = 0 } of solidsShownBy(item)) {
        // In 2D only its footprint counts, so it stands on the plane that the agents move in.
        const isLowered = world.dimensions === 2 && shape === 'sphere';
        (placed[shape] ??= []).push(centre[0], isLowered ? 0 : centre[1], centre[2], -yaw, ...half, ...colour);
      }
    } else if (item.kind === 'target') {
      const size = gem * (isChosen ? 1.4 : 1);
      (placed.gem ??= []).push(...item.position, 0.6, size, size, size, ...TARGET_COLOUR);
    }
  }
  return placed;
}
