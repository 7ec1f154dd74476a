import {
  bool,
  self,
  type Block,
  type Bool,
  type Float,
  type Int,
  type NeighbourSet,
  type Vec3,
} from '../../../src/sdk';
import type { EachEdge } from './edge-tree';
import type { Aim, HalfPlanes } from './half-planes';
import type { EachDisc } from './orca-agents';
import { isBetweenEdges } from './orca-edges';
import type { Planar } from './planar';
import { SAME_WAY, type Manners } from './turns';

export type Remembered = Record<string, Float | Vec3>;

/** How a kind of walker moves among others. ORCA keeps any of them from colliding. */
export interface Gait<Memory extends Remembered> extends Manners {
  /** The velocity of its own that it would take if it were alone. */
  readonly alone: Planar;
  /** In seconds, given ORCA's horizon for others: how far ahead it must see them. */
  sightOfOthers(horizon: Float): Float;
  /** In seconds, given ORCA's horizon for obstacles: how far ahead it must see them, and brakes for those that stand still. */
  atWalls(horizon: Float): { readonly sight: Float; readonly braking: Float };
  begin(block: Block, around: Surroundings): Stride<Memory>;
  /** Gets a stride's `memory`. */
  keep(memory: Memory): void;
}

export interface Surroundings {
  readonly set: NeighbourSet;
  readonly edges: EachEdge | undefined;
  readonly planes: HalfPlanes;
  /** How many of the first planes are those of walls. */
  readonly walls: Int;
}

/** One step of a gait. */
export interface Stride<Memory> {
  /** For the body of a loop over the neighbours. */
  hear(visit: Block): void;
  /** For after that loop. */
  choose(): { readonly aim: Aim; readonly memory: Memory };
  /** Whether it is in a narrow place, where a claim is pressing. False unless it `matters`. */
  isInNarrows(matters: Bool): Bool;
  /** What it makes of the velocity that ORCA allows. */
  finish(velocity: Planar, eachDisc: EachDisc): Planar;
}

/** The gait of published ORCA, whose aim takes no notice of the crowd. */
export function steadily(aim: Aim): Gait<Remembered> {
  return {
    alone: aim.ideal,
    topSpeed: self.maxSpeed,
    heeds: () => bool(true),
    yieldsBelow: SAME_WAY,
    sightOfOthers: (horizon) => horizon,
    atWalls: (horizon) => ({ sight: horizon, braking: horizon }),
    begin: (block, { edges }) => ({
      hear() {},
      isInNarrows: (matters) => (edges ? isBetweenEdges(block, edges, matters) : bool(false)),
      choose: () => ({ aim, memory: {} }),
      finish: (velocity) => velocity,
    }),
    keep() {},
  };
}
