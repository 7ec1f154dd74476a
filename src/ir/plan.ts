import type { Column, Schema } from './columns';
import type { Accumulation, Kernel } from './kernel';
import type { ValueType } from './operations';

// A plan is plain data. Every back end runs the same one.

export type Builtin =
  | 'seed'
  | 'step'
  | 'time'
  | 'timeStep'
  | 'worldSize'
  | 'playerPosition'
  | 'playerVelocity'
  | 'playerPresent'
  | 'keysHeld'
  | 'keysPressed';

export type UniformSource =
  | { readonly kind: 'builtin'; readonly key: Builtin }
  /** An unwired input. The key is its node's, then a dot and its name. */
  | { readonly kind: 'parameter'; readonly key: string }
  /** The key is an action's name. */
  | { readonly kind: 'actionCount' | 'actionNow'; readonly key: string }
  /** The key is a job's. */
  | { readonly kind: 'tableStart' | 'tableLength'; readonly key: string };

export interface Uniform {
  readonly source: UniformSource;
  readonly type: ValueType;
  /** In 32-bit words, laid out as GLSL's std140. */
  readonly offset: number;
  readonly origin: number;
}

/** Rows of floats that a program updates: the agents of a species, or a batch of terrain samples. */
export interface Population {
  /** Floats a row, in fours: first of the state, then of what each stage publishes. */
  readonly widths: readonly number[];
  /** Whether a kernel looks for neighbours in it, so that it needs a grid. */
  readonly searched: boolean;
}

/** Totals four columns of a stage's buffer over all rows. */
export interface Tally {
  /** Counts from 0 through the whole program. */
  readonly index: number;
  /** The first of the four, which is a multiple of four. */
  readonly column: number;
  /** A column that is not totalled has none. */
  readonly how: readonly (Accumulation | undefined)[];
}

/** What a pairing leaves in place of the ticket of a row that gets no partner. */
export const NO_PARTNER = { unasked: -1, unmatched: -2 } as const;

export interface Pass {
  readonly population: number;
  /** The buffer that it writes: 0 for the next state. */
  readonly buffer: number;
  readonly kernel: Kernel;
  /** Taken once the kernel has run for every row. */
  readonly tallies?: readonly Tally[];
  /**
   * The columns of tickets, by which rows then pair off. A ticket is 0, or a whole number up to ±2²⁴ that no other row
   * has. The nth negative from zero pairs with the nth positive, and each is replaced by the row of its partner.
   */
  readonly pairings?: readonly number[];
}

/** A grid of cells over the map. Its kernels run once agents have moved, and each writes every plane. */
export interface FieldProgram {
  /** At most four of each, which is what one texel holds. */
  readonly planes: number;
  readonly sums: number;
  /** Every field's rule reads the cells of the step before. */
  readonly rule: Kernel;
  /** Then runs as many times as the step says, each time on the last one's result. */
  readonly repeat: Kernel;
}

/** One of a field's kernels, as a back end runs it. */
export interface FieldPass {
  readonly field: number;
  readonly kernel: Kernel;
}

export interface Program {
  readonly populations: readonly Population[];
  readonly passes: readonly Pass[];
  readonly fields: readonly FieldProgram[];
  readonly uniforms: readonly Uniform[];
  readonly uniformWords: number;
  /** Whether distances between agents leave out y. */
  readonly flat: boolean;
  /** Whether neighbours are seen across the edges, along each axis. */
  readonly wraps: readonly [boolean, boolean, boolean];
}

/** Data for the host, in which some leaves are worked out each time that values change. */
export type Template =
  | { readonly kind: 'plain'; readonly value: unknown }
  /** Read from what `Plan.constants` writes. */
  | { readonly kind: 'constant'; readonly column: number; readonly type: ValueType }
  | { readonly kind: 'literal'; readonly key: string }
  | { readonly kind: 'job'; readonly key: string }
  | { readonly kind: 'list'; readonly items: readonly Template[] }
  | { readonly kind: 'record'; readonly fields: Readonly<Record<string, Template>> };

/** A column that a host may read and set, under the name of a node. */
export interface NamedValue {
  /** The id of its node, or the ids down to it joined by `/`. */
  readonly name: string;
  readonly column: Column;
  /** What its numbers stand for, from 0. */
  readonly modes?: readonly string[];
  /** Counts the steps since the mode was entered. */
  readonly clock?: Column;
}

export interface SpeciesPlan {
  readonly key: string;
  readonly origin: number;
  readonly schema: Schema;
  readonly values: readonly NamedValue[];
  /** Resolves to the agents that the graph lists by id, and whether those are the ones to start from. */
  readonly listing?: Template;
  /** The node behind each column that counts events or deaths, by the column's key. */
  readonly counterOrigins: Readonly<Record<string, number>>;
  /** The keys of the live jobs whose nodes feed it. */
  readonly liveJobs: readonly string[];
  /** Resolves to the count, the look, whether its agents take up room, and the binning of its histograms. */
  readonly settings: Template;
  /** Resolves to the radii that it is searched with, where they are constant. They only tune the grid. */
  readonly searchRadii: Template;
  /** The species that it searches. `reach` turns a row into one that starts with about how far that agent looks. */
  readonly searches: readonly { readonly target: number; readonly reach: Program }[];
  /** From an id to a position and a velocity. The status is `absent` where the place drawn was in an obstacle. */
  readonly spawn: Program;
  /** Turns a row into one that starts with the radius of its body. */
  readonly radius: Program;
  /** From those to a whole row. */
  readonly initialise: Program;
  /** The same, from a row that has some of `values` already, and NaN for the rest. Left out where there are none. */
  readonly initialiseGiven?: Program;
}

export interface FieldPlan {
  readonly key: string;
  readonly origin: number;
  /** Resolves to its columns and rows, how often its `repeat` runs, and its look. */
  readonly settings: Template;
  /** The key of the job that gives the cells that it starts with. */
  readonly start: string;
  /** The key of the job whose table a new agent's first values read it from. */
  readonly values: string;
}

export type JobPlan = { readonly key: string; readonly origin: number; readonly input: Template } &
  /** For a live job, `every` resolves to the seconds between censuses. */
  /** One that has a program is handed a function that runs it, as `map` in its input. */
  (
    | { readonly kind: 'script'; readonly name: string; readonly every: Template; readonly program?: Program }
    /** Turns rows of [x, 0, z, 0] into the ground's four lanes. */
    | { readonly kind: 'field'; readonly program: Program }
  );

export interface Origin {
  /** Node ids from the top level down through groups. */
  readonly path: readonly string[];
  /** The type of the outermost built-in node on that path. It is never text from a file, so shaders may show it. */
  readonly label: string;
  /** Whether the names of its inputs are text from a file. */
  readonly hasOwnPorts?: boolean;
}

export interface Plan {
  readonly origins: readonly Origin[];
  /** In the order of `step.populations`. */
  readonly species: readonly SpeciesPlan[];
  /** In the order of `step.fields`. */
  readonly fields: readonly FieldPlan[];
  readonly step: Program;
  readonly constants: Program;
  /** Each after those that it reads. */
  readonly jobs: readonly JobPlan[];
  readonly scenery: readonly { readonly origin: number; readonly item: Template }[];
  /** The key of the job that gives the ground, and of the one that bakes it without its bridges. */
  readonly terrain: string | undefined;
  readonly land: string | undefined;
}
