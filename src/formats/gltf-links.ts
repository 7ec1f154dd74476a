// What a glTF file's `uri`s stand for.
import { fromBase64 } from '../document/embedded';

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

/** Files that were dropped or chosen together have lost their folders, so they are matched by name. */
export function sideFilesAmong(files: readonly File[]): SideFiles {
  const plain = (name: string): string => name.normalize('NFC').toLowerCase();
  return async (path) => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const file = files.find((each) => each.name === name) ?? files.find((each) => plain(each.name) === plain(name));
    return file && new Uint8Array(await file.arrayBuffer());
  };
}
