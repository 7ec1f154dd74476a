import type { Shape } from '../geometry/solids';
import { movedAlong, plus } from '../geometry/vectors';
import { INSTANCE, instancesIn, STRIDE } from '../ir/instances';
import type { Look } from '../ir/scene';
import { barriersIn, footingsIn, SHOULDER } from '../simulation/barriers';
import { DISTANCE_PER_SPAN, towardsEye, type Camera } from '../viewport/camera';
import type { DrawnSpecies, StillScene } from '../viewport/types';
import type { Walker } from '../simulation/walker';

const LOOK: Look = { body: 'walker', colour: '#ffc83d', tintColour: '#ffc83d', size: 1.8, grounded: true };
/** The least distance of the camera in metres, and the metres a second at which it backs away once it has room. */
const NEAREST = 1.2;
const BACKING_SPEED = 12;

/** For the renderer, which draws the player on foot as it does any agent. */
export function drawnWalker({ position, velocity, phase, facing }: Walker): DrawnSpecies {
  const instances = new Float32Array(STRIDE.plain);
  instances.set(position, INSTANCE.position);
  instances.set([...velocity, phase, ...facing], INSTANCE.velocity);
  return { look: LOOK, instances: instancesIn(instances, STRIDE.plain) };
}

/** A camera that goes along with the player on foot. */
export class WalkerCamera {
  private distance = Infinity;
  private time = 0;

  /** Aims at its head, from in front of any wall that would hide it. */
  aim(camera: Camera, walker: Walker, lag: number, { scenery }: StillScene): Camera {
    const target = plus(movedAlong(walker.position, walker.velocity, -lag), [0, LOOK.size, 0]);
    if (camera.isTop) return { ...camera, target };
    const direction = towardsEye(camera.yaw, camera.pitch);
    const wanted = camera.span * DISTANCE_PER_SPAN;
    const roomBefore = (walls: readonly Pick<Shape, 'ray'>[]): number =>
      walls.reduce((least, wall) => Math.min(least, wall.ray(target, direction)), Infinity);
    const toMesh = roomBefore(footingsIn(scenery));
    const room = Math.min(roomBefore(barriersIn(scenery).walls), toMesh);
    // A mesh is drawn from both sides, so the camera may never be behind it.
    const nearest = Math.min(NEAREST, Math.max(toMesh * 0.8, 0.01));
    const allowed = room < wanted + SHOULDER ? Math.max(room - SHOULDER, nearest) : Infinity;
    const backed = walker.time < this.time ? Infinity : this.distance + BACKING_SPEED * (walker.time - this.time);
    this.distance = Math.min(allowed, backed < wanted ? backed : Infinity);
    this.time = walker.time;
    return { ...camera, target, span: Math.min(wanted, this.distance) / DISTANCE_PER_SPAN };
  }
}
