import type { Scratch } from '../../formats/animation/shot';

const FOLDER = 'flockwright-bakes';
const BLOB_BYTES = 8 * 2 ** 20;

/** Holds a file until it is whole. Only then does the user get it. */
export interface TemporaryFile extends Scratch {
  finish(): Promise<Blob>;
}

/** What a worker has, and the page's types lack. */
interface SyncHandle {
  write(bytes: Uint8Array, options: { at: number }): number;
  read(bytes: Uint8Array, options: { at: number }): number;
  close(): void;
}

async function bakesFolder(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create: true });
}

/** In the browser's private files, where a page has them. A page opened from disk has only blobs. */
export async function openTemporaryFile(name: string, isLarge: boolean): Promise<TemporaryFile> {
  try {
    if (!isLarge) return new BlobFile();
    const file = await (await bakesFolder()).getFileHandle(name, { create: true });
    const handle = await (
      file as unknown as { createSyncAccessHandle(): Promise<SyncHandle> }
    ).createSyncAccessHandle();
    return new DiskFile(file, handle);
  } catch {
    return new BlobFile();
  }
}

/** Removes them by name. One that a bake in another tab still has open is left. */
export async function removeTemporaryFiles(isDone: (name: string) => boolean): Promise<void> {
  try {
    const folder = await bakesFolder();
    const names: string[] = [];
    for await (const name of (folder as unknown as { keys(): AsyncIterable<string> }).keys()) names.push(name);
    await Promise.allSettled(names.filter(isDone).map((name) => folder.removeEntry(name)));
  } catch {
    // With no private files there is nothing to remove.
  }
}

class DiskFile implements TemporaryFile {
  private size = 0;

  constructor(
    private readonly file: FileSystemFileHandle,
    private readonly handle: SyncHandle,
  ) {}

  append(bytes: Uint8Array): void {
    if (this.handle.write(bytes, { at: this.size }) !== bytes.length)
      throw new DOMException('The storage is full.', 'QuotaExceededError');
    this.size += bytes.length;
  }

  read(offset: number, length: number): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(length);
    this.handle.read(bytes, { at: offset });
    return bytes;
  }

  finish(): Promise<Blob> {
    this.handle.close();
    return this.file.getFile();
  }
}

class BlobFile implements TemporaryFile {
  private whole = new Blob();
  private pending: Uint8Array<ArrayBuffer>[] = [];
  private pendingBytes = 0;

  append(bytes: Uint8Array<ArrayBuffer>): void {
    this.pending.push(bytes);
    this.pendingBytes += bytes.length;
    if (this.pendingBytes > BLOB_BYTES) this.seal();
  }

  async read(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    const part = this.seal().slice(offset, offset + length);
    return new Uint8Array(await part.arrayBuffer());
  }

  async finish(): Promise<Blob> {
    // A blob that the browser had no room for says so only when it is read.
    await this.seal().slice(-1).arrayBuffer();
    return this.whole;
  }

  private seal(): Blob {
    if (this.pending.length > 0) this.whole = new Blob([this.whole, ...this.pending]);
    this.pending = [];
    this.pendingBytes = 0;
    return this.whole;
  }
}
