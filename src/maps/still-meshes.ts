import type { StillMesh } from '../formats/gltf-still';
import type { Scene } from '../simulation/simulation';
import { landMesh, waterMesh } from './ground-meshes';

/** All that stands still in a scene: the ground at its own resolution, its water, and what stands on it. */
export function stillMeshesOf({ ground }: Scene): StillMesh[] {
  return ground ? [landMesh(ground), waterMesh(ground)] : [];
}
