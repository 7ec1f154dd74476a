// The worker that `loadFlockInWorker` starts unless it is given one.
import { serveFlock } from './serve';

serveFlock();
