import { wrap, type Remote } from 'comlink';
import type { WorkerApi } from '../../worker/main';
// oxlint-disable-next-line import/default -- Vite makes this export.
import SimulationWorker from '../../worker/main?worker&inline';

/** One worker. Comlink's calls never settle once it has died, so this watches for that. */
export class WorkerLink {
  readonly api: Remote<WorkerApi>;
  private readonly worker: Worker = new SimulationWorker();
  private readonly unsettled = new Set<(error: Error) => void>();
  private death: Error | undefined;
  private silence = 0;
  private watchdog: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly onDeath: (error: Error) => void = () => {}) {
    this.api = wrap<WorkerApi>(this.worker);
    this.worker.addEventListener('error', (event) => this.end(event.message || 'the worker did not start'));
    const lock = `flockwright worker ${Math.random()}`;
    // Pages that are not secure have no locks, and rely on the watchdog alone.
    this.api
      .hold(lock)
      .then(() => navigator.locks.request(lock, () => this.end('the worker stopped')))
      .catch(() => {});
  }

  get isAlive(): boolean {
    return this.death === undefined;
  }

  /** Ends the worker if it ever fails to answer for this long. Ticks are counted, so a laptop may sleep. */
  watch(seconds: number): void {
    this.watchdog = setInterval(() => {
      if (this.silence++ === 0) void this.api.ping().then(() => this.heard());
      if (this.silence > seconds) this.end('the worker stopped answering');
    }, 1000);
  }

  /** Any word from it shows that it lives, though its answer may be behind a long queue. */
  heard(): void {
    this.silence = 0;
  }

  /** The result of a call, which is rejected if the worker dies first. */
  settle<T>(call: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.death) return reject(this.death);
      this.unsettled.add(reject);
      void call.then(resolve, reject).finally(() => this.unsettled.delete(reject));
    });
  }

  end(reason: string): void {
    if (this.death) return;
    this.death = new Error(reason);
    clearInterval(this.watchdog);
    this.worker.terminate();
    for (const reject of this.unsettled) reject(this.death);
    this.onDeath(this.death);
  }
}
