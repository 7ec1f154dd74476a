import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { Option } from 'commander';
import type { Crew } from '../study/lanes';
import { wholeNumber } from './options';

export function jobsOption(): Option {
  return new Option('--jobs <n>', 'how many threads to use (default: one for each core)').argParser(
    wholeNumber(1, 1024),
  );
}

export function crewOf(size = availableParallelism()): Crew {
  return {
    size,
    start(onDeath) {
      // The build puts this beside the command.
      const worker = new Worker(new URL('study-thread.js', import.meta.url)).on('error', onDeath);
      return { endpoint: nodeEndpoint(worker), end: () => void worker.terminate() };
    },
  };
}
