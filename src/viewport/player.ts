import type { Triple } from '../document/types';
import { blend, dot, minus, scaled } from '../geometry/vectors';
import { INSTANCE } from '../ir/instances';
import { along, distanceToGround, type Ray } from './rays';
import type { InstanceSample, StillScene } from './types';

const MOST_AGENTS_WEIGHED = 4096;
const DEPTH_SECONDS = 0.1;
const VELOCITY_SECONDS = 0.1;
const AT_REST: Triple = [0, 0, 0];

/**
 * How far along a ray the agents that it points at are. Agents weigh by their nearness to the ray, and the
 * heaviest stretch wins: a mean would land in the empty air between two flocks.
 */
export function depthOfAgents(
  ray: Ray,
  samples: readonly InstanceSample[],
  radius: number,
  limit: number,
): number | undefined {
  const { origin, direction } = ray;
  const stretches = new Map<number, { weight: number; sum: number }>();
  for (const { floats: instances, stride } of samples) {
    const skip = Math.ceil(instances.length / stride / MOST_AGENTS_WEIGHED) * stride;
    for (let at = 0; at < instances.length; at += skip) {
      const x = instances[at]! - origin[0];
      const y = instances[at + 1]! - origin[1];
      const z = instances[at + 2]! - origin[2];
      const depth = x * direction[0] + y * direction[1] + z * direction[2];
      if (instances[at + INSTANCE.id]! < 0 || depth <= 0 || depth > limit + radius) continue;
      const miss = (x * x + y * y + z * z - depth * depth) / (radius * radius);
      const weight = 1 / (1 + 6 * miss) ** 3;
      const key = Math.floor((depth / radius) * 2);
      let stretch = stretches.get(key);
      if (!stretch) stretches.set(key, (stretch = { weight: 0, sum: 0 }));
      stretch.weight += weight;
      stretch.sum += weight * depth;
    }
  }
  let best: { weight: number; sum: number } | undefined;
  for (const key of stretches.keys()) {
    const around = { weight: 0, sum: 0 };
    for (const near of [key - 1, key, key + 1]) {
      around.weight += stretches.get(near)?.weight ?? 0;
      around.sum += stretches.get(near)?.sum ?? 0;
    }
    if (around.weight > (best?.weight ?? 0)) best = around;
  }
  return best && best.sum / best.weight;
}

/** The player, who stays under the pointer: on the ground among walkers, and otherwise at the depth of the flock. */
export class PointerPlayer {
  position: Triple | undefined;
  velocity = AT_REST;
  private depth = 0;
  private time = 0;

  move(
    ray: Ray | undefined,
    samples: readonly InstanceSample[],
    scene: StillScene,
    radius: number,
    time: number,
  ): void {
    const before = this.position;
    const seconds = time - this.time;
    const isGliding = before !== undefined && seconds > 0;
    const depth = ray && this.depthAlong(ray, samples, scene, radius, isGliding ? seconds : Infinity);
    this.time = time;
    this.depth = depth ?? 0;
    this.position = ray && depth !== undefined ? along(ray, depth) : undefined;
    const velocity = this.position && isGliding && scaled(minus(this.position, before), 1 / seconds);
    this.velocity = velocity ? blend(velocity, this.velocity, Math.exp(-seconds / VELOCITY_SECONDS)) : AT_REST;
  }

  private depthAlong(
    ray: Ray,
    samples: readonly InstanceSample[],
    { world, ground, isGrounded }: StillScene,
    radius: number,
    seconds: number,
  ): number | undefined {
    // Without terrain, fliers in an open world can pass below the floor.
    const floor = ground || isGrounded ? distanceToGround(ray, ground) : undefined;
    if (isGrounded) return floor;
    const toMiddle = dot(minus([0, world.size[1] / 2, 0], ray.origin), ray.direction);
    const wanted = depthOfAgents(ray, samples, radius, floor ?? Infinity) ?? Math.max(toMiddle, radius);
    return Math.min(wanted + (this.depth - wanted) * Math.exp(-seconds / DEPTH_SECONDS), floor ?? Infinity);
  }
}
