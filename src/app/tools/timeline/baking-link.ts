import type { BakingApi } from '../../../worker/baking/main';
// oxlint-disable-next-line import/default -- Vite makes this export.
import BakingWorker from '../../../worker/baking/main?worker&inline';
import { WorkerLink } from '../../worker-link';

/** A worker for one bake, or for scrubbing, so that the viewport never waits for either. */
export class BakingLink extends WorkerLink<BakingApi> {
  constructor() {
    super(new BakingWorker());
  }
}
