import type { WorkerHandle } from '../../threads/worker-handle';
import type { HeadlessGpu, HeadlessRun } from '../../worker/headless-run';
import { startWorker } from '../workers';

/** Runs documents on the GPU in the editor's own worker, and draws nothing. It rejects rather than falls back. */
export class HeadlessWorker {
  private worker: WorkerHandle<HeadlessGpu> | undefined;

  async open(...request: Parameters<HeadlessGpu['open']>): Promise<Pick<WorkerHandle<HeadlessRun>, 'call'>> {
    if (!this.worker?.isAlive) this.worker = startWorker<HeadlessGpu>((entry) => entry.openHeadless());
    const { worker } = this;
    const run = await worker.call((gpu) => gpu.open(...request));
    return { call: (work) => worker.call(() => work(run)) };
  }
}
