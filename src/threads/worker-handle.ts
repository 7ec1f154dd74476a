import type { Remote } from 'comlink';

/** One worker, of a browser or of Node. Comlink's calls never settle once it has died, so this rejects them. */
export class WorkerHandle<Api> {
  private readonly unsettled = new Set<(error: Error) => void>();
  private stopReason: Error | undefined;

  constructor(
    private readonly api: Promise<Remote<Api>>,
    private readonly terminate: (reason: Error) => void,
  ) {}

  get isAlive(): boolean {
    return this.stopReason === undefined;
  }

  /** Calls reach the worker in the order that they were made in. */
  call<T>(work: (api: Remote<Api>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.stopReason) return reject(this.stopReason);
      this.unsettled.add(reject);
      const answered = this.api.then(work).then(resolve, reject);
      void answered.finally(() => this.unsettled.delete(reject));
    });
  }

  /** Stops it at once, whatever it is doing. With no reason, its calls count as cancelled. */
  stop(reason: Error = new DOMException('Cancelled', 'AbortError')): void {
    if (this.stopReason) return;
    this.stopReason = reason;
    for (const reject of this.unsettled) reject(reason);
    this.terminate(reason);
  }
}

export function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'AbortError';
}
