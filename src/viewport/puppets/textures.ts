import type { ModelTexture } from '../../document/rigs/rig';
import type { Look } from '../../ir/scene';
import { decodePictures } from '../meshes/pictures';
import { puppetOf } from './puppets';

/** One that could not be decoded is undefined. */
export const BITMAPS = new WeakMap<ModelTexture, ImageBitmap | undefined>();

export async function decodeTextures(look: Look): Promise<void> {
  const all = new Set(puppetOf(look)?.parts.flatMap(({ texture }) => texture ?? []));
  const wanted = [...all].filter((texture) => !BITMAPS.has(texture));
  const bitmaps = await decodePictures(wanted.map(({ bytes }) => bytes));
  wanted.forEach((texture, at) => BITMAPS.set(texture, bitmaps[at]));
}
