// The command works on a thread of its own, so that this one can answer a signal whatever the work is in the middle of.
import { Worker } from 'node:worker_threads';
import { causeOf, EXIT } from './exit';
import { clearAway } from './leftovers';
import { WORD, type Leftover, type Request, type Terminal } from './terminal';

const SIGNAL_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;
/** A thread cannot be ended while it waits in the system, as on a named pipe. */
const PATIENCE_MS = 400;
const OUT_OF_MEMORY =
  'The command ran out of memory. Make the graph smaller, or allow more with NODE_OPTIONS=--max-old-space-size=MEGABYTES.';

const { stdout, stderr } = process;
const words = new Int32Array(new SharedArrayBuffer(8));
const terminal: Terminal = {
  words,
  stdout: { isTTY: stdout.isTTY, columns: stdout.columns },
  stderr: { isTTY: stderr.isTTY, columns: stderr.columns },
};
// The build puts this beside the command.
const thread = new Worker(new URL('command-thread.js', import.meta.url), {
  argv: process.argv.slice(2),
  workerData: { terminal },
});
const leftovers = new Map<number, Leftover>();
let signalCode: number | undefined;

function print(to: 'stdout' | 'stderr', piece: Uint8Array): void {
  const release = (): void => {
    Atomics.sub(words, WORD.unsentBytes, piece.length);
    Atomics.notify(words, WORD.unsentBytes);
  };
  if (to === 'stdout' && words[WORD.isOutputClosed]) release();
  else process[to].write(piece, release);
}

function clearAll(): void {
  for (const leftover of leftovers.values()) clearAway(leftover);
  leftovers.clear();
}

function fail(message: string): void {
  stderr.write(`${message}\n`);
  process.exitCode = EXIT.badFile;
}

thread.on('message', (request: Request) => {
  if ('piece' in request) print(request.to, request.piece);
  else if (request.leftover) leftovers.set(request.id, request.leftover);
  else leftovers.delete(request.id);
});
thread.on('error', (error: NodeJS.ErrnoException) =>
  fail(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? OUT_OF_MEMORY : causeOf(error)),
);
thread.on('exit', (code) => {
  clearAll();
  if (signalCode !== undefined) process.exit(signalCode);
  process.exitCode ||= code;
});

stderr.on('error', () => {});
stdout.on('error', (error: NodeJS.ErrnoException) => {
  const wasClosed = Atomics.exchange(words, WORD.isOutputClosed, 1);
  // A reader that has had enough, such as `head`, is no failure.
  if (!wasClosed && error.code !== 'EPIPE') fail(`Standard output: ${causeOf(error)}`);
});

for (const [signal, code] of Object.entries(SIGNAL_CODES))
  process.on(signal, () => {
    const hasEnded = thread.threadId < 0;
    if (hasEnded) process.exit(code);
    signalCode ??= code;
    void thread.terminate();
    setTimeout(() => {
      clearAll();
      process.removeAllListeners(signal);
      // Windows can raise no SIGHUP.
      process.kill(process.pid, process.platform === 'win32' ? 'SIGKILL' : signal);
    }, PATIENCE_MS);
  });
