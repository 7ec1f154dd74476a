import { sampleGround, self, vec3, world } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Motion } from '../../../src/sdk';

interface AxisMotion {
  readonly at: Float;
  readonly speed: Float;
}

function wrap({ at, speed }: AxisMotion, low: Float, size: Float): AxisMotion {
  const high = low.add(size);
  const turns = at.sub(low).div(size).floor();
  return {
    at: at
      .lt(low)
      .or(at.ge(high))
      .select(at.sub(size.mul(turns)).clamp(low, high), at),
    speed,
  };
}

function bounce({ at, speed }: AxisMotion, low: Float | undefined, high: Float): AxisMotion {
  const reflect = (motion: AxisMotion, isOut: Bool, wall: Float, inwards: Float): AxisMotion => ({
    at: isOut.select(wall.add(wall).sub(at), motion.at),
    speed: isOut.select(inwards, motion.speed),
  });
  const below = reflect({ at, speed }, at.gt(high), high, speed.abs().neg());
  if (!low) return below;
  const between = reflect(below, at.lt(low), low, speed.abs());
  return { ...between, at: between.at.clamp(low, high) };
}

export function withinEdges(
  { position, velocity }: Motion,
  isGrounded: boolean,
  { edges, ground }: BuildContext,
): Motion {
  const along = (axis: 'x' | 'y' | 'z'): AxisMotion => {
    const motion = { at: position[axis], speed: velocity[axis] };
    const size = world.size[axis];
    const low = size.mul(axis === 'y' ? 0 : -0.5);
    if (edges === 'open' || (axis === 'y' && isGrounded)) return motion;
    // Over terrain the ground is the floor, and the top of a wrapping world becomes a ceiling.
    if (axis === 'y' && ground) return bounce(motion, undefined, size);
    return edges === 'wrap' ? wrap(motion, low, size) : bounce(motion, low, low.add(size));
  };
  const x = along('x');
  const y = along('y');
  const z = along('z');
  return { position: vec3(x.at, y.at, z.at), velocity: vec3(x.speed, y.speed, z.speed) };
}

/** Applies the world's edges, and then the ground. */
export function confine(motion: Motion, isGrounded: boolean, context: BuildContext): Motion {
  const inside = withinEdges(motion, isGrounded, context);
  const { x, y, z } = inside.position;
  const below = context.ground && sampleGround(context.ground.field, inside.position);
  if (isGrounded) return { ...inside, position: vec3(x, below?.height ?? 0, z) };
  if (!below) return inside;

  const floor = below.surface.add(self.size.mul(0.5));
  const normal = below.water.gt(0).select(vec3(0, 1, 0), below.normal);
  const rebound = inside.velocity.sub(normal.mul(inside.velocity.dot(normal).min(0).mul(2)));
  return { position: vec3(x, y.max(floor), z), velocity: y.lt(floor).select(rebound, inside.velocity) };
}
