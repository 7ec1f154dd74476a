/** Sends only the newest of a stream of values, one at a time, so that a drag never queues work up. */
export class LatestSender<T> {
  private waiting: { value: T } | undefined;
  private inFlight = 0;

  /** `send` must not reject. */
  constructor(private readonly send: (value: T) => Promise<unknown>) {}

  post(value: T): void {
    this.waiting = { value };
    queueMicrotask(() => this.inFlight === 0 && this.flush());
  }

  /** Sends what waits at once, so that it arrives before whatever is sent next. */
  flush(): void {
    const { waiting } = this;
    if (!waiting) return;
    this.waiting = undefined;
    this.inFlight++;
    void this.send(waiting.value).then(() => --this.inFlight === 0 && this.flush());
  }
}
