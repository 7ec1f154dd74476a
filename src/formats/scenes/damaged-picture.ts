import { pictureHeader } from '../../document/picture-header';
import { inflated } from '../streams';

/** Whether a picture's pixels are cut short or spoilt. It decodes no pixels where there is no browser to do that. */
export async function isDamaged(bytes: Uint8Array): Promise<boolean> {
  const { type, width, height } = pictureHeader(bytes)!;
  try {
    if (type === 'image/png' && !(await pngUnpacks(bytes, (width * 8 + 8) * height))) return true;
    if (type === 'image/jpeg' && !jpegEnds(bytes)) return true;
    if (typeof createImageBitmap === 'function') (await createImageBitmap(new Blob([bytes.slice()], { type }))).close();
    return false;
  } catch {
    return true;
  }
}

/** It fails where the checksum does. `most` is more bytes than the pixels can need. */
async function pngUnpacks(bytes: Uint8Array, most: number): Promise<boolean> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let at = 8; at + 8 <= bytes.length; at += 12 + view.getUint32(at)) {
    const name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (name === 'IDAT') parts.push(bytes.slice(at + 8, at + 8 + view.getUint32(at)));
  }
  let length = 0;
  for await (const chunk of inflated(parts)) if ((length += chunk.length) > most) break;
  return length > 0;
}

/** Whether the mark that ends it follows the start of its pixels. */
function jpegEnds(bytes: Uint8Array): boolean {
  let at = 2;
  while (bytes[at] === 0xff && bytes[at + 1] !== 0xda)
    at += bytes[at + 1] === 0xff ? 1 : 2 + bytes[at + 2]! * 256 + bytes[at + 3]!;
  for (at = bytes.indexOf(0xff, at); at >= 0; at = bytes.indexOf(0xff, at + 1)) if (bytes[at + 1] === 0xd9) return true;
  return false;
}
