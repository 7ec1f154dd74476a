import type { ReadonlySignal } from '@preact/signals';
import type { EngineStatus } from '../../simulation/status';
import { local } from './web-storage';

const STARTING = 'starting.';
const CHECK_MS = 500;
/** Someone who leaves sooner than this has not sat through a freeze. */
const PATIENCE_MS = 8000;

/** Marks a graph in storage while it starts. A mark that outlives its page means a crash or a freeze. */
export class StartGuard {
  private watched: { name: string; since: number; timer: ReturnType<typeof setInterval> } | undefined;

  constructor(private readonly status: ReadonlySignal<EngineStatus | undefined>) {
    window.addEventListener('pagehide', () => {
      if (this.watched && performance.now() - this.watched.since < PATIENCE_MS) this.clear();
    });
  }

  hasFailed(name: string): boolean {
    return local.get(STARTING + name) !== undefined;
  }

  watch(name: string): void {
    this.clear();
    local.set(STARTING + name, true);
    const before = this.status.peek();
    const timer = setInterval(() => {
      const now = this.status.peek();
      if (!now || now === before) return;
      if (now.steps > 0 || !now.playing || now.agents === 0 || now.isStale) this.clear();
    }, CHECK_MS);
    this.watched = { name, since: performance.now(), timer };
  }

  private clear(): void {
    if (!this.watched) return;
    clearInterval(this.watched.timer);
    local.remove(STARTING + this.watched.name);
    this.watched = undefined;
  }
}
