import type { Work } from '../sdk/resources';

export { finish } from '../geometry/effort';

/** Does at least one slice of some work, and more until the time is up. */
export function continueFor<T>(work: Work<T>, milliseconds: number): IteratorResult<void, T> {
  const end = performance.now() + milliseconds;
  for (;;) {
    const progress = work.next();
    if (progress.done || performance.now() >= end) return progress;
  }
}
