import { rmSync } from 'node:fs';
import { tellMain, type Leftover } from './terminal';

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
