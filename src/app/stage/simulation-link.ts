import type { WorkerApi } from '../../worker/main';
// oxlint-disable-next-line import/default -- Vite makes this export.
import SimulationWorker from '../../worker/main?worker&inline';
import { WorkerLink } from '../worker-link';

/** The simulation's worker, which may also be killed by the browser, or hang. */
export class SimulationLink extends WorkerLink<WorkerApi> {
  private silence = 0;
  private watchdog: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly onDeath: (error: Error) => void = () => {}) {
    super(new SimulationWorker());
    const lock = `flockwright worker ${Math.random()}`;
    // Pages that are not secure have no locks, and rely on the watchdog alone.
    this.api
      .hold(lock)
      .then(() => navigator.locks.request(lock, () => this.end(new Error('the worker stopped'))))
      .catch(() => {});
  }

  /** Ends the worker if it ever fails to answer for this long. Ticks are counted, so a laptop may sleep. */
  watch(seconds: number): void {
    this.watchdog = setInterval(() => {
      if (this.silence++ === 0) void this.api.ping().then(() => this.heard());
      if (this.silence > seconds) this.end(new Error('the worker stopped answering'));
    }, 1000);
  }

  /** Any word from it shows that it lives, though its answer may be behind a long queue. */
  heard(): void {
    this.silence = 0;
  }

  override end(reason: Error): void {
    if (!this.isAlive) return;
    clearInterval(this.watchdog);
    super.end(reason);
    this.onDeath(reason);
  }
}
