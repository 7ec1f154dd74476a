import { fail } from '../document/problems';

/** A graph file as text, bytes or parsed JSON. */
export type GraphSource = string | Uint8Array | ArrayBuffer | object;

export function refuseStandIn(graph: GraphSource): void {
  const isName = typeof graph === 'string' && /^[^{]+\.json$/i.test(graph.slice(0, 2000));
  if (isName || [URL, Response, Promise].some((kind) => graph instanceof kind))
    fail('format', 'This only stands for a file. Read or fetch it, and pass the text or the bytes that it holds.');
}
