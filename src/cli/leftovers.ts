import { rmSync } from 'node:fs';
import { tellMain } from './terminal';

/** What must be seen to if the command is cut short. */
export interface Leftover {
  /** The leader of a group of processes to end. */
  readonly pid?: number;
  /** A file or a folder to remove. */
  readonly path?: string;
  readonly message?: string;
}

let lastId = 0;

/** The main thread clears it away when the command ends, however it ends, unless the returned function is called first. */
export function noteLeftover(leftover: Leftover): () => void {
  const id = ++lastId;
  tellMain({ id, leftover });
  return () => tellMain({ id });
}

export function clearAway({ pid, path, message }: Leftover): void {
  try {
    if (pid !== undefined) process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
  } catch {
    // It had already gone.
  }
  try {
    if (path !== undefined) rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  } catch {
    // A file that is still held is left to the system's own clearing.
  }
  if (message !== undefined) process.stderr.write(`${message}\n`);
}
