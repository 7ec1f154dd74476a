// All that is fetched on demand to draw a mesh.
import { unpackScene } from '../../document/packed-mesh';
import type { ModelFile } from '../../ir/scene';
import { batchesOf, type PreparedMesh } from './batches';
import { decodePictures } from './pictures';

export { drawFromAbove } from './from-above';
export { GlMeshes } from './gl-meshes';

export async function prepare(file: ModelFile): Promise<PreparedMesh> {
  return { ...batchesOf(file), pictures: await decodePictures(unpackScene(file).pictures) };
}
