import { wrap, type Endpoint, type Remote } from 'comlink';
import type { Tasks } from './tasks';

/** A browser's worker, or one of Node's, that exposes the tasks. */
export interface Thread {
  readonly endpoint: Endpoint;
  end(): void;
}

export type StartThread = (onDeath: (error: Error) => void) => Thread;

/** How to get threads, and how many to use at once. */
export interface Crew {
  readonly start: StartThread;
  readonly size: number;
}

/** One task at a time on another thread. A thread that dies or overruns is replaced for the next task. */
export class Lane {
  private open: { readonly thread: Thread; readonly tasks: Remote<Tasks> } | undefined;
  private abandon: ((error: Error) => void) | undefined;

  constructor(private readonly start: StartThread) {}

  /** Stops any task before it. */
  async run<T>(task: (tasks: Remote<Tasks>) => Promise<T>, seconds?: number): Promise<T> {
    if (this.abandon) this.stop();
    if (!this.open) {
      const thread: Thread = this.start((error) => this.open?.thread === thread && this.stop(error));
      this.open = { thread, tasks: wrap<Tasks>(thread.endpoint) };
    }
    const { tasks } = this.open;
    const overrun = (): void => this.stop(new Error(`It is too heavy: it was stopped at the limit of ${seconds} s.`));
    const timer = seconds === undefined ? undefined : setTimeout(overrun, seconds * 1000);
    let abandon;
    try {
      return await new Promise<T>((resolve, reject) => {
        this.abandon = abandon = reject;
        task(tasks).then(resolve, reject);
      });
    } finally {
      clearTimeout(timer);
      if (this.abandon === abandon) this.abandon = undefined;
    }
  }

  stop(reason = new Error('It was stopped.')): void {
    this.open?.thread.end();
    this.abandon?.(reason);
    this.open = this.abandon = undefined;
  }
}

/** Works through the items on every lane at once. It ends at the first fault, and quietly when `signal` aborts. */
export async function spread<Item>(
  items: readonly Item[],
  crew: Crew,
  work: (item: Item, lane: Lane) => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  const lanes = Array.from({ length: Math.min(crew.size, items.length) }, () => new Lane(crew.start));
  let next = 0;
  const stop = (): void => {
    next = items.length;
    for (const lane of lanes) lane.stop();
  };
  signal?.addEventListener('abort', stop);
  try {
    await Promise.all(
      lanes.map(async (lane) => {
        while (next < items.length && !signal?.aborted) await work(items[next++]!, lane);
      }),
    );
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}
