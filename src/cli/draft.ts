import { randomUUID } from 'node:crypto';
import { closeSync, fchmodSync, fchownSync, openSync, renameSync, statSync, writeFileSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { withFile } from './errors';
import { clearAway, noteLeftover } from './leftovers';
import { isStream, targetOf } from './paths';

/** An output that is written beside its place, and takes it only when it is whole. A pipe or a device is written at once. */
export class Draft {
  private readonly target: string;
  private readonly path: string | undefined;
  private readonly forget: () => void;
  private descriptor: number | undefined;

  constructor(private readonly file: string) {
    this.target = targetOf(file);
    this.path = isStream(file) ? undefined : join(dirname(this.target), `flockwright-${randomUUID()}.part`);
    this.forget = noteLeftover({ path: this.path });
  }

  open(): void {
    withFile(this.file, () => {
      const old = this.path === undefined ? undefined : statSync(this.file, { throwIfNoEntry: false });
      this.descriptor = this.path === undefined ? openSync(this.file, 'w') : openSync(this.path, 'wx', old?.mode);
      if (old) takeOwnerAndMode(this.descriptor, old);
    });
  }

  write(piece: string | Uint8Array): void {
    withFile(this.file, () => writeFileSync(this.descriptor!, piece));
  }

  close(): void {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) withFile(this.file, () => closeSync(descriptor));
  }

  takePlace(): void {
    const { path } = this;
    if (path !== undefined) withFile(this.file, () => renameSync(path, this.target));
  }

  /** Removes whatever has not taken its place. */
  dispose(): void {
    this.close();
    clearAway({ path: this.path });
    this.forget();
  }
}

function takeOwnerAndMode(descriptor: number, { uid, gid, mode }: Stats): void {
  const changes = [
    () => fchownSync(descriptor, -1, gid),
    () => fchownSync(descriptor, uid, -1),
    () => fchmodSync(descriptor, mode),
  ];
  for (const change of changes) {
    try {
      change();
    } catch {
      // Only root may give a file away, and some disks keep no modes.
    }
  }
}
