import type { Triple } from '../document/types';
import type { StillMesh } from '../formats/gltf-still';
import type { PlacedScene } from '../formats/scenes/placed-scene';
import type { Scene } from '../simulation/simulation';
import { isShownMesh } from '../viewport/meshes/prepared';
import { paletteFor } from '../viewport/palette';
import { mapPixels } from '../viewport/shapes/map-pixels';
import { CORNER_FLOATS, MESH_LAYOUT, type Batch, type Placement } from '../viewport/shapes/mesh';
import { placeTreesAndTowns, placeSolids } from '../viewport/shapes/props';
import { landMesh, waterMesh } from './ground-meshes';

const PAINT = MESH_LAYOUT.position;
/** Copies whose colours agree to one part in this many share a mesh. */
const SHADES = 12;

/** A mesh for each shade that a shape stands in, since glTF has no colour for an instance. */
function meshesOf({ shape, placements }: Batch): StillMesh[] {
  const { floats } = shape.mesh();
  const corners = floats.length / CORNER_FLOATS;
  const positions = new Float32Array(corners * 3).map(
    (_, at) => floats[Math.floor(at / 3) * CORNER_FLOATS + (at % 3)]!,
  );
  const showsColour = floats.some((cover, at) => at % CORNER_FLOATS === PAINT + 3 && cover < 1);
  const shades = new Map<string, Placement[]>();
  for (const placement of placements) {
    const key = showsColour ? placement.colour.map((channel) => Math.round(channel * SHADES)).join() : '';
    if (!shades.get(key)?.push(placement)) shades.set(key, [placement]);
  }
  const painted = (colour: Triple): Uint8ClampedArray =>
    new Uint8ClampedArray(corners * 4).map((_, at) => {
      const paint = (at >> 2) * CORNER_FLOATS + PAINT;
      const channel = at & 3;
      const under = colour[channel];
      return under === undefined ? 255 : 255 * (under + (floats[paint + channel]! - under) * floats[paint + 3]!);
    });
  const name = shape.name.replace(/^./, (letter) => letter.toUpperCase());
  return [...shades.values()].map((instances) => ({
    name,
    finish: 'prop',
    positions,
    colours: painted(instances[0]!.colour),
    instances,
  }));
}

/** What stands on the ground, and obstacles. */
export function propMeshesOf({ world, ground, scenery }: Scene): StillMesh[] {
  const solid = scenery.filter(({ kind }) => kind !== 'target');
  const batches = [
    ...scenery.flatMap((item) => placeTreesAndTowns(item, ground)),
    ...placeSolids({ world, scenery: solid }, paletteFor('light', ground !== undefined), []),
  ];
  return batches.flatMap(meshesOf);
}

/** All that stands still in a scene: the ground at its own resolution, its water, what stands on it, and obstacles. */
export function stillMeshesOf(scene: Scene): StillMesh[] {
  const bed = scene.ground?.underBridges ?? scene.ground;
  const land = bed ? [{ ...landMesh(bed), colours: mapPixels(bed, 'bare') }, waterMesh(bed)] : [];
  return [...land, ...propMeshesOf(scene)];
}

/** The imported meshes that a scene shows, each named after its node. */
export async function placedScenesOf({ scenery }: Scene): Promise<PlacedScene[]> {
  const shown = scenery.filter(isShownMesh);
  if (shown.length === 0) return [];
  const { unpackScene } = await import('../document/packed-mesh');
  return shown.map(({ path, file, position, yaw, scale }) => ({
    name: path.join('/'),
    scene: unpackScene(file),
    position,
    yaw,
    scale,
  }));
}
