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

interface Surroundings {
  readonly world: World;
  readonly ground: Field | undefined;
  readonly scenery: readonly Scenery[];
}

/** Where the keys ask to go, each from −1 to 1, as seen by the camera. */
export interface Steer {
  readonly ahead: number;
  readonly right: number;
  readonly isRunning: boolean;
}

/** The player on foot. Its height is read from the ground at each step, so it cannot fall through. */
export class Walker {
  position: Triple;
  velocity: Triple = [0, 0, 0];
  /** The way that it faces on the map. */
  facing: readonly [number, number];
  /** How far through a stride it is, from 0 to 1. */
  phase = 0;
  /** The seconds for which it has been on foot. */
  time = 0;

  constructor([x, , z]: Triple, yaw: number, scene: Surroundings) {
    this.position = roomNear(x, z, scene);
    this.facing = [-Math.sin(yaw), -Math.cos(yaw)];
  }

  /** Stands on open ground again, after the scene has changed. */
  settle(scene: Surroundings): void {
    this.position = roomNear(this.position[0], this.position[2], scene);
  }

  step({ ahead, right, isRunning }: Steer, yaw: number, seconds: number, scene: Surroundings): void {
    const sin = Math.sin(yaw);
    const cos = Math.cos(yaw);
    const speed = (isRunning ? RUNNING_SPEED : WALKING_SPEED) / (Math.hypot(ahead, right) || 1);
    const kept = Math.exp(-seconds / EASING_SECONDS);
    const eased = (wanted: number, axis: 0 | 2): number => wanted + (this.velocity[axis] - wanted) * kept;
    const vx = eased((right * cos - ahead * sin) * speed, 0);
    const vz = eased((-right * sin - ahead * cos) * speed, 2);
    const from = this.position;
    this.position = walked(from, vx * seconds, vz * seconds, scene);
    this.velocity = scaled(minus(this.position, from), 1 / seconds);
    const pace = Math.hypot(this.velocity[0], this.velocity[2]);
    if (pace > 0.3) this.facing = [this.velocity[0] / pace, this.velocity[2] / pace];
    this.phase = (this.phase + (pace * seconds) / STRIDE_METRES) % 1;
    this.time += seconds;
  }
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
