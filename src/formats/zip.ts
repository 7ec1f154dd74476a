import crc32 from 'crc-32';
import { unzipSync, type UnzipFileInfo } from 'fflate';
import { fail } from '../document/problems';

/** The upper half of code page 437, in which a zip's names are unless it says otherwise. */
const CP437 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';
/** Each damaged file, and each repeat of a name, takes another pass over the zip. */
const MOST_PASSES = 10;
const DAMAGED = 'This zip is damaged, or has a password.';
const END_MARK = 0x06054b50;
const ZIP64_MARK = 0x07064b50;

export interface ZipEntry {
  /** With forward slashes. */
  readonly path: string;
  /** Once inflated. No more than this is kept, whatever the file holds. */
  readonly size: number;
  readonly index: number;
  /** Its name, as it is written. */
  readonly key: string;
}

/** macOS and Linux write UTF-8 without saying so. */
function filenameDecoder(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return Array.from(bytes, (byte) => (byte < 128 ? String.fromCharCode(byte) : CP437[byte - 128])).join('');
  }
}

function unzip(zip: Uint8Array, filter: (info: UnzipFileInfo) => boolean): Record<string, Uint8Array> {
  return unzipSync(zip, { filter, filenameDecoder });
}

/** The files of a zip, with nothing inflated, or `undefined` as soon as it has more than `most` files and folders. */
export function listZip(zip: Uint8Array, most: number): ZipEntry[] | undefined {
  const found: UnzipFileInfo[] = [];
  try {
    unzip(zip, (info) => {
      if (found.push(info) > most) throw new RangeError();
      return false;
    });
  } catch {
    return found.length > most ? undefined : fail('format', DAMAGED);
  }
  // Files that share their bytes would be inflated again and again.
  if (found.reduce((sum, { size }) => sum + size, 0) > zip.length) fail('format', DAMAGED);
  return found.flatMap(({ name: key, size, originalSize }, index) => {
    const path = key.replaceAll('\\', '/').replace(/^(\.*\/)+/, '');
    return path === '' || path.endsWith('/') ? [] : [{ path, size: Math.max(size, originalSize), index, key }];
  });
}

/** Those of its first `count` files and folders, which the library neither checks nor gives. The zip must have been listed. */
function checksumsIn(zip: Uint8Array, count: number): number[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const word = (at: number): number => view.getUint32(at, true);
  let end = zip.length - 22;
  while (word(end) !== END_MARK) end--;
  const isZip64 = end >= 20 && word(end - 20) === ZIP64_MARK;
  let at = word(isZip64 ? word(end - 12) + 48 : end + 16);
  return Array.from({ length: count }, () => {
    const checksum = view.getInt32(at + 16, true);
    // Its name, its extra fields and its comment follow each record.
    at += 46 + view.getUint16(at + 28, true) + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
    return checksum;
  });
}

/** The bytes of each of these files that can be read, and is as it was packed. */
export function inflateEntries(zip: Uint8Array, entries: readonly ZipEntry[]): Map<ZipEntry, Uint8Array> {
  const inflated = new Map<ZipEntry, Uint8Array>();
  let left = entries;
  for (let pass = 0; left.length > 0; pass++) {
    if (pass === MOST_PASSES) fail('format', DAMAGED);
    const batch = [...new Map(left.map((entry) => [entry.key, entry])).values()];
    const wanted = new Set(batch.map(({ index }) => index));
    let at = -1;
    try {
      const files = unzip(zip, () => wanted.has(++at));
      for (const entry of batch) inflated.set(entry, files[entry.key]!);
      left = left.filter((entry) => !inflated.has(entry));
    } catch {
      left = left.filter(({ index }) => index !== at);
    }
  }
  if (inflated.size === 0) return inflated;
  try {
    const checksums = checksumsIn(
      zip,
      entries.reduce((most, { index }) => Math.max(most, index + 1), 0),
    );
    return new Map([...inflated].filter(([{ index }, bytes]) => crc32.buf(bytes) === checksums[index]));
  } catch {
    return fail('format', DAMAGED);
  }
}
