import { wrap, type Remote } from 'comlink';
import type { MapDesk } from '../../../worker/map-desk';
// oxlint-disable-next-line import/default -- Vite makes this export.
import DeskWorker from '../../../worker/map-desk?worker&inline';

/** A worker of its own for one piece of work. Closing it is how that work is cancelled. */
export class Desk {
  private readonly worker: Worker = new DeskWorker();
  private readonly api = wrap<MapDesk>(this.worker);
  /** Comlink's calls never settle once a worker has died. */
  private readonly death = new Promise<never>((_, reject) =>
    this.worker.addEventListener('error', ({ message }) => reject(new Error(message || 'The worker did not start.'))),
  );

  ask<T>(call: (api: Remote<MapDesk>) => Promise<T>): Promise<T> {
    return Promise.race([call(this.api), this.death]);
  }

  close(): void {
    this.worker.terminate();
  }
}
