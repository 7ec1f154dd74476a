// How the command's thread reaches the main one, which owns the standard streams.
import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { parentPort, workerData } from 'node:worker_threads';

export const WORD = { unsentBytes: 0, isOutputClosed: 1 } as const;
/** Past this the command waits for whoever reads its output. */
const MOST_UNSENT_BYTES = 2 ** 20;

type StreamName = 'stdout' | 'stderr';

export interface Terminal extends Record<StreamName, { readonly isTTY: boolean; readonly columns: number }> {
  /** Shared by the two threads. */
  readonly words: Int32Array;
}

/** What must be seen to if the command is cut short. */
export interface Leftover {
  /** The leader of a group of processes to end. */
  readonly pid?: number;
  /** A file or a folder to remove. */
  readonly path?: string;
  readonly message?: string;
}

export type Request =
  | { readonly to: StreamName; readonly piece: Uint8Array }
  /** With no leftover, it takes back the one of that id. */
  | { readonly id: number; readonly leftover?: Leftover };

/** There is none where this code is used as a library, as the conformance checks use it. */
const terminal = (workerData as { terminal?: Terminal } | null | undefined)?.terminal;

export function tellMain(request: Request): void {
  if (terminal) parentPort!.postMessage(request);
}

export function isOutputClosed(): boolean {
  return terminal !== undefined && Atomics.load(terminal.words, WORD.isOutputClosed) === 1;
}

function streamTo(to: StreamName, words: Int32Array): Writable {
  return new Writable({
    write(piece: Buffer, _, done): void {
      const unsent = (): number => Atomics.load(words, WORD.unsentBytes);
      for (let bytes = unsent(); bytes > MOST_UNSENT_BYTES; bytes = unsent())
        Atomics.wait(words, WORD.unsentBytes, bytes);
      Atomics.add(words, WORD.unsentBytes, piece.length);
      // A small buffer is a view of a large one, all of which would be sent.
      tellMain({ to, piece: new Uint8Array(piece) });
      done();
    },
  });
}

/** A thread's own streams hold text back while it is busy, lose the order between them, and know of no terminal. */
export function printThroughMain(): void {
  for (const to of ['stdout', 'stderr'] as const)
    Object.defineProperty(process, to, { value: Object.assign(streamTo(to, terminal!.words), terminal![to]) });
  globalThis.console = new Console(process.stdout, process.stderr);
}
