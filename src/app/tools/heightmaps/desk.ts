import type { MapDesk } from '../../../worker/map-desk';
// oxlint-disable-next-line import/default -- Vite makes this export.
import DeskWorker from '../../../worker/map-desk?worker&inline';
import { WorkerLink } from '../../worker-link';

/** A worker of its own for one piece of work. Ending it is how that work is cancelled. */
export class Desk extends WorkerLink<MapDesk> {
  constructor() {
    super(new DeskWorker());
  }
}
