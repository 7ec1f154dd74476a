import type { Triple } from '../document/types';
import { clamp } from '../geometry/clamp';
import { INSTANCE_FLOATS } from '../ir/instances';
import { COLUMN } from '../ir/plan';
import { FIELD_LANE, sampleField, type Look, type Solid } from '../ir/scene';
import { barriersNear, SHOULDER, wallsOf, wayOutOf } from './barriers';
import { DISTANCE_PER_SPAN, type Camera } from './camera';
import { along, distanceToSolid } from './rays';
import type { Flock, StillScene } from './types';

const WALKER_LOOK: Look = {
  body: 'walker',
  colour: '#ffc83d',
  tintColour: '#ffc83d',
  size: 1.8,
  grounded: true,
};
const WALKING_SPEED = 4;
const RUNNING_SPEED = 9;
const EASING_SECONDS = 0.12;
const STRIDE_METRES = 2.2;
const MOST_PACES = 256;
const MOST_PUSHES = 4;
/** How far to look for room to stand, in metres. */
const ROOM_SEARCH = 40;
/** The least distance of the camera in metres, and the metres a second at which it backs away once it has room. */
const SHORTEST_LEASH = 1.2;
const LEASH_SPEED = 12;
/** Deeper water than this is swum. */
const WADING_DEPTH = 1.2;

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
  private facing: readonly [number, number];
  private phase = 0;
  private leash = Infinity;

  constructor([x, , z]: Triple, yaw: number, scene: StillScene) {
    this.position = roomNear(x, z, scene);
    this.facing = [-Math.sin(yaw), -Math.cos(yaw)];
  }

  /** Stands on open ground again, after the scene has changed. */
  settle(scene: StillScene): void {
    this.position = roomNear(this.position[0], this.position[2], scene);
  }

  step({ ahead, right, isRunning }: Steer, yaw: number, seconds: number, scene: StillScene): void {
    const sin = Math.sin(yaw);
    const cos = Math.cos(yaw);
    const speed = (isRunning ? RUNNING_SPEED : WALKING_SPEED) / (Math.hypot(ahead, right) || 1);
    const kept = Math.exp(-seconds / EASING_SECONDS);
    const eased = (wanted: number, axis: 0 | 2): number => wanted + (this.velocity[axis] - wanted) * kept;
    const vx = eased((right * cos - ahead * sin) * speed, 0);
    const vz = eased((-right * sin - ahead * cos) * speed, 2);
    const from = this.position;
    this.position = walked(from, vx * seconds, vz * seconds, scene);
    this.velocity = [0, 1, 2].map((axis) => (this.position[axis]! - from[axis]!) / seconds) as [number, number, number];
    const pace = Math.hypot(this.velocity[0], this.velocity[2]);
    if (pace > 0.3) this.facing = [this.velocity[0] / pace, this.velocity[2] / pace];
    this.phase = (this.phase + (pace * seconds) / STRIDE_METRES) % 1;
    this.leash += LEASH_SPEED * seconds;
  }

  /** The camera aimed at its head, and brought in front of any wall that would hide it. */
  watchedBy(camera: Camera, lag: number, { scenery }: StillScene): Camera {
    const [x, y, z] = along({ origin: this.position, direction: this.velocity }, -lag);
    const target: Triple = [x, y + WALKER_LOOK.size, z];
    if (camera.isTop) return { ...camera, target };
    const { yaw, pitch, span } = camera;
    const direction: Triple = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    const wanted = span * DISTANCE_PER_SPAN;
    const walls = scenery.flatMap(wallsOf);
    const room = walls.reduce(
      (least, wall) => Math.min(least, distanceToSolid({ origin: target, direction }, wall) ?? Infinity),
      Infinity,
    );
    const allowed = room < wanted + SHOULDER ? Math.max(room - SHOULDER, SHORTEST_LEASH) : Infinity;
    this.leash = Math.min(allowed, this.leash < wanted ? this.leash : Infinity);
    return { ...camera, target, span: Math.min(wanted, this.leash) / DISTANCE_PER_SPAN };
  }

  /** For the renderer, which draws it as it does any agent. */
  asFlock(): Flock {
    const instances = new Float32Array(INSTANCE_FLOATS);
    instances.set(this.position, COLUMN.position);
    instances.set([...this.velocity, this.phase, ...this.facing], COLUMN.velocity);
    return { look: WALKER_LOOK, count: 1, instances };
  }
}

function standingAt(x: number, z: number, { world, ground }: StillScene): Triple {
  const east = clamp(x, -world.size[0] / 2, world.size[0] / 2);
  const south = clamp(z, -world.size[2] / 2, world.size[2] / 2);
  const lane = (index: number): number => (ground ? sampleField(ground, east, south, index) : 0);
  return [east, lane(FIELD_LANE.height) + Math.max(0, lane(FIELD_LANE.water) - WADING_DEPTH), south];
}

/** Goes in paces too short to cross a thin wall, and slides along whatever it meets. */
function walked(from: Triple, east: number, south: number, scene: StillScene): Triple {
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
function pushedClear(wanted: Triple, barriers: readonly Solid[], scene: StillScene): Triple | undefined {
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
function roomNear(x: number, z: number, scene: StillScene): Triple {
  const start = standingAt(x, z, scene);
  const barriers = barriersNear(start, ROOM_SEARCH, scene.scenery);
  for (let turn = 0, out = 0; out < ROOM_SEARCH; out = Math.sqrt(++turn) * SHOULDER * 2) {
    const place = standingAt(start[0] + Math.cos(turn * 2.4) * out, start[2] + Math.sin(turn * 2.4) * out, scene);
    if (!barriers.some((solid) => wayOutOf(solid, place))) return place;
  }
  return start;
}
