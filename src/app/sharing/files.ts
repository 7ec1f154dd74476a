import { serialiseDocument } from '../../document/serialise';
import type { GraphDocument } from '../../document/types';

export function displayTitle({ title }: Pick<GraphDocument, 'title'>): string {
  return title?.trim() || 'Untitled';
}

/** A name that every file system takes, in the title's own alphabet. */
export function fileNameFor(title = '', extension = '.json'): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['graph'];
  return `${Array.from(words.join('-')).slice(0, 60).join('')}${extension}`;
}

export function download(graph: GraphDocument): void {
  saveBlob(new Blob([serialiseDocument(graph)], { type: 'application/json' }), fileNameFor(graph.title));
}

export function saveBlob(blob: Blob, name: string): void {
  const url = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function chooseFile(onChosen: (file: File) => void, accept = '.json,application/json'): void {
  chooseFiles(([file]) => onChosen(file!), { accept, multiple: false });
}

export function chooseFiles(onChosen: (files: File[]) => void, { accept = '', multiple = true } = {}): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
  input.addEventListener('change', () => input.files?.length && onChosen([...input.files]));
  input.click();
}

/** What was dropped, with each folder opened out into its files. */
export async function filesIn({ items }: DataTransfer): Promise<File[]> {
  // The items can be read only until the event has been handled.
  const found = [...items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : file ? [file] : [];
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((found, failed) => (entry as FileSystemFileEntry).file(found, failed));
    // Its path tells it from a file of the same name in another folder.
    return [new File([file], entry.fullPath.slice(1), { type: file.type, lastModified: file.lastModified })];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((found, failed) => reader.readEntries(found, failed));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}
