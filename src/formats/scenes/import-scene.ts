import { formatBytes, LIMITS } from '../../document/limits';
import { trianglesIn } from '../../document/mesh-scene';
import { unpackMesh, type MeshBounds } from '../../document/mesh-shape';
import { packScene } from '../../document/packed-mesh';
import { fail } from '../../document/problems';
import type { SideFiles } from '../gltf-links';
import { readGltfScene } from './read-scene';

/** In metres from the origin. The largest world reaches no farther. */
const FARTHEST = 1e8;

export interface ImportedScene {
  /** For a Mesh node's `file`. */
  readonly file: { readonly name: string; readonly data: string };
  readonly triangles: number;
  readonly textures: number;
  readonly bounds: MeshBounds;
  /** What the glTF file has and the mesh has not, in sentences. */
  readonly leftOut: readonly string[];
}

/** Turns a glTF file into the mesh that a graph holds. */
export async function importScene(name: string, bytes: Uint8Array, beside?: SideFiles): Promise<ImportedScene> {
  const { scene, leftOut } = await readGltfScene(bytes, beside);
  const file = { name, data: packScene(scene) };
  if (file.data.length > LIMITS.fileBytes)
    fail('limit', `It would make the graph larger than the limit of ${formatBytes(LIMITS.fileBytes)}.`);
  const { bounds } = unpackMesh(file);
  if (![...bounds.low, ...bounds.high].every((side) => Math.abs(side) <= FARTHEST))
    fail('limit', 'It reaches farther from its origin than the limit of 100,000 km.');
  return { file, triangles: trianglesIn(scene), textures: scene.pictures.length, bounds, leftOut };
}
