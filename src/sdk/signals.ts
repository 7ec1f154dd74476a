import type { Pair, Triple } from '../document/types';
import type { Solid, TriangleMesh } from '../ir/scene';
import type { Bool, Float, Value, Vec3 } from '../ir/value';
import type { FloorRule } from './floors';
import type { Deferred, Job, JobResult, Literal } from './resources';

export type { LocalArray } from '../ir/value';

export interface Remembered<T extends 'float' | 'vec3'> {
  /** As it was after the step before. */
  readonly value: Value<T>;
  keep(next: Value<T>): void;
  /**
   * What a child starts with, as its parent works it out. Without this, a child starts afresh. A birth takes time, during
   * which the value stands still unless it `keepsPace`.
   */
  passOn(value: Value<T>, keepsPace?: boolean): void;
}

/** Gives each agent a number or a vector that it keeps from step to step. */
export type Remember = <T extends 'float' | 'vec3'>(name: string, initial: Value<T>) => Remembered<T>;

// What the wires that are not plain numbers carry.

export interface Motion {
  readonly position: Vec3;
  readonly velocity: Vec3;
}

/** How a new agent starts. */
export type Spawn = Motion;

/** A point, the player or another agent: something to chase, follow or hide from. */
export interface Mover extends Motion {
  readonly present: Bool;
}

/** A species that keeps to the ground, as its obstacles see it. */
export interface OnFoot {
  readonly height: Float;
  readonly walksOn: readonly Obstacle[];
  readonly loose: readonly LooseSolids[];
}

/** Those parts of a level that a game moves about, which are in the way and not walked on. */
export interface LooseSolids {
  readonly obstacle: Obstacle;
  /** The obstacles that they may come from. */
  readonly from: readonly Obstacle[];
  /** A node that steers round them calls this. */
  heed(): void;
}

/** Changes how a species moves. The parts act in the order below, whatever the order of the wires. */
export interface MotionRule {
  /** Turns the acceleration that steering asks for into the one that the body gives. `topSpeed` is the species'. */
  readonly propel?: (
    wanted: Vec3,
    remember: Remember,
    topSpeed: Float,
  ) => { readonly acceleration: Vec3; readonly bank: Float };
  /** Stands in for both speed limits. */
  readonly speed?: Float;
  /** Scales both speed limits, for hard going. */
  readonly pace?: Float;
  /** Does away with the least speed, for a rule that must be able to stop the agent. */
  readonly mayStop?: true;
  /** The warning for a species that flies, where the rule is only for walkers. */
  readonly ifFlying?: string;
  /** Holds the new velocity back, before the speed limits. */
  readonly turn?: (wanted: Vec3) => Vec3;
  /**
   * Takes this share of the agent's motion over from its steering, its least speed and what carries it. `tread` is the
   * part of the velocity that only holds it in the air, and does not move it.
   */
  readonly lead?: { readonly share: Float; readonly velocity: Vec3; readonly tread: Vec3 };
  /** In body lengths: how far above a surface this rule lets a flier rest. */
  readonly footing?: number;
  /** A velocity that moves the agent without being its own. */
  readonly carry?: Vec3;
  /** That without its gusts. */
  readonly steadyCarry?: Vec3;
  /** Says that the rule heads into whatever carries the agent, so that a planner need not shift its waypoint. */
  readonly allowsForDrift?: true;
  /** Corrects a move that starts at `from`. It may skip the work where `matters` is false. */
  readonly block?: (from: Vec3, to: Motion, matters: Bool) => Motion;
  /** Obstacles that nothing may carry the agent through, wherever `isSolid`. */
  readonly heeds?: { readonly obstacles: readonly Obstacle[]; readonly isSolid: Bool };
  /** Obstacles that are its floor, and so are not in its way. */
  readonly walksOn?: readonly Obstacle[];
  readonly loose?: LooseSolids | undefined;
  /** Each species that keeps to the ground calls this as it is built. */
  readonly fitTo?: (walker: OnFoot) => void;
  /**
   * The nearest surface that this rule steers round: its outward normal, the distance to the margin round it, the
   * distance along that normal to the solid's far side, and the distance to the surface itself.
   */
  readonly nearest?: { readonly normal: Vec3; readonly room: Float; readonly depth: Float; readonly distance: Float };
  /** Whether this rule is turning it aside from an obstacle. */
  readonly isSwerving?: Bool;
  /** Whether it has looked in vain for a way round an obstacle on its path. */
  readonly isShutOut?: Bool;
  /** Whether an unborn agent overlaps another body. A rule that keeps bodies apart gives this. */
  readonly lacksRoom?: Bool;
  /** A velocity that is known to keep clear of the obstacles that this rule heeds. */
  readonly safeVelocity?: Vec3;
  /** Makes it one of a crowd. Others should clear this way on the map, and y is how strong that claim is. */
  readonly claim?: Vec3;
  /** Whether this rule has just moved it against its will, to make room for others. */
  readonly isJostled?: Bool;
  /** Whether it is at the goal that this rule leads it to, and stays there. */
  readonly hasArrived?: Bool;
  /** Keeps a walker on a level of several floors. */
  readonly floor?: FloorRule;
  /** Stands in for the ground as the floor. */
  readonly habitat?: (from: Vec3, to: Motion) => Motion;
}

/** A species' `count` is then a number of places, each of which is filled or empty. */
export interface Life {
  readonly startsAlive: Bool;
  /** Where this holds, `startsAlive` is only a default, and gives way to any other rule's. */
  readonly isStartUnsaid?: Bool;
  readonly birth: (places: Float) => Bool;
  readonly death: Bool;
  /** Whether a birth is waiting for this place, so that it is filled as soon as its agent dies. */
  readonly isAwaited?: (places: Float) => Bool;
  /** Makes the living give birth. It is for the Species' node to read. */
  readonly breeding?: unknown;
  /** Finds who is behind a death, for the same reader. It comes with the rule, so that only a game with deaths loads it. */
  readonly blame?: unknown;
}

export interface Transition {
  /** The names of modes. */
  readonly from: string;
  readonly to: string;
  readonly when: Bool;
  /** The least time in the mode, in seconds. */
  readonly after: Float;
}

export interface Solids extends JobResult {
  readonly solids: readonly Solid[];
  /** The exact shapes on the map that the solids stand for, where they only approximate them. Each is closed. */
  readonly outlines?: readonly (readonly Pair[])[];
  /** Free places inside the outlines, such as a yard. */
  readonly holes?: readonly (readonly Pair[])[];
  /** The heights between which the outlines are solid throughout, where the solids leave gaps inside them. Its triangles run anticlockwise. */
  readonly filled?: { readonly bottom: number; readonly top: number; readonly triangles: readonly (readonly Pair[])[] };
  /** An imported model's surface, which may be concave, open or thin. */
  readonly mesh?: TriangleMesh;
}

export type Obstacle = Deferred<Solids>;

export interface Path {
  /** A row for each point: x, y, z, and the distance along the path. A closed path repeats its first point. */
  readonly table: Job<{ table: Float32Array; points: readonly Triple[] }>;
  readonly closed: Bool;
  readonly halfWidth: Float;
  /** Whether it lies on the ground, so that heights do not count. */
  readonly onGround: boolean;
}

/** How the agents of one species differ. */
/** What the host needs to know of an agent that a graph lists. */
export interface Listed {
  readonly start?: Triple;
  readonly velocity?: Triple;
  /** By the names of its species' values. A mode may be given by its name. */
  readonly values?: Readonly<Record<string, number | string | Triple>>;
}

export interface Listing {
  /** By id. */
  readonly roster: Literal<Readonly<Record<string, Listed>>>;
  /** Whether those that have a `start` are the agents to start from, as a start file's are. */
  readonly isStart: boolean;
}

export interface Individuals {
  /** What single agents were given, laid out as `nodes/shared/agents/roster.ts` says. */
  readonly roster: Job;
  readonly listing?: Listing;
  /** Multiply the species' size and speeds, for each agent. */
  readonly stature: Float;
  readonly vigour: Float;
  /** The greatest stature, and the greatest size and top speed in the roster. */
  readonly most: Readonly<Record<'stature' | 'size' | 'maxSpeed', Float>>;
  /** A colour for each agent, and how much of it shows. */
  readonly hue: Vec3;
  readonly hueShare: Float;
  /** Each Species that takes them calls this, so that what it cannot honour gets a warning. */
  checkFor(species: SpeciesFacts): void;
}

export interface SpeciesFacts {
  readonly steering: readonly Vec3[];
  readonly topSpeed: Float;
  readonly isSpeedFixed: boolean;
}
