import { wrap, type Remote } from 'comlink';
import type { StudyPool } from '../study/tasks';
import { WorkerHandle } from '../threads/worker-handle';
import { WorkerPool } from '../threads/worker-pool';
import type { WorkerApi } from '../worker/main';
// oxlint-disable-next-line import/default -- Vite makes this export.
import PageWorker from '../worker/main?worker';
import type { Tasks } from '../worker/tasks';

/** The built site starts its first worker before this script has loaded. vite.config.ts does that. */
const early = globalThis as { firstWorker?: Worker };

/** `open` asks the new worker for the object that calls will go to. */
export function startWorker<Api>(
  open: (entry: Remote<WorkerApi>) => Promise<Remote<Api>>,
  onStop?: (reason: Error) => void,
): WorkerHandle<Api> {
  const worker = early.firstWorker ?? new PageWorker();
  early.firstWorker = undefined;
  const entry = wrap<WorkerApi>(worker);
  const handle = new WorkerHandle(open(entry), (reason) => {
    worker.terminate();
    onStop?.(reason);
  });
  worker.addEventListener('error', ({ message }) => handle.stop(new Error(message || 'the worker did not start')));
  // A worker that the browser kills raises no event, but it lets go of its lock. Pages that are not secure have none.
  const lock = `flockwright worker ${Math.random()}`;
  entry
    .hold(lock)
    .then(() => navigator.locks.request(lock, () => handle.stop(new Error('the worker stopped'))))
    .catch(() => {});
  return handle;
}

/** A worker for long work, so that neither the page nor the flock waits. Stopping it is how that work is cancelled. */
export function startTasks<Name extends keyof Tasks>(name: Name): WorkerHandle<Tasks[Name]> {
  return startWorker((entry) => entry.openTasks(name) as unknown as Promise<Remote<Tasks[Name]>>);
}

/** Up to a worker for each core. */
export function studyPool(): StudyPool {
  return new WorkerPool(() => startTasks('study'), navigator.hardwareConcurrency || 2);
}
