import earcut from 'earcut';
import type { Triple } from '../../document/types';
import { blend } from '../../geometry/vectors';
import { solidsShownBy, type Field, type Prism, type Scenery, type Solid } from '../../ir/scene';
import { extentOf } from '../camera';
import { solidColour, TARGET_COLOUR, type ViewportColours } from '../palette';
import { isSelected } from '../scene';
import type { StillScene, View } from '../types';
import { roadBridges } from './bridges';
import { placeBuildings } from './buildings';
import { Batches, Mesh, PLAIN, type Batch, type Placement, type PropShape } from './mesh';
import { paveStreets } from './streets';
import { placeTrees } from './trees';

/** Each reaches 1 from its middle. */
// prettier-ignore
const SOLIDS: Readonly<Record<Solid['shape'] | 'gem', PropShape>> = {
  sphere: { name: 'sphere', mesh: () => new Mesh().ball([0, 0, 0], [1, 1, 1], 36), roundness: [1, 1, 1] },
  column: { name: 'column', mesh: () => new Mesh().loft('y', 36, [[[0, -1, 0], 0], [[0, -1, 0], 1], [[0, 1, 0], 1], [[0, 1, 0], 0]]), roundness: [1, 0, 1] },
  box: { name: 'box', mesh: () => new Mesh().block([-1, -1, -1], [1, 1, 1]).face([[1, -1, 1], [1, -1, -1], [-1, -1, -1], [-1, -1, 1]]) },
  gem: { name: 'gem', mesh: () => new Mesh().loft('y', 4, [[[0, -1.4, 0], 0], [[0, 0, 0], 1], [[0, 1.4, 0], 0]]) },
};

const IN_PLACE: Placement = { position: [0, 0, 0], yaw: 0, scale: [1, 1, 1], colour: [1, 1, 1] };

function prismMesh({ outline, bottom, top }: Prism): Mesh {
  const rims = [bottom, top].map((y) => [...outline, ...outline.slice(0, 1)].map(([x, z]): Triple => [x, y, z]));
  const mesh = new Mesh().sheet(rims);
  const corners = earcut(outline.flat());
  for (const rim of rims) for (const corner of corners) mesh.corner(rim[corner]!, PLAIN);
  return mesh;
}

/** The trees, buildings, streets and bridges that an item of scenery stands on the ground. */
export function placeTreesAndTowns(item: Scenery, ground: Field | undefined): Batch[] {
  if (item.kind === 'trees') return placeTrees(item.trees.table, item.species, item.model);
  if (item.kind === 'bridges' && ground && item.bridges.streets.length > 0)
    return [
      { shape: { name: 'bridges', mesh: () => roadBridges(item.bridges.streets, ground) }, placements: [IN_PLACE] },
    ];
  if (item.kind !== 'town' || !ground) return [];
  const { streets, buildings } = item.town;
  const paving = { shape: { name: 'streets', mesh: (): Mesh => paveStreets(streets, ground) }, placements: [IN_PLACE] };
  return [...placeBuildings(buildings), ...(streets.length > 0 ? [paving] : [])];
}

/** Obstacles and targets. */
export function placeSolids(
  { world, scenery }: Pick<StillScene, 'world' | 'scenery'>,
  palette: ViewportColours,
  selection: View['selection'],
): Batch[] {
  const batches = new Batches();
  const gem = extentOf(world) * 0.008;
  for (const item of scenery) {
    const isChosen = isSelected(item, selection);
    const toned = (hex: string): Triple => blend(solidColour(hex, palette), palette.accent, isChosen ? 0.6 : 0);
    if (item.kind === 'prism') {
      batches.add({ name: 'prism', mesh: () => prismMesh(item.prism) }, { ...IN_PLACE, colour: toned(item.colour) });
    } else if (item.kind === 'solid' || item.kind === 'solids') {
      const colour = toned(item.colour);
      for (const { shape, centre, half, yaw = 0 } of solidsShownBy(item)) {
        // In 2D only its footprint counts, so it stands on the plane that the agents move in.
        const position: Triple = world.dimensions === 2 && shape === 'sphere' ? [centre[0], 0, centre[2]] : centre;
        batches.add(SOLIDS[shape], { position, yaw, scale: half, colour });
      }
    } else if (item.kind === 'target') {
      const size = gem * (isChosen ? 1.4 : 1);
      // On the ground it stands on its tip, and is not half buried.
      const position = item.position.with(1, item.position[1] + (item.isOnFoot ? size : 0)) as [number, number, number];
      batches.add(SOLIDS.gem, { position, yaw: -0.6, scale: [size, size, size], colour: TARGET_COLOUR });
    }
  }
  return batches.list();
}
