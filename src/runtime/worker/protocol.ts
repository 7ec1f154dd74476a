// What passes between a game and the worker that runs its flock. Each message gets one answer, and only one is under way.
import type { Problem } from '../../document/problems';
import type { World } from '../../document/types';
import type { AgentEvent } from '../events';
import type { Species } from '../flock';
import type { FlockAgents } from '../sight';

/** A member of the flock with its arguments. The first call is `open`, with those of `loadFlock`. */
export interface Call {
  readonly member: string;
  readonly args: readonly unknown[];
}

export interface Request {
  readonly calls: readonly Call[];
  /** Of poses that the game is done with. */
  readonly spare: readonly ArrayBuffer[];
}

/** An error loses its class and its fields on the way, so it goes as data. */
export interface Failure {
  readonly name: string;
  readonly message: string;
  readonly stack?: string;
  readonly problems?: readonly Problem[];
}

export interface Outcome {
  readonly result?: unknown;
  readonly failure?: Failure;
  /** Each with the number that `on` gave its listener. */
  readonly events: readonly (readonly [number, AgentEvent])[];
}

/** What a game can read without waiting. */
export interface Frame {
  readonly time: number;
  readonly steps: number;
  readonly timeStep: number;
  readonly world: World;
  readonly fields: string[];
  /** A look whose model is that of the frame before comes without it. */
  readonly species: Species[];
  /** In the order of the species. All their arrays lie in `buffer`. */
  readonly agents: FlockAgents[];
  readonly buffer: ArrayBuffer;
}

export interface Answer {
  readonly outcomes: readonly Outcome[];
  readonly frame?: Frame;
}

/** What `open` gives. */
export interface Opened {
  readonly methods: readonly string[];
  readonly getters: readonly string[];
  /** The Web Lock that the worker holds for as long as it lives. */
  readonly lock?: string;
}
