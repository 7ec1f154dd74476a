import { Team } from './team';

/** More threads than this wait on memory, and on the parts of a step that one must do. */
const MOST_UNASKED = 16;

/** What a back end needs to step one flock on up to so many threads. Nothing, where memory cannot be shared. */
export function threadsUpTo(
  most: number,
): { most: number; team: (...args: ConstructorParameters<typeof Team>) => Team } | undefined {
  // WebKitGTK has no shared memory even on an isolated page.
  if (most < 2 || globalThis.crossOriginIsolated === false || !globalThis.SharedArrayBuffer) return undefined;
  return { most, team: (...args) => new Team(...args) };
}

export function threadsFor(cores: number): number {
  return Math.min(cores, MOST_UNASKED);
}
