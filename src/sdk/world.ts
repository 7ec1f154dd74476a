import type { StateField } from '../ir/columns';
import type { ValueType } from '../ir/operations';
import type { Builtin } from '../ir/plan';
import { float, Value, VARIES, vec3, type Float, type Vec3 } from '../ir/value';

function builtin<T extends ValueType>(type: T, key: Builtin, varies: number): Value<T> {
  return new Value(type, { kind: 'uniform', uniform: { kind: 'builtin', key } }, [], { varies });
}

function state<T extends ValueType>(type: T, field: StateField): Value<T> {
  return new Value(type, { kind: 'state', field }, [], { varies: VARIES.agent });
}

function trait<T extends ValueType>(type: T, name: string): Value<T> {
  return new Value(type, { kind: 'trait', trait: name }, [], { varies: VARIES.agent });
}

export const world = {
  seed: builtin('int', 'seed', 0),
  size: builtin('vec3', 'worldSize', 0),
  timeStep: builtin('float', 'timeStep', 0),
  step: builtin('int', 'step', VARIES.step),
  time: builtin('float', 'time', VARIES.step),
};

export const player = {
  position: builtin('vec3', 'playerPosition', VARIES.step),
  velocity: builtin('vec3', 'playerVelocity', VARIES.step),
  present: builtin('bool', 'playerPresent', VARIES.step),
};

/** A bit for each of `KEYS`. */
export const keys = {
  held: builtin('int', 'keysHeld', VARIES.step),
  pressed: builtin('int', 'keysPressed', VARIES.step),
};

const velocity = state('vec3', 'velocity');
const speed = velocity.length();
const facing = vec3(state('float', 'facingX'), 0, state('float', 'facingZ'));

/** What a value may ask of the species that consumes it. */
const traits = {
  maxSpeed: trait('float', 'maxSpeed'),
  minSpeed: trait('float', 'minSpeed'),
  mass: trait('float', 'mass'),
  size: trait('float', 'size'),
  /** Of the disc that it takes up in a crowd. */
  radius: trait('float', 'radius'),
  /** Whether it keeps clear of others as a crowd does, and the way that it claims there: see `MotionRule`. */
  isInCrowd: trait('bool', 'isInCrowd'),
  claim: trait('vec3', 'claim'),
  /** Whether a crowd moved it on the last step, and not the way that it wanted to go. */
  isJostled: trait('bool', 'isJostled'),
  /** Whether it is at the end of its journey. */
  hasArrived: trait('bool', 'hasArrived'),
  /** The sum of its steering on the last step. */
  lastSteering: trait('vec3', 'lastSteering'),
  /** Of the nearest obstacle that it steers round: see `MotionRule`. With none in range the normal is zero. */
  obstacleNormal: trait('vec3', 'obstacleNormal'),
  obstacleRoom: trait('float', 'obstacleRoom'),
  obstacleDistance: trait('float', 'obstacleDistance'),
  obstacleDepth: trait('float', 'obstacleDepth'),
  /** Whether any of its rules steers round obstacles. Select by it, and a species with none leaves the rest out. */
  maySwerve: trait('bool', 'maySwerve'),
  /** Whether an obstacle is turning it aside. */
  isSwerving: trait('bool', 'isSwerving'),
  /** Whether a rule led it on the last step: see `MotionRule`. */
  isLed: trait('bool', 'isLed'),
  /** Multiplies the speed that it prefers. */
  vigour: trait('float', 'vigour'),
  /** A preferred speed that it alone was given, or a negative number. */
  ownSpeed: trait('float', 'ownSpeed'),
  /** A goal that it alone was given, if it has one. */
  ownGoal: trait('vec3', 'ownGoal'),
  hasOwnGoal: trait('bool', 'hasOwnGoal'),
  /** The same, of a game's order alone. */
  orderedGoal: trait('vec3', 'orderedGoal'),
  hasOrder: trait('bool', 'hasOrder'),
  /** The velocity at which a wind or the like carries it, on top of its own. */
  drift: trait('vec3', 'drift'),
  /** Whether the rule that walks it to a place heads into that by itself. */
  allowsForDrift: trait('bool', 'allowsForDrift'),
  /** 1 along each axis that it can move along, and otherwise 0. */
  freedom: trait('vec3', 'freedom'),
  /** Whether it can leave the ground. Select by it, and each species leaves out what is for the other kind. */
  isFlier: trait('bool', 'isFlier'),
  /** Whether it is kept in water, and so passes under bridges. */
  isSwimmer: trait('bool', 'isSwimmer'),
  /** Whether it walks on a level of several floors, and the table of that level's edges. */
  isOnFloor: trait('bool', 'isOnFloor'),
  floorEdgesStart: trait('int', 'floorEdgesStart'),
  floorEdgesLength: trait('int', 'floorEdgesLength'),
  /** On a level: in y, how far above or below it another is on another floor, and in x and z the terrain's gradient. */
  storey: trait('vec3', 'storey'),
  /** What each metre on the map adds to that height. It is 0 near floors that lie over each other. */
  outlook: trait('float', 'outlook'),
  /** The mark of the rule by which it gives birth on this step, or 0. */
  birthRule: trait('int', 'birthRule'),
  /** Whether a birth that was waiting for its place gets an empty one on this step. */
  isRelieved: trait('bool', 'isRelieved'),
  /** Tells the random numbers of two species apart. */
  salt: trait('int', 'salt'),
};
export type Trait = keyof typeof traits;

/** The agent that a value is worked out for, as it was on the step before. */
export const self = {
  position: state('vec3', 'position'),
  id: state('float', 'id'),
  velocity,
  speed,
  /** The level direction that it last moved in. */
  facing,
  /** The unit vector of its velocity, or where it faces when at rest. */
  heading: speed.gt(1e-6).select(velocity.div(speed), facing),
  /** Its roll in radians, positive with the right side down. */
  bank: state('float', 'bank'),
  /** Through the wingbeat or the stride, from 0 to 1. */
  phase: state('float', 'phase'),
  status: state('float', 'status'),
  ...traits,
};

/** Where the terrain is being sampled. Its y is 0. */
export const samplePosition: Vec3 = new Value('vec3', { kind: 'samplePosition' }, [], { varies: VARIES.sample });

export function radians(degrees: Float): Float {
  return degrees.mul(Math.PI / 180);
}

/** Eases from 0 at `from` to 1 at `to`. Where those are equal it is a step, and 1 from `to` on. */
export function smoothStep(from: Float | number, to: Float | number, value: Float): Float {
  const width = float(0).add(to).sub(from);
  const t = width.eq(0).select(value.ge(to).toFloat(), value.sub(from).div(width).saturate());
  return t.mul(t).mul(t.mul(-2).add(3));
}
