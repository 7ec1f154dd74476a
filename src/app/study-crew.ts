import type { Crew } from '../study/lanes';
// oxlint-disable-next-line import/default -- Vite makes this export.
import StudyWorker from '../worker/study?worker&inline';

/** A worker for each core. */
export const BROWSER_CREW: Crew = {
  size: navigator.hardwareConcurrency || 2,
  start(onDeath) {
    const worker: Worker = new StudyWorker();
    worker.addEventListener('error', ({ message }) => onDeath(new Error(message || 'The worker did not start.')));
    return { endpoint: worker, end: () => worker.terminate() };
  },
};
