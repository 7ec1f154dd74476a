import type { ReadonlySignal } from '@preact/signals';
import type { EngineStatus } from '../../simulation/status';
import { browserStorage } from './web-storage';

const STARTING = 'starting.';
const CHECK_MS = 500;
/** A start that has taken less than this is not yet a freeze. */
const PATIENCE_MS = 8000;

/** Marks a graph in storage while it starts. A mark that outlives its page means a crash or a freeze. */
export class StartGuard {
  private watched: { since: number; end: () => void } | undefined;

  constructor(private readonly status: ReadonlySignal<EngineStatus | undefined>) {
    window.addEventListener('pagehide', () => {
      if (this.watched && Date.now() - this.watched.since < PATIENCE_MS) this.clear();
    });
  }

  async hasFailed(name: string): Promise<boolean> {
    const key = STARTING + name;
    if (browserStorage.get(key) === undefined) return false;
    const isStartingElsewhere = await isHeld(key);
    const since = browserStorage.get(key);
    return typeof since === 'number' && !(isStartingElsewhere && Date.now() - since < PATIENCE_MS);
  }

  watch(name: string): void {
    this.clear();
    const key = STARTING + name;
    const since = Date.now();
    const release = hold(key);
    browserStorage.set(key, since);
    const before = this.status.peek();
    const timer = setInterval(() => {
      const now = this.status.peek();
      if (!now || now === before) return;
      if (now.steps > 0 || !now.playing || now.agents === 0 || now.isStale || now.isHeld) this.clear();
    }, CHECK_MS);
    const end = (): void => {
      clearInterval(timer);
      browserStorage.remove(key);
      release();
    };
    this.watched = { since, end };
  }

  private clear(): void {
    this.watched?.end();
    this.watched = undefined;
  }
}

// A lock dies with its page, which tells a live tab's mark from a crashed one's. Plain HTTP pages have no locks.
const locks = navigator.locks as LockManager | undefined;

function hold(name: string): () => void {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  locks?.request(name, { mode: 'shared' }, () => released).catch(() => {});
  return release;
}

async function isHeld(name: string): Promise<boolean> {
  const state = await locks?.query().catch(() => undefined);
  return state?.held?.some((lock) => lock.name === name) ?? false;
}
