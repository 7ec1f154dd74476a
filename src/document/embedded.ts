import { mapAllNodes, mapValues } from './edits';
import { isRecord, type GraphDocument } from './types';

/** The value of a `file` input. With no `data`, which is Base64, none has been chosen. */
type Embedded = { readonly name: string; readonly data: string };

export function isEmbedded(value: unknown): value is Embedded {
  return isRecord(value) && typeof value.name === 'string' && typeof value.data === 'string';
}

/** Small enough to pass as the arguments of one call, and whole groups of three bytes. */
const BYTES_AT_A_TIME = 3 * 4096;

export function toBase64(bytes: Uint8Array): string {
  const parts = [];
  for (let at = 0; at < bytes.length; at += BYTES_AT_A_TIME) {
    const codes = bytes.subarray(at, at + BYTES_AT_A_TIME) as unknown as number[];
    parts.push(btoa(String.fromCharCode.apply(null, codes)));
  }
  return parts.join('');
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** How many bytes a file holds, without decoding it. */
export function sizeOf({ data }: Embedded): number {
  return Math.floor((data.length * 3) / 4) - (data.endsWith('==') ? 2 : +data.endsWith('='));
}

/** Visits the files of a document in a fixed order. What does not change stays the same object. */
function mapFiles(document: GraphDocument, change: (file: Embedded) => Embedded): GraphDocument {
  return mapAllNodes(document, (node) => {
    const inputs = node.inputs && mapValues(node.inputs, (entry) => (isEmbedded(entry) ? change(entry) : entry));
    return inputs === node.inputs ? node : { ...node, inputs };
  });
}

/** For each file of a document: its place among the files of the document before, or −1 where it is new. */
export type CachedFiles = readonly number[];

/** One end of a line that carries version after version of a document, and each of its files only once. */
export class EmbeddedFileCache {
  private files: readonly Embedded[] = [];

  /** The document without the files that the other end still has. */
  pack(document: GraphDocument): { document: GraphDocument; kept: CachedFiles } {
    const before = this.files;
    const files = [] as Embedded[];
    const kept = [] as number[];
    const light = mapFiles(document, (file) => {
      files.push(file);
      kept.push(before.indexOf(file));
      return kept.at(-1)! < 0 ? file : { name: '', data: '' };
    });
    this.files = files;
    return { document: light, kept };
  }

  /** A file that was kept is the very same object again, so nothing checks or decodes it twice. */
  unpack(document: GraphDocument, kept: CachedFiles): GraphDocument {
    const before = this.files;
    const files = [] as Embedded[];
    const whole = mapFiles(document, (file) => {
      files.push(before[kept[files.length] ?? -1] ?? file);
      return files.at(-1)!;
    });
    this.files = files;
    return whole;
  }
}
