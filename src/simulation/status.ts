import type { Problem } from '../document/problems';
import type { BackendName } from '../ir/executor';

/** `cpu` is the fastest CPU back end that the machine can run. */
export type BackendChoice = 'auto' | 'gpu' | 'cpu' | 'interpreter';

/** What the worker reports to the page, a few times a second and after each command. */
export interface EngineStatus {
  readonly choice: BackendChoice;
  readonly backend: BackendName;
  /** Why that back end runs, as a phrase for the status bar. */
  readonly reason: string;
  /** Whether Automatic may yet move the flock. */
  readonly isUndecided: boolean;
  /** How many of the CPU's threads share a step. */
  readonly threads: number;
  /** The GL renderer's name, or that a 2D canvas draws. */
  readonly renderer: string;
  readonly playing: boolean;
  readonly steps: number;
  readonly time: number;
  readonly agents: number;
  /** The same, by the name of each species. */
  readonly counts: Readonly<Record<string, number>>;
  /** Whether some are born and die, so that `agents` is only the most that can be alive. */
  readonly hasBirths: boolean;
  /** How many of them were lately alive, where some are born and die and they are few enough to count. */
  readonly living?: number;
  /** Whether a document has been opened, and has either run for some frames or does not run. */
  readonly isUnderWay: boolean;
  readonly compiles: number;
  readonly framesPerSecond: number;
  /** Simulated seconds a real second. Below 1 when steps take longer than frames. */
  readonly pace: number;
  /** Whether the open document was refused, so that the last good one still runs. */
  readonly isStale: boolean;
  /** Whether no step is taken because it would take too long. A problem says why. */
  readonly isHeld: boolean;
  /** Whether no step is taken until the GPU is ready, because the flock is far too large for the CPU. */
  readonly isWaitingForGpu: boolean;
  /** Whether ground or routes are being worked out for an edit. */
  readonly isPreparing: boolean;
  /** What only binding or running finds, such as too many agents or a force that is not finite. */
  readonly problems: readonly Problem[];
}
