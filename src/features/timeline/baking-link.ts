import type { BakingApi } from './tasks';
// oxlint-disable-next-line import/default -- Vite makes this export.
import BakingWorker from './tasks?worker&inline';
import { WorkerLink } from '../../app/worker-link';

/** A worker for one bake, or for scrubbing, so that the viewport never waits for either. */
export class BakingLink extends WorkerLink<BakingApi> {
  constructor() {
    super(new BakingWorker());
  }
}
