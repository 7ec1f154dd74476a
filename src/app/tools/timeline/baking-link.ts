import { wrap, type Remote } from 'comlink';
import type { BakingApi } from '../../../worker/baking/main';
// oxlint-disable-next-line import/default -- Vite makes this export.
import BakingWorker from '../../../worker/baking/main?worker&inline';

/** A worker for one bake, or for scrubbing, so that the viewport never waits for either. */
export class BakingLink {
  private readonly worker: Worker = new BakingWorker();
  private readonly api = wrap<BakingApi>(this.worker);
  private readonly unsettled = new Set<(error: Error) => void>();

  constructor() {
    this.worker.addEventListener('error', (event) => this.end(new Error(event.message || 'The worker stopped.')));
  }

  call<T>(work: (api: Remote<BakingApi>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.unsettled.add(reject);
      void work(this.api)
        .then(resolve, reject)
        .finally(() => this.unsettled.delete(reject));
    });
  }

  /** Stops it at once, whatever it is doing. */
  end(reason: Error = new DOMException('Cancelled', 'AbortError')): void {
    this.worker.terminate();
    for (const reject of this.unsettled) reject(reason);
  }
}

export function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'AbortError';
}
