import type { Remote } from 'comlink';
import type { WorkerHandle } from './worker-handle';

/** Workers that each take one task at a time. They start when first needed, and one that dies is replaced. */
export class WorkerPool<Api> {
  private idle: WorkerHandle<Api>[] = [];
  private readonly busy = new Set<WorkerHandle<Api>>();

  /** `size` is how many items `forEach` works on at once. */
  constructor(
    private readonly start: () => WorkerHandle<Api>,
    readonly size: number,
  ) {}

  /** Runs a task on an idle worker or a new one, which is stopped if it takes more than `seconds`. */
  async run<T>(task: (api: Remote<Api>) => Promise<T>, seconds?: number): Promise<T> {
    this.idle = this.idle.filter(({ isAlive }) => isAlive);
    const worker = this.idle.pop() ?? this.start();
    const overrun = (): void => worker.stop(new Error(`It is too heavy: it was stopped at the limit of ${seconds} s.`));
    const timer = seconds === undefined ? undefined : setTimeout(overrun, seconds * 1000);
    this.busy.add(worker);
    try {
      return await worker.call(task);
    } finally {
      clearTimeout(timer);
      this.busy.delete(worker);
      this.idle.push(worker);
    }
  }

  /** Works through the items, and then stops the workers. It ends at the first fault, and quietly when `signal` aborts. */
  async forEach<Item>(
    items: readonly Item[],
    work: (item: Item) => Promise<void>,
    signal?: AbortSignal,
  ): Promise<void> {
    let next = 0;
    const stop = (): void => {
      next = items.length;
      this.stop();
    };
    const takeItems = async (): Promise<void> => {
      while (next < items.length && !signal?.aborted) await work(items[next++]!);
    };
    signal?.addEventListener('abort', stop);
    try {
      await Promise.all(Array.from({ length: this.size }, takeItems));
    } catch (error) {
      if (!signal?.aborted) throw error;
    } finally {
      signal?.removeEventListener('abort', stop);
      stop();
    }
  }

  /** Cancels the tasks that are under way, and keeps the idle workers. */
  cancel(): void {
    for (const worker of this.busy) worker.stop();
  }

  stop(): void {
    for (const worker of [...this.busy, ...this.idle]) worker.stop();
  }
}
