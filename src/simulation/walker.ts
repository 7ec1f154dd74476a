import type { Triple, World } from '../document/types';
import { clamp } from '../geometry/clamp';
import * as portable from '../geometry/portable-maths';
import { minus, scaled } from '../geometry/vectors';
import { FIELD_LANE, sampleField, type Field, type Scenery } from '../ir/scene';
import { barriersNear, footingsIn, PHYSIQUE, SHOULDER, wayOutOf } from './barriers';

const WALKING_SPEED = 4;
const RUNNING_SPEED = 9;
const EASING_SECONDS = 0.12;
const STRIDE_METRES = 2.2;
const FALLING_SPEED = 8;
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

/** The player on foot. Its height is read from the ground, or from a mesh's floor, at each step, so it cannot fall through. */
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
export function walkerNear(place: Triple, yaw: number, scene: Surroundings): Walker {
  const position = roomNear(place, scene);
  return { position, velocity: [0, 0, 0], facing: [-portable.sin(yaw), -portable.cos(yaw)], phase: 0, time: 0 };
}

/** On open ground again, after the scene has changed. */
export function settleWalker(walker: Walker, scene: Surroundings): Walker {
  return { ...walker, position: roomNear(walker.position, scene) };
}

export function stepWalker(
  walker: Walker,
  { ahead, right, isRunning, yaw }: Steer,
  seconds: number,
  scene: Surroundings,
): Walker {
  const sin = portable.sin(yaw);
  const cos = portable.cos(yaw);
  const speed = (isRunning ? RUNNING_SPEED : WALKING_SPEED) / (Math.hypot(ahead, right) || 1);
  const kept = portable.exp(-seconds / EASING_SECONDS);
  const eased = (wanted: number, axis: 0 | 2): number => wanted + (walker.velocity[axis] - wanted) * kept;
  const vx = eased((right * cos - ahead * sin) * speed, 0);
  const vz = eased((-right * sin - ahead * cos) * speed, 2);
  const position = walked(walker.position, [vx * seconds, -FALLING_SPEED * seconds, vz * seconds], scene);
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

/** Gives the level move that takes someone at a place clear of one thing, unless they are clear already. */
type Barrier = (place: Triple) => Triple | undefined;

function barriersAround(place: Triple, reach: number, { scenery }: Surroundings): Barrier[] {
  return [
    ...barriersNear(place, reach, scenery).map((solid) => (at: Triple) => wayOutOf(solid, at)),
    ...footingsIn(scenery).map((mesh) => (at: Triple) => mesh.wayOut(at, PHYSIQUE)),
  ];
}

/** On the highest floor that is no more than a step above a place. Where there are meshes to fall from, it sinks by at most `drop`. */
function standingAt([x, y, z]: Triple, { world, ground, scenery }: Surroundings, drop = Infinity): Triple {
  const east = clamp(x, -world.size[0] / 2, world.size[0] / 2);
  const south = clamp(z, -world.size[2] / 2, world.size[2] / 2);
  const lane = (index: number): number => (ground ? sampleField(ground, east, south, index) : 0);
  const land = lane(FIELD_LANE.height) + Math.max(0, lane(FIELD_LANE.water) - WADING_DEPTH);
  const knee: Triple = [east, Math.max(y, land) + PHYSIQUE.step, south];
  const floors = footingsIn(scenery).map((mesh) => mesh.floorUnder(knee));
  return [east, Math.max(land, ...floors, floors.length > 0 ? y - drop : land), south];
}

/** Goes in paces too short to cross a thin wall, and slides along whatever it meets. The move's y is how far it may fall. */
function walked(from: Triple, [east, fall, south]: Triple, scene: Surroundings): Triple {
  const distance = Math.hypot(east, south);
  const isAloft = footingsIn(scene.scenery).length > 0 && standingAt(from, scene)[1] < from[1];
  const paces = Math.ceil(Math.max(distance, isAloft ? -fall : 0) / (SHOULDER / 2));
  // Whoever found no room to stand may walk out of what they are in.
  const heeded = barriersAround(from, distance * 2, scene).filter((barrier) => !barrier(from));
  let place = from;
  for (let pace = 0; pace < Math.min(paces, MOST_PACES); pace++) {
    const wanted = standingAt([place[0] + east / paces, place[1], place[2] + south / paces], scene, -fall / paces);
    place = pushedClear(wanted, place[1], heeded, scene) ?? place;
  }
  return place;
}

/** `undefined` in a gap that is too narrow. `level` is the height that it came from. */
function pushedClear(
  wanted: Triple,
  level: number,
  barriers: readonly Barrier[],
  scene: Surroundings,
): Triple | undefined {
  let place = wanted;
  for (let push = 0; push <= MOST_PUSHES; push++) {
    const way = barriers.reduce<Triple | undefined>((found, barrier) => found ?? barrier(place), undefined);
    if (!way) return place;
    // Coming down a slope onto a roof is no reason to be thrown off it.
    if (Math.hypot(...way) > SHOULDER) return undefined;
    place = standingAt([place[0] + way[0], level, place[2] + way[2]], scene, Math.max(level - wanted[1], 0));
  }
  return undefined;
}

/** The first clear place on a spiral out from this one. Where a mesh leaves none at that level, it stands on top. */
function roomNear(wanted: Triple, scene: Surroundings): Triple {
  const start = standingAt(wanted, scene);
  const barriers = barriersAround(start, ROOM_SEARCH, scene);
  const meshes = footingsIn(scene.scenery);
  const isClear = ([x, y, z]: Triple): boolean =>
    !barriers.some((barrier) => barrier([x, y, z])) && !meshes.some((mesh) => mesh.isInside([x, y + PHYSIQUE.step, z]));
  for (let turn = 0, out = 0; out < ROOM_SEARCH; out = Math.sqrt(++turn) * SHOULDER * 2) {
    // A floor that is too low to stand under is stood on.
    for (const level of meshes.length > 0 ? [start[1], start[1] + PHYSIQUE.height] : [start[1]]) {
      const place = standingAt(
        [start[0] + portable.cos(turn * 2.4) * out, level, start[2] + portable.sin(turn * 2.4) * out],
        scene,
      );
      if (isClear(place)) return place;
    }
  }
  return standingAt([start[0], Number.MAX_VALUE, start[2]], scene);
}
