import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { Option } from 'commander';
import type { default as StudyTasks, StudyPool } from '../study/tasks';
import { WorkerHandle } from '../threads/worker-handle';
import { WorkerPool } from '../threads/worker-pool';
import { wholeNumber } from './options';

export function jobsOption(): Option {
  return new Option('--jobs <n>', 'how many threads to use (default: one for each core)').argParser(
    wholeNumber(1, 1024),
  );
}

function startThread(): WorkerHandle<StudyTasks> {
  // The build puts this beside the command.
  const thread = new Worker(new URL('study-thread.js', import.meta.url));
  const tasks = wrap<StudyTasks>(nodeEndpoint(thread));
  const handle = new WorkerHandle(Promise.resolve(tasks), () => void thread.terminate());
  thread.on('error', (error) => handle.stop(error));
  return handle;
}

export function studyPool(size = availableParallelism()): StudyPool {
  return new WorkerPool(startThread, size);
}
