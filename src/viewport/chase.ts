import type { Triple } from '../document/types';
import { blend, distanceBetween, movedAlong, tripleAt } from '../geometry/vectors';
import { shortTurn } from '../geometry/wrap';
import { INSTANCE } from '../ir/instances';
import type { Camera } from './camera';
import type { InstanceSample } from './types';

const CATCH_UP_SECONDS = 0.12;
const TURN_SECONDS = 0.9;
/** In body lengths. A longer jump is a wrapped edge or a restart, and the camera jumps with it. */
const LONGEST_GLIDE = 8;

export interface FollowedAgent {
  readonly turn: number;
  readonly id: number;
}

/** A camera that rides behind one agent. Rows are reordered every step, so it finds the agent by its id. */
export class ChaseCamera {
  followed: FollowedAgent | undefined;
  private last: { target: Triple; heading: number; time: number } | undefined;

  /** The given camera's span is in body lengths, and its yaw is from straight behind. */
  aim(camera: Camera, turn: number, samples: readonly InstanceSample[], time: number): Camera {
    const peopled = samples.filter(({ floats }) => floats.length > 0);
    const sample = peopled[turn % peopled.length];
    const row = sample && this.find(sample, turn);
    if (!sample || !row) return camera;

    const { size } = sample.look;
    const velocity = tripleAt(row, INSTANCE.velocity);
    const [x, y, z] = movedAlong(tripleAt(row, INSTANCE.position), velocity, time - sample.time);
    let target: Triple = [x, y + size * 0.6, z];
    let heading = Math.atan2(-row[INSTANCE.facingX]!, -row[INSTANCE.facingZ]!);
    const { last } = this;
    if (last && time >= last.time) {
      const seconds = time - last.time;
      const coasted = movedAlong(last.target, velocity, seconds);
      if (distanceBetween(coasted, target) < size * LONGEST_GLIDE)
        target = blend(target, coasted, Math.exp(-seconds / CATCH_UP_SECONDS));
      const swing = shortTurn(heading - last.heading);
      heading -= swing * Math.exp(-seconds / TURN_SECONDS);
    }
    this.last = { target, heading, time };
    return { ...camera, target, span: camera.span * size, yaw: camera.isTop ? 0 : camera.yaw + heading };
  }

  private find({ floats: instances, stride }: InstanceSample, turn: number): Float32Array | undefined {
    const rows = instances.length / stride;
    const idAt = (row: number): number => instances[row * stride + INSTANCE.id]!;
    const rowAt = (row: number): Float32Array => instances.subarray(row * stride, (row + 1) * stride);
    if (this.followed?.turn === turn) {
      for (let row = 0; row < rows; row++) if (idAt(row) === this.followed.id) return rowAt(row);
    }
    // Golden steps spread the picks through the flock.
    const first = Math.floor((((turn + 1) * 0.618) % 1) * rows);
    for (let tried = 0; tried < rows; tried++) {
      const row = (first + tried) % rows;
      if (idAt(row) < 0) continue;
      this.followed = { turn, id: idAt(row) };
      this.last = undefined;
      return rowAt(row);
    }
    return undefined;
  }
}
