import type { Work } from '../sdk/resources';
import { continueFor } from '../simulation/work';

/** Most edits fit in the first slice, which is why it is longer. */
const [FIRST_MILLISECONDS, LATER_MILLISECONDS] = [50, 12];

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
  for (let slice = FIRST_MILLISECONDS; ; slice = LATER_MILLISECONDS) {
    const { done, value } = continueFor(work, slice);
    if (done) return value;
    await breathe();
    if (!goOn()) return undefined;
  }
}
