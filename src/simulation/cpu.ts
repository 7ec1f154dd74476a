import { interpreterBackend } from '../backends/interpreter/interpreter';
import type { Backend } from '../ir/executor';

/** The fastest back end that needs no GPU. */
export function cpuBackend(): Backend {
  return interpreterBackend;
}
