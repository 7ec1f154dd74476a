import type { Reduced } from '../../sdk/context';
import type { Triple } from '../../document/types';
import { plus, scaled } from '../../geometry/vectors';

export type Quantity = number | boolean | Triple;

/** What a wire carries for one agent. */
export type WireValue =
  | { readonly kind: 'single'; readonly value: Quantity }
  | { readonly kind: 'neighbours'; readonly count: number }
  /** A value per neighbour. Vectors count as their lengths, and yes as 1. */
  | {
      readonly kind: 'each';
      readonly type: 'number' | 'vector' | 'bool';
      readonly count: number;
      readonly least: number;
      readonly most: number;
      readonly sum: number;
      /** The values themselves, by the neighbour's name. Only the selected node and those inside it have them. */
      readonly byNeighbour?: ReadonlyMap<string, Quantity>;
    }
  /** Several wires into one input. */
  | { readonly kind: 'list'; readonly items: readonly WireValue[] };

/** The nodes whose values are wanted. */
export interface Focus {
  /** The outputs of every node in the group at this path. */
  readonly open: readonly string[];
  /** The inputs and outputs of the node at this path, and of the nodes just inside it. */
  readonly selected: readonly string[] | undefined;
}

/** What an agent sees through one Neighbours node. */
export interface SearchFinding {
  readonly radius: number;
  /** The whole cone, in degrees. */
  readonly angle: number;
  readonly count: number;
  /** To the neighbours, or to the first few hundred. */
  readonly offsets: readonly Triple[];
}

export interface NeighbourRow {
  /** Such as `#12`, or `hawks #12` where there are several species. */
  readonly name: string;
  readonly offset: Triple;
  readonly distance: number;
  /** Degrees from the heading. */
  readonly bearing: number;
  /** An `unseen` one is within the radius, but is no neighbour. A `filtered` one is a neighbour that fails `where`. */
  readonly state: 'counts' | 'filtered' | 'unseen';
  readonly term?: Quantity;
  readonly weight?: number;
}

/** All the agents within the radius of one search, the nearest first, and what a Sum or the like makes of them. */
export interface NeighbourTable {
  readonly radius: number;
  readonly rows: readonly NeighbourRow[];
  readonly reduction?: {
    readonly how: Reduced['how'];
    readonly path: readonly string[];
    readonly result: Quantity;
    readonly isWeighted: boolean;
  };
}

/** A value on the way that a node names. */
export interface TermFinding {
  readonly name: string;
  readonly value: WireValue;
  readonly formula?: string;
  readonly inputs: ReadonlyMap<string, WireValue>;
  /** The index of its table, if it is a reduction. */
  readonly table?: number;
}

/** How the sum of the rules becomes the step. All are forces, and the first four add up to `net`. */
export interface Balance {
  readonly sum: Triple;
  readonly forceLimit: Triple;
  readonly speedLimit: Triple;
  /** What motion rules, edges, obstacles and the ground do. */
  readonly others: Triple;
  /** mass × the change of velocity / Δt */
  readonly net: Triple;
}

/** Why one agent takes the step that it is about to take. */
export interface Finding {
  readonly steps: number;
  readonly time: number;
  readonly timeStep: number;
  readonly position: Triple;
  readonly velocity: Triple;
  readonly heading: Triple;
  readonly nextVelocity: Triple;
  readonly mass: number;
  readonly maxSpeed: number;
  readonly maxForce: number;
  readonly size: number;
  readonly isGrounded: boolean;
  readonly sights: readonly SearchFinding[];
  /** The force of each rule, by its key. */
  readonly rules: ReadonlyMap<string, Triple>;
  readonly balance: Balance;
  /** By `literalKey`. A group's inputs are the outputs of its own key, and its outputs those of its `outputKey`. */
  readonly outputs: ReadonlyMap<string, WireValue>;
  readonly inputs: ReadonlyMap<string, WireValue>;
  /** The values on the way that the selected node names, in order. */
  readonly terms: readonly TermFinding[];
  /** One for each reduction in the selected node, or else for each search that it or the species makes. */
  readonly tables: readonly NeighbourTable[];
}

/** Where the middle of the agent's body is drawn, at a time near the finding's. */
export function middleAt({ position, velocity, time, size, isGrounded }: Finding, shownTime: number): Triple {
  // After a jump in time, the velocity says nothing of where it is.
  const seconds = Math.abs(shownTime - time) < 2 ? shownTime - time : 0;
  return plus(plus(position, scaled(velocity, seconds)), [0, isGrounded ? size / 2 : 0, 0]);
}
