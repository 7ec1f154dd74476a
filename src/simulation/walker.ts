import type { Triple, World } from '../document/types';
import { clamp } from '../geometry/clamp';
import type { Shape } from '../geometry/solids';
import { minus, scaled } from '../geometry/vectors';
import { FIELD_LANE, sampleField, type Field, type Scenery } from '../ir/scene';
import { barriersNear, SHOULDER, wayOutOf } from './barriers';

const WALKING_SPEED = 4;
const RUNNING_SPEED = 9;
const EASING_SECONDS = 0.12;
const STRIDE_METRES = 2.2;
const MOST_PACES = 256;
const MOST_PUSHES = 4;
/** How far to look for room to stand, in metres. */
const ROOM_SEARCH = 40;
/** Deeper water than this is swum. */
const WADING_DEPTH = 1.2;

export interface Surroundings {
  readonly world: World;
  readonly ground: Field | undefined;
  readonly scenery: readonly Scenery[];
}

/** Where the keys ask to go, each from −1 to 1, as seen by a camera at this yaw. */
export interface Steer {
  readonly ahead: number;
  readonly right: number;
  readonly isRunning: boolean;
  readonly yaw: number;
}

/** The player on foot. Its height is read from the ground at each step, so it cannot fall through. */
export interface Walker {
  readonly position: Triple;
  readonly velocity: Triple;
  /** The way that it faces on the map. */
  readonly facing: readonly [number, number];
  /** How far through a stride it is, from 0 to 1. */
  readonly phase: number;
  /** The seconds for which it has been on foot. */
  readonly time: number;
}

/** On the open ground that is nearest to a place. */
export function walkerNear([x, , z]: Triple, yaw: number, scene: Surroundings): Walker {
  const position = roomNear(x, z, scene);
  return { position, velocity: [0, 0, 0], facing: [-Math.sin(yaw), -Math.cos(yaw)], phase: 0, time: 0 };
}

/** On open ground again, after the scene has changed. */
export function settleWalker(walker: Walker, scene: Surroundings): Walker {
  return { ...walker, position: roomNear(walker.position[0], walker.position[2], scene) };
}

export function stepWalker(
  walker: Walker,
  { ahead, right, isRunning, yaw }: Steer,
  seconds: number,
  scene: Surroundings,
): Walker {
  const sin = Math.sin(yaw);
  const cos = Math.cos(yaw);
  const speed = (isRunning ? RUNNING_SPEED : WALKING_SPEED) / (Math.hypot(ahead, right) || 1);
  const kept = Math.exp(-seconds / EASING_SECONDS);
  const eased = (wanted: number, axis: 0 | 2): number => wanted + (walker.velocity[axis] - wanted) * kept;
  const vx = eased((right * cos - ahead * sin) * speed, 0);
  const vz = eased((-right * sin - ahead * cos) * speed, 2);
  const position = walked(walker.position, vx * seconds, vz * seconds, scene);
  const velocity = scaled(minus(position, walker.position), 1 / seconds);
  const pace = Math.hypot(velocity[0], velocity[2]);
  return {
    position,
    velocity,
    facing: pace > 0.3 ? [velocity[0] / pace, velocity[2] / pace] : walker.facing,
    phase: (walker.phase + (pace * seconds) / STRIDE_METRES) % 1,
    time: walker.time + seconds,
  };
}

function standingAt(x: number, z: number, { world, ground }: Surroundings): Triple {
  const east = clamp(x, -world.size[0] / 2, world.size[0] / 2);
  const south = clamp(z, -world.size[2] / 2, world.size[2] / 2);
  const lane = (index: number): number => (ground ? sampleField(ground, east, south, index) : 0);
  return [east, lane(FIELD_LANE.height) + Math.max(0, lane(FIELD_LANE.water) - WADING_DEPTH), south];
}

/** Goes in paces too short to cross a thin wall, and slides along whatever it meets. */
function walked(from: Triple, east: number, south: number, scene: Surroundings): Triple {
  const distance = Math.hypot(east, south);
  const barriers = barriersNear(from, distance * 2, scene.scenery);
  const paces = Math.ceil(distance / (SHOULDER / 2));
  // Whoever found no room to stand may walk out of what they are in.
  const heeded = barriers.filter((solid) => !wayOutOf(solid, from));
  let place = from;
  for (let pace = 0; pace < Math.min(paces, MOST_PACES); pace++)
    place = pushedClear(standingAt(place[0] + east / paces, place[2] + south / paces, scene), heeded, scene) ?? place;
  return place;
}

/** `undefined` in a gap that is too narrow. */
function pushedClear(wanted: Triple, barriers: readonly Shape[], scene: Surroundings): Triple | undefined {
  let place = wanted;
  for (let push = 0; push <= MOST_PUSHES; push++) {
    const way = barriers.reduce<Triple | undefined>((found, solid) => found ?? wayOutOf(solid, place), undefined);
    if (!way) return place;
    // Coming down a slope onto a roof is no reason to be thrown off it.
    if (Math.hypot(...way) > SHOULDER) return undefined;
    place = standingAt(place[0] + way[0], place[2] + way[2], scene);
  }
  return undefined;
}

/** The first clear place on a spiral out from this one. */
function roomNear(x: number, z: number, scene: Surroundings): Triple {
  const start = standingAt(x, z, scene);
  const barriers = barriersNear(start, ROOM_SEARCH, scene.scenery);
  for (let turn = 0, out = 0; out < ROOM_SEARCH; out = Math.sqrt(++turn) * SHOULDER * 2) {
    const place = standingAt(start[0] + Math.cos(turn * 2.4) * out, start[2] + Math.sin(turn * 2.4) * out, scene);
    if (!barriers.some((solid) => wayOutOf(solid, place))) return place;
  }
  return start;
}
