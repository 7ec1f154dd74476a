import { clamp } from '../geometry/clamp';
import type { Work } from '../sdk/resources';
import { continueFor } from '../simulation/work';

/** Most edits fit in the first slice, which is why it is longer. */
const FIRST_MILLISECONDS = 50;
const SHORTEST_MILLISECONDS = 12;
const LONGEST_MILLISECONDS = 200;

/** Lets messages and frames through. A timer would idle for 4 ms each time. */
function breathe(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(undefined);
  });
}

/** Does work between frames. `goOn` is asked after each pause, and the result is `undefined` if it says no. */
export async function inSlices<T>(work: Work<T>, goOn: () => boolean): Promise<T | undefined> {
  for (let slice = FIRST_MILLISECONDS; ;) {
    const { done, value } = continueFor(work, slice);
    if (done) return value;
    const pausedAt = performance.now();
    await breathe();
    // Slow frames must not starve the work, so it gets as long as they took.
    slice = clamp(performance.now() - pausedAt, SHORTEST_MILLISECONDS, LONGEST_MILLISECONDS);
    if (!goOn()) return undefined;
  }
}
