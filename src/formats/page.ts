import * as v from 'valibot';
import { parseDocument } from '../document/parse';
import { fail } from '../document/problems';
import { decodeText } from '../document/text';
import type { GraphDocument } from '../document/types';

/** The whole editor as one page, beside index.html. */
export const SINGLE_FILE = 'flockwright.html';
export const GRAPH_ELEMENT = 'served-graph';

/** A graph that travels in the editor's page. */
export interface PageGraph {
  readonly name: string;
  /** The graph file. */
  readonly text: string;
  /** Tells one version of the file from another. */
  readonly checksum: string;
  readonly view?: 'player';
}

const OPENING = `<script type="application/json" id="${GRAPH_ELEMENT}">`;
const CLOSING = '</script>';

/** What comes before a page's graph, the graph's JSON if there is one, and what comes after. */
function split(html: string): [string, string | undefined, string] {
  // The graph goes before the app's script, which in the single file holds these very words.
  const place = html.search(/<script type="module"|<\/head>/);
  const start = html.lastIndexOf(OPENING, place);
  if (start < 0) return [html.slice(0, place), undefined, html.slice(place)];
  const end = html.indexOf(CLOSING, start);
  return [html.slice(0, start), html.slice(start + OPENING.length, end), html.slice(end + CLOSING.length)];
}

/** Puts a graph in a page, in place of any that it had. */
export function pageWithGraph(html: string, name: string, text: string, view?: 'player'): string {
  const graph: PageGraph = { name, text, checksum: checksumOf(text), view };
  const [before, , after] = split(html);
  // With every "<" escaped, nothing in the file can end the element.
  return before + OPENING + JSON.stringify(graph).replaceAll('<', '\\u003c') + CLOSING + after;
}

export function isPage(text: string): boolean {
  return /^\s*<!doctype html/i.test(text);
}

/** The graph file that a page holds, if any. The page is read as text, and none of it runs. */
export function graphTextIn(page: string): string | undefined {
  const read = v.safeParse(v.pipe(v.string(), v.parseJson(), v.object({ text: v.string() })), split(page)[1]);
  return read.success ? read.output.text : undefined;
}

/** Reads a graph file, or a page that was exported from one. */
export function parseGraphFile(bytes: Uint8Array): GraphDocument {
  const text = decodeText(bytes);
  if (/^(PK|%PDF|\{\\rtf)/.test(text)) fail('format', 'This is an archive or a document, not a graph file.');
  if (!isPage(text)) return parseDocument(text);
  return parseDocument(graphTextIn(text) ?? fail('format', 'This web page has no graph in it.'));
}

/** FNV-1a, since pages served over plain HTTP have no `crypto.subtle`. */
export function checksumOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}-${hash >>> 0}`;
}
