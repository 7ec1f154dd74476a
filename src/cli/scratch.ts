import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { Scratch } from '../formats/animation/shot';

/** A file that loses its name as soon as it is open, so that not even a killed process leaves it behind. */
export class ScratchFile implements Scratch {
  private readonly descriptor: number;

  constructor(folder: string) {
    const path = join(folder, `.flockwright-${randomUUID()}`);
    this.descriptor = openSync(path, 'ax+');
    unlinkSync(path);
  }

  append(bytes: Uint8Array): void {
    for (let done = 0; done < bytes.length;) done += writeSync(this.descriptor, bytes, done);
  }

  read(offset: number, length: number): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(length);
    readSync(this.descriptor, bytes, 0, length, offset);
    return bytes;
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
