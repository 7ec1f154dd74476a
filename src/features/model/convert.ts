import type { Texture } from '@gltf-transform/core';
import { formatCount } from '../../document/limits';
import { CORNER_FLOATS, MOST_MODEL_TRIANGLES, packModel, unpackModel } from '../../document/packed-model';
import { fail } from '../../document/problems';
import { readGltfModel, type Picture } from '../../formats/gltf-model';
import { boxRound, simplifiedMesh } from '../../geometry/triangles';
import type { EmbeddedFile } from '../../sdk/ports';

const MOST_MEGABYTES = 64;
const WIDEST_TEXTURE = 8192;
const SAMPLED_SIDE = 512;

interface Converted {
  readonly model: EmbeddedFile;
  /** What was lost on the way, in sentences. */
  readonly losses: readonly string[];
}

/** Turns a glTF file into the compact mesh that a graph holds. */
export async function convertModel(file: File, decode = decodeTexture): Promise<Converted> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) fail('limit', `It is larger than the limit of ${MOST_MEGABYTES} MB.`);
  const { corners, lacksTexture } = await readGltfModel(new Uint8Array(await file.arrayBuffer()), decode);
  const { middle, size } = boxRound(corners, CORNER_FLOATS);
  const reach = Math.max(...size) / 2;
  if (reach === 0) fail('format', 'All of its vertices lie at one point.');
  for (let at = 0; at < corners.length; at += CORNER_FLOATS)
    for (let axis = 0; axis < 3; axis++) corners[at + axis] = (corners[at + axis]! - middle[axis]!) / reach;
  const kept = simplifiedMesh(corners, CORNER_FLOATS, MOST_MODEL_TRIANGLES);
  if (kept.length === 0) fail('limit', `It cannot be simplified to ${formatCount(MOST_MODEL_TRIANGLES)} triangles.`);
  const [before, after] = [corners, kept].map(({ length }) => formatCount(length / CORNER_FLOATS / 3));
  const losses = [
    ...(kept === corners ? [] : [`It was simplified from ${before} triangles to ${after}.`]),
    ...(lacksTexture ? ['A texture is in another file or could not be read, so its colours are left out.'] : []),
  ];
  // A glTF model faces along z, and a body along x.
  return { model: { name: file.name, data: packModel(quarterTurned(kept)) }, losses };
}

/** The model, turned a quarter anticlockwise as seen from above. */
export function turnModel(model: EmbeddedFile): EmbeddedFile {
  return { name: model.name, data: packModel(quarterTurned(unpackModel(model))) };
}

function quarterTurned(corners: Float32Array): Float32Array {
  return corners.map((value, at) => {
    const part = at % CORNER_FLOATS;
    return part === 0 ? corners[at + 2]! : part === 2 ? -corners[at - 2]! : value;
  });
}

async function decodeTexture(texture: Texture): Promise<Picture | undefined> {
  try {
    const bytes = texture.getImage();
    const size = texture.getSize();
    if (!bytes || !size || Math.max(...size) > WIDEST_TEXTURE) return undefined;
    const bitmap = await createImageBitmap(new Blob([bytes]));
    const width = Math.min(bitmap.width, SAMPLED_SIDE);
    const height = Math.min(bitmap.height, SAMPLED_SIDE);
    const pen = new OffscreenCanvas(width, height).getContext('2d')!;
    pen.drawImage(bitmap, 0, 0, width, height);
    bitmap.close();
    return pen.getImageData(0, 0, width, height);
  } catch {
    return undefined;
  }
}
