import crc32 from 'crc-32';
import { fail } from '../../document/problems';
import { failCutOff } from './raster';

export const PNG_SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

export function pngChunk(type: string, data: Uint8Array): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(data.length + 12);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, data.length);
  bytes.set(new TextEncoder().encode(type), 4);
  bytes.set(data, 8);
  view.setInt32(data.length + 8, crc32.buf(bytes.subarray(4, -4)));
  return bytes;
}

/** The data of the chunks that make the picture, and of its texts, by type. */
export function pngChunksIn(
  bytes: Uint8Array<ArrayBuffer>,
): Record<'IDAT' | 'PLTE' | 'tRNS' | 'tEXt', Uint8Array<ArrayBuffer>[]> {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const found: { type: string; start: number; end: number }[] = [];
  for (let at = PNG_SIGNATURE.length; found.at(-1)?.type !== 'IEND'; at = found.at(-1)!.end + 4) {
    const end = at + 8 + (at + 4 <= bytes.length ? view.getUint32(at) : 0);
    if (end + 4 > bytes.length) failCutOff('the PNG stops before its end mark');
    found.push({ type: String.fromCharCode(...bytes.subarray(at + 4, at + 8)), start: at + 8, end });
  }
  const dataOf = (wanted: string): Uint8Array<ArrayBuffer>[] =>
    found
      .filter(({ type }) => type === wanted)
      .map(({ start, end }) => {
        if (crc32.buf(bytes.subarray(start - 4, end)) !== view.getInt32(end))
          fail('format', 'The PNG is damaged: a checksum is wrong.');
        return bytes.subarray(start, end);
      });
  dataOf('IHDR');
  return { IDAT: dataOf('IDAT'), PLTE: dataOf('PLTE'), tRNS: dataOf('tRNS'), tEXt: dataOf('tEXt') };
}

/** Whichever of the bytes to the left, above and above left lies nearest to the plane through them. */
export function paeth(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}
