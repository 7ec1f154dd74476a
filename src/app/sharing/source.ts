import { parseDocument } from '../../document/parse';
import { emptyDocument, type GraphDocument } from '../../document/types';
import { GRAPH_ELEMENT, parseGraphFile, type PageGraph } from '../../formats/page';
import type { Draft } from './draft';
import { loadExample } from './examples';
import { bytesOf, displayTitle } from './files';
import { decodeFragment, isGraphFragment } from './link';
import { tabStorage } from './web-storage';

const SERVED_FILE = 'served-file';

/** Where a document comes from. */
export type GraphSource =
  | { readonly kind: 'new' }
  | { readonly kind: 'example'; readonly name: string }
  | { readonly kind: 'link'; readonly fragment: string }
  | { readonly kind: 'draft'; readonly draft: Draft }
  | { readonly kind: 'file'; readonly file: File }
  | { readonly kind: 'pasted'; readonly text: string };

export async function readSource(source: GraphSource): Promise<GraphDocument> {
  switch (source.kind) {
    case 'new':
      return emptyDocument();
    case 'example':
      return loadExample(source.name);
    case 'link':
      return decodeFragment(source.fragment);
    case 'draft':
      return parseDocument(source.draft.text);
    case 'file':
      return parseGraphFile(await bytesOf(source.file));
    case 'pasted':
      return parseDocument(source.text);
  }
}

export function describeSource(source: GraphSource): string {
  if (source.kind === 'file') return source.file.name;
  if (source.kind === 'draft') return `“${displayTitle(source.draft)}”`;
  return { new: 'A new graph', example: 'The example', link: 'The link', pasted: 'The pasted graph' }[source.kind];
}

export function sourceInAddress({ search, hash }: Pick<URL, 'search' | 'hash'>): GraphSource | undefined {
  const query = new URLSearchParams(search);
  if (isGraphFragment(hash)) return { kind: 'link', fragment: hash };
  if (query.has('example')) return { kind: 'example', name: query.get('example')! };
  return query.has('new') ? { kind: 'new' } : undefined;
}

/** What `flockwright GRAPH` or an export put in the page. */
export function graphOfPage(): PageGraph | undefined {
  const json = document.getElementById(GRAPH_ELEMENT)?.textContent;
  return json ? (JSON.parse(json) as PageGraph) : undefined;
}

export function sourceInPage(): GraphSource | undefined {
  const graph = graphOfPage();
  return graph && { kind: 'file', file: new File([graph.text], graph.name) };
}

/** The page's graph, which a tab opens once for each version, so that a reload keeps edits. */
export function unseenSourceInPage(): GraphSource | undefined {
  const checksum = graphOfPage()?.checksum;
  if (checksum === undefined || tabStorage.get(SERVED_FILE) === checksum) return undefined;
  tabStorage.set(SERVED_FILE, checksum);
  return sourceInPage();
}
