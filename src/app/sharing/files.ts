import { checkFileSize } from '../../document/parse';
import { serialiseDocument } from '../../document/serialise';
import type { GraphDocument } from '../../document/types';
import { acceptedHere } from '../../editor/devices';
import { csvFile, type Cell } from '../../formats/csv';

export function displayTitle({ title }: Pick<GraphDocument, 'title'>): string {
  return title?.trim() || 'Untitled';
}

/** A name that every file system takes, in the title's own alphabet. */
export function fileNameFor(title = '', extension = '.json'): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['graph'];
  return `${Array.from(words.join('-')).slice(0, 60).join('')}${extension}`;
}

export function download(graph: GraphDocument, name = fileNameFor(graph.title)): void {
  saveBlob(new Blob([serialiseDocument(graph)], { type: 'application/json' }), name);
}

export function saveBlob(blob: Blob, name: string): void {
  const url = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function saveCsv(rows: readonly (readonly Cell[])[], title: string): void {
  saveBlob(new Blob([csvFile(rows)], { type: 'text/csv' }), fileNameFor(title, '.csv'));
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileSize(file.size);
  return new Uint8Array(await file.arrayBuffer());
}

export function isModelFile({ name }: File): boolean {
  return /\.(glb|gltf)$/i.test(name);
}

export function chooseFile(onChosen: (file: File) => void, accept = '.json,application/json'): void {
  chooseFiles(([file]) => onChosen(file!), { accept, multiple: false });
}

let chooser: HTMLInputElement | undefined;

export function chooseFiles(
  onChosen: (files: File[]) => void,
  { accept = '', multiple = true, webkitdirectory = false } = {},
): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple, webkitdirectory });
  input.accept = acceptedHere(accept);
  input.hidden = true;
  input.addEventListener('change', () => input.files?.length && onChosen([...input.files]));
  // An iPad sends no change from an input that is not in the page.
  chooser?.remove();
  chooser = document.body.appendChild(input);
  input.click();
}

/** What was dropped, with each folder opened out into its files. */
export async function filesIn({ items }: DataTransfer): Promise<File[]> {
  // The items can be read only until the event has been handled.
  const found = [...items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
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
