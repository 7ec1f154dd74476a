import type { Triple } from '../document/types';
import { clamp } from '../geometry/clamp';
import { INSTANCE_FLOATS } from '../ir/instances';
import { COLUMN } from '../ir/plan';
import { FIELD_LANE, sampleField, solidsShownBy, type Look, type Solid } from '../ir/scene';
import { along, distanceToSolid } from './rays';
import type { Flock, StillScene } from './types';

export const WALKER_LOOK: Look = {
  body: 'walker',
  colour: '#ffc83d',
  tintColour: '#ffc83d',
  size: 1.8,
  grounded: true,
};
const [WALKING_SPEED, RUNNING_SPEED] = [4, 9];
const EASING_SECONDS = 0.12;
const STRIDE_METRES = 2.2;
const SHOULDER = 0.35;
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

  constructor([x, , z]: Triple, yaw: number, scene: StillScene) {
    this.position = standingAt(x, z, scene);
    this.facing = [-Math.sin(yaw), -Math.cos(yaw)];
  }

  /** Stands on the ground again, after that has changed. */
  settle(scene: StillScene): void {
    this.position = standingAt(this.position[0], this.position[2], scene);
  }

  step({ ahead, right, isRunning }: Steer, yaw: number, seconds: number, scene: StillScene): void {
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
    const speed = (isRunning ? RUNNING_SPEED : WALKING_SPEED) / (Math.hypot(ahead, right) || 1);
    const kept = Math.exp(-seconds / EASING_SECONDS);
    const eased = (wanted: number, axis: 0 | 2): number => wanted + (this.velocity[axis] - wanted) * kept;
    const [vx, vz] = [eased((right * cos - ahead * sin) * speed, 0), eased((-right * sin - ahead * cos) * speed, 2)];
    const solids = scene.scenery.flatMap(solidsShownBy);
    // What meets a wall slides along it, by one axis alone.
    const moves: Triple[] = [
      [vx, 0, vz],
      [vx, 0, 0],
      [0, 0, vz],
    ];
    const move = moves.find((each) => !isBlocked(this.position, each, seconds, solids)) ?? [0, 0, 0];
    const [from, to] = [this.position, along({ origin: this.position, direction: move }, seconds)];
    this.position = standingAt(to[0], to[2], scene);
    this.velocity = [0, 1, 2].map((axis) => (this.position[axis]! - from[axis]!) / seconds) as [number, number, number];
    const pace = Math.hypot(this.velocity[0], this.velocity[2]);
    if (pace > 0.3) this.facing = [this.velocity[0] / pace, this.velocity[2] / pace];
    this.phase = (this.phase + (pace * seconds) / STRIDE_METRES) % 1;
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
  const [east, south] = [
    clamp(x, -world.size[0] / 2, world.size[0] / 2),
    clamp(z, -world.size[2] / 2, world.size[2] / 2),
  ];
  const lane = (index: number): number => (ground ? sampleField(ground, east, south, index) : 0);
  return [east, lane(FIELD_LANE.height) + Math.max(0, lane(FIELD_LANE.water) - WADING_DEPTH), south];
}

function isBlocked([x, y, z]: Triple, move: Triple, seconds: number, solids: readonly Solid[]): boolean {
  const speed = Math.hypot(...move);
  if (speed === 0) return false;
  const ray = { origin: [x, y + 0.5, z], direction: [move[0] / speed, 0, move[2] / speed] } as const;
  return solids.some((solid) => (distanceToSolid(ray, solid) ?? Infinity) < speed * seconds + SHOULDER);
}
