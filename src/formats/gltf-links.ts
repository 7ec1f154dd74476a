// What a glTF file's `uri`s stand for.
import { fromBase64 } from '../document/embedded';
import { formatBytes } from '../document/limits';
import { fail } from '../document/problems';

const MOST_BYTES = 256 * 2 ** 20;

/** For a glTF file, and for each file beside it. */
export function checkGltfSize(bytes: number): void {
  if (bytes > MOST_BYTES) fail('limit', `It is larger than the limit of ${formatBytes(MOST_BYTES)}.`);
}

/** The bytes of a file beside a model, or undefined. The path is relative, unescaped, and parted by `/`. */
export type SideFiles = (path: string) => Promise<Uint8Array | undefined>;

export function isLink(uri: string): boolean {
  return !/^data:/i.test(uri);
}

function unescaped(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** Undefined where the file is missing. A URL is never fetched. */
export async function bytesAt(uri: string, beside: SideFiles | undefined): Promise<Uint8Array | undefined> {
  if (!isLink(uri)) {
    const comma = uri.indexOf(',');
    const data = unescaped(uri.slice(comma + 1));
    return /;base64$/i.test(uri.slice(0, comma)) ? fromBase64(data) : new TextEncoder().encode(data);
  }
  if (/^(?!file:)[a-z][a-z\d+.-]+:/i.test(uri)) return undefined;
  // Some exporters do not escape names, and some write Windows' backslashes.
  for (const path of new Set([unescaped(uri), uri])) {
    const bytes = await beside?.(path.replaceAll('\\', '/'));
    if (bytes) return bytes;
  }
  return undefined;
}

export function nameAt(uri: string): string {
  return unescaped(uri);
}

/** Among files that were dropped or chosen together. Only those from a dropped folder have paths as their names. */
export function sideFilesAmong(files: readonly File[], model?: File): SideFiles {
  const plain = (name: string): string => name.normalize('NFC').toLowerCase();
  const last = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
  const folder = model?.name.replace(/[^/]*$/, '') ?? '';
  return async (path) => {
    const file =
      files.find(({ name }) => name === folder + path.replace(/^\.\//, '')) ??
      files.find(({ name }) => plain(last(name)) === plain(last(path)));
    if (file) checkGltfSize(file.size);
    return file && new Uint8Array(await file.arrayBuffer());
  };
}
