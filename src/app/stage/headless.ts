import type { Remote } from 'comlink';
import type { WorkerHandle } from '../../threads/worker-handle';
import type { HeadlessRun } from '../../worker/headless-run';
import type { WorkerApi } from '../../worker/main';
import { startWorker } from '../workers';

let shared: WorkerHandle<WorkerApi> | undefined;

/** Runs a document on the GPU in the editor's own worker, and draws nothing. It rejects rather than falls back. */
export async function openHeadless(
  ...given: ConstructorParameters<typeof HeadlessRun>
): Promise<Pick<WorkerHandle<HeadlessRun>, 'call'>> {
  const worker = shared?.isAlive ? shared : (shared = startWorker<WorkerApi>(async (entry) => entry));
  const run: Remote<HeadlessRun> = await worker.call((api) => api.openHeadless(...given));
  return { call: (work) => worker.call(() => work(run)) };
}
