import type { MapDesk } from './tasks';
// oxlint-disable-next-line import/default -- Vite makes this export.
import DeskWorker from './tasks?worker&inline';
import { WorkerLink } from '../../app/worker-link';

/** A worker of its own for one piece of work. Ending it is how that work is cancelled. */
export class Desk extends WorkerLink<MapDesk> {
  constructor() {
    super(new DeskWorker());
  }
}
