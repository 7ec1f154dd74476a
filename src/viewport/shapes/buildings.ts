import { rgb } from '../../document/colour';
import type { Triple } from '../../document/types';
import { blend, yawed } from '../../geometry/vectors';
import type { Building } from '../../ir/scene';
import { Batches, Mesh, type Batch, type Paint, type PropShape } from './mesh';
import { chance } from './noise';

// Each part reaches 1 from its middle along x and z, and rises from 0 to 1. Ridges run along x.

const PLASTERS = ['#f3e7cf', '#f6f0e2', '#ecd29a', '#e7b88c', '#dfa590', '#cdd8c4', '#bfd0da', '#f0e0bc'].map(rgb);
const FACINGS = ['#d9d4c8', '#b9c2c9', '#c9a48a', '#a9705a', '#e8e2d4', '#93a3b0'].map(rgb);
const TILES = ['#b8583a', '#c96d43', '#a64a34', '#d2824f', '#8f4a38', '#bf6240', '#66707c'].map(rgb);
const STONE = rgb('#aaa08e');
const COPPER = rgb('#5fa08c');
const FELT = rgb('#8b8d90');
const BRICK: Paint = [0.72, 0.62, 0.54, 1];
const GLOOM: Paint = [0.17, 0.18, 0.22, 1];
/** How far the eaves stand out, in metres. */
const OVERHANG = 0.25;

function gableRoof(): Mesh {
  const mesh = new Mesh().block([0.4, 0.3, 0.18], [0.58, 1.12, 0.42], { paint: BRICK });
  return mesh.pair((side) => mesh.face([[-1, 1, 0], [1, 1, 0], [1, 0, side], [-1, 0, side]])); // prettier-ignore
}

// prettier-ignore
function hipRoof(ridge: number): Mesh {
  const mesh = new Mesh();
  return mesh.pair((side) => mesh.face([[-1, 0, side], [1, 0, side], [ridge, 1, 0], [-ridge, 1, 0]]).face([[side, 0, -1], [side, 0, 1], [side * ridge, 1, 0]]));
}

// prettier-ignore
const flatRoof = (): Mesh => new Mesh().block([-1, 0, -1], [1, 0.2, 1], { paint: [0.86, 0.84, 0.8, 1] }).block([-0.86, 0.2, -0.86], [0.86, 0.24, 0.86]).block([0.1, 0.2, -0.5], [0.6, 1, 0.1], { paint: [0.75, 0.75, 0.74, 1] });
const block = (): Mesh => new Mesh().block([-1, 0, -1], [1, 1, 1]);

/** Two arched openings in each side, over a ledge. */
function belfry(): Mesh {
  const mesh = block().block([-1.07, -0.04, -1.07], [1.07, 0.05, 1.07]);
  const arch = [[-0.24, 0.18], [0.24, 0.18], [0.24, 0.66], [0.15, 0.78], [0, 0.83], [-0.15, 0.78], [-0.24, 0.66]] as const; // prettier-ignore
  for (let side = 0; side < 4; side++) {
    for (const middle of [-0.4, 0.4]) {
      const opening = arch.map(([x, y]) => yawed([middle + x, y, 1.02], (side * Math.PI) / 2));
      mesh.face(opening, { paint: GLOOM });
    }
  }
  return mesh;
}

const BELFRY: PropShape = { name: 'belfry', mesh: belfry };
const WALLS: PropShape = { name: 'walls', mesh: block, hasWindows: true };
const PLINTH: PropShape = { name: 'plinth', mesh: block };
// prettier-ignore
const GABLES: PropShape = { name: 'gables', mesh: () => new Mesh().face([[1, 0, -1], [1, 0, 1], [1, 1, 0]]).face([[-1, 0, -1], [-1, 0, 1], [-1, 1, 0]]) };
const ROOFS: Readonly<Record<Building['roof'], PropShape>> = {
  gable: { name: 'gable roof', mesh: gableRoof },
  hip: { name: 'hip roof', mesh: () => hipRoof(0.35) },
  spire: { name: 'spire', mesh: () => hipRoof(0) },
  flat: { name: 'flat roof', mesh: flatRoof },
};

export function coloursOf({ roof, luck }: Building): { walls: Triple; roof: Triple } {
  const roll = (salt: number): number => chance(Math.floor(luck * 2 ** 24), salt);
  const pick = (colours: readonly Triple[], salt: number): Triple => colours[Math.floor(roll(salt) * colours.length)]!;
  if (roof === 'spire') return { walls: PLASTERS[0]!, roof: COPPER };
  if (roof === 'flat') return { walls: pick(FACINGS, 0), roof: blend(FELT, STONE, roll(1)) };
  return { walls: pick(PLASTERS, 0), roof: blend(pick(TILES, 1), STONE, roll(2) * 0.2) };
}

export function placeBuildings(buildings: readonly Building[]): Batch[] {
  const batches = new Batches();
  for (const building of buildings) {
    const { centre, half, yaw = 0, floor, eaves, roof } = building;
    const colours = coloursOf(building);
    const add = (shape: PropShape, from: number, to: number, colour: Triple, spread = 0): void => {
      const scale: Triple = [half[0] + spread, to - from, half[2] + spread];
      batches.add(shape, { position: [centre[0], from, centre[2]], yaw, scale, colour });
    };
    const top = centre[1] + half[1];
    add(PLINTH, centre[1] - half[1], floor, STONE, 0.04);
    if (roof === 'spire') {
      const lintel = floor + (eaves - floor) * 0.2;
      const sill = floor + (eaves - floor) * 0.76;
      add(WALLS, floor, lintel, colours.walls);
      add(PLINTH, lintel, sill, colours.walls, -half[2] * 0.06);
      add(BELFRY, sill, eaves, colours.walls);
    } else add(WALLS, floor, eaves, colours.walls);
    if (roof === 'gable') add(GABLES, eaves, top, colours.walls);
    add(ROOFS[roof], eaves, top, colours.roof, Math.min(OVERHANG, half[2] * 0.1));
  }
  return batches.list();
}
