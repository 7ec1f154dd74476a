import { decode as decodeJpeg } from 'jpeg-js';
import { pictureHeader } from '../../document/picture-header';
import type { Decode } from '../gltf-model';
import type { Pixels } from '../heightmaps/pixels';
import { readPngPixels } from '../heightmaps/read-png';

/** Decodes PNG and JPEG with no browser. */
export const decodeAnywhere: Decode = async (bytes, side) => {
  const pixels = await pixelsIn(bytes).catch(() => undefined);
  if (!pixels) return undefined;
  const { channels, bits } = pixels;
  const width = Math.min(pixels.width, side);
  const height = Math.min(pixels.height, side);
  const sums = new Float32Array(width * height * 4);
  const counts = new Uint32Array(width * height);
  const lanes = channels < 3 ? [0, 0, 0, 1] : [0, 1, 2, 3];
  const full = 2 ** bits - 1;
  for (let row = 0, from = 0; row < pixels.height; row++) {
    for (let column = 0; column < pixels.width; column++, from += channels) {
      const to = Math.floor((row * height) / pixels.height) * width + Math.floor((column * width) / pixels.width);
      counts[to]!++;
      for (let lane = 0; lane < 4; lane++)
        sums[to * 4 + lane]! += lanes[lane]! < channels ? pixels.data[from + lanes[lane]!]! : full;
    }
  }
  const data = new Uint8Array(sums.length).map((_, at) => Math.round((sums[at]! * 255) / full / counts[at >> 2]!));
  return { width, height, data };
};

async function pixelsIn(bytes: Uint8Array): Promise<Pixels | undefined> {
  const type = pictureHeader(bytes)?.type;
  if (type === 'image/png') return readPngPixels(new Blob([bytes.slice()]));
  if (type !== 'image/jpeg') return undefined;
  return { ...decodeJpeg(bytes, { useTArray: true, maxMemoryUsageInMB: 1024 }), channels: 4, bits: 8 };
}
