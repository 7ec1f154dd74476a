import { wrap, type Remote } from 'comlink';

/** One worker. Comlink's calls never settle once it has died, so this rejects them. */
export class WorkerLink<Api> {
  readonly api: Remote<Api>;
  private readonly unsettled = new Set<(error: Error) => void>();
  private death: Error | undefined;

  constructor(private readonly worker: Worker) {
    this.api = wrap<Api>(worker);
    worker.addEventListener('error', ({ message }) => this.end(new Error(message || 'the worker did not start')));
  }

  get isAlive(): boolean {
    return this.death === undefined;
  }

  call<T>(work: (api: Remote<Api>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.death) return reject(this.death);
      const call = work(this.api);
      this.unsettled.add(reject);
      void call.then(resolve, reject).finally(() => this.unsettled.delete(reject));
    });
  }

  /** Stops it at once, whatever it is doing. With no reason, its calls count as cancelled. */
  end(reason: Error = new DOMException('Cancelled', 'AbortError')): void {
    if (this.death) return;
    this.death = reason;
    this.worker.terminate();
    for (const reject of this.unsettled) reject(reason);
  }
}

export function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'AbortError';
}
