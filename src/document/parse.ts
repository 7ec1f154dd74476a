import { failAtFault } from './json-fault';
import { readDocument } from './read-document';
import type { GraphDocument } from './types';

export { checkFileSize } from './read-document';

/** Reads a graph file of this version or an older one, or throws a `GraphError`. Every stored graph comes in here. */
export function parseDocument(source: string | Uint8Array): GraphDocument {
  return readDocument(source, failAtFault);
}
