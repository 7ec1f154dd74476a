import { serialiseDocument } from '../../document/serialise';
import type { GraphDocument } from '../../document/types';

export function displayTitle({ title }: Pick<GraphDocument, 'title'>): string {
  return title?.trim() || 'Untitled';
}

/** A name that every file system takes, in the title's own alphabet. */
export function fileNameFor(title = ''): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['graph'];
  return `${Array.from(words.join('-')).slice(0, 60).join('')}.json`;
}

export function download(graph: GraphDocument): void {
  const url = URL.createObjectURL(new Blob([serialiseDocument(graph)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href: url, download: fileNameFor(graph.title) }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function chooseFile(onChosen: (file: File) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: '.json,application/json' });
  input.addEventListener('change', () => input.files?.[0] && onChosen(input.files[0]));
  input.click();
}
