import { once } from 'node:events';
import { createWriteStream, existsSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { errorInFile } from './errors';

export type WriteOutput = (piece: string | Uint8Array) => Promise<void>;

function writerTo(stream: Writable): WriteOutput {
  return async (piece) => {
    if (stream.errored) throw stream.errored;
    if (!stream.write(piece)) await once(stream, 'drain');
  };
}

/** A pipe or a device, which cannot be replaced as a file can. */
export function isStream(file: string): boolean {
  return existsSync(file) && !statSync(file).isFile();
}

/** Streams to a file, or to standard output. A failed or interrupted run leaves the file as it was. */
export async function writeOutput(
  file: string | undefined,
  produce: (write: WriteOutput) => Promise<void>,
): Promise<void> {
  if (file === undefined) return produce(writerTo(process.stdout));
  const isDirect = isStream(file);
  const target = existsSync(file) && !isDirect ? realpathSync(file) : file;
  const draft = isDirect ? file : `${target}.${process.pid}.part`;
  const discard = (): void => {
    if (!isDirect && existsSync(draft)) rmSync(draft);
  };
  process.once('exit', discard);
  const stream = createWriteStream(draft);
  try {
    await once(stream, 'open');
    // `write` and `finished` report it.
    stream.on('error', () => {});
    await produce(writerTo(stream));
    await finished(stream.end());
    if (!isDirect) renameSync(draft, target);
  } catch (error) {
    stream.destroy();
    throw error instanceof Error && 'syscall' in error ? errorInFile(file, error) : error;
  } finally {
    process.off('exit', discard);
    discard();
  }
}
