import { COPY_NUMBERS } from '../document/mesh-scene';
import { FIELD_LANE, type Field } from '../ir/scene';
import { placedScenesOf, propMeshesOf } from '../maps/still-meshes';
import type { Scene } from '../simulation/simulation';
import { GROUND_RESOLUTION, type StillSize, type StillSizes } from './formats';

const NOTHING: StillSize = { vertices: 0, triangles: 0, copies: 0, textureBytes: 0 };
/** A vertex of water has a place, but neither a normal nor a colour. */
const WATER_SHARE = 0.4;

function sumOf(sizes: readonly Partial<StillSize>[]): StillSize {
  const total = (key: keyof StillSize): number => sizes.reduce((sum, size) => sum + (size[key] ?? 0), 0);
  return {
    vertices: total('vertices'),
    triangles: total('triangles'),
    copies: total('copies'),
    textureBytes: total('textureBytes'),
  };
}

function groundSize({ resolution, table }: Field): StillSize {
  let wet = 0;
  for (let at = FIELD_LANE.water; at < table.length; at += 4) wet += +(table[at]! > 0);
  const wetShare = wet / resolution ** 2;
  const samples = Math.min(resolution, GROUND_RESOLUTION) ** 2;
  return { ...NOTHING, vertices: samples * (1 + wetShare * WATER_SHARE), triangles: 2 * samples * (1 + wetShare) };
}

/** Counts what a bake would hold that stands still, without making the ground's mesh. */
export async function stillSizesOf(scene: Scene): Promise<StillSizes> {
  const props = propMeshesOf(scene).map(({ positions, instances = [] }) => ({
    vertices: positions.length / 3,
    copies: instances.length,
  }));
  const meshes = (await placedScenesOf(scene)).flatMap(({ scene: { parts, pictures } }) => [
    ...parts.map(({ positions, indices, copies }) => ({
      vertices: positions.length / 3,
      triangles: indices.length / 3,
      copies: copies.length / COPY_NUMBERS,
    })),
    ...pictures.map(({ length }) => ({ textureBytes: length })),
  ]);
  return { terrain: sumOf([...(scene.ground ? [groundSize(scene.ground)] : []), ...props]), meshes: sumOf(meshes) };
}
