import { bool, procedure, sampleGround, self, vec3, world } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Motion, MotionRule, Vec3 } from '../../../src/sdk';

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

function withinEdges({ position, velocity }: Motion, isGrounded: boolean, { edges, ground }: BuildContext): Motion {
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

/** Ends a move: first whatever blocks it, and then the edges and the ground. */
export function settle(
  from: Vec3,
  to: Motion,
  rules: readonly MotionRule[],
  isGrounded: boolean,
  context: BuildContext,
): Motion {
  const blocks = rules.flatMap(({ block }) => block ?? []);
  const habitat = rules.find((rule) => rule.habitat)?.habitat;
  const attempt = (start: Vec3, move: Motion, matters: Bool): Motion & { readonly blocked: Vec3 } => {
    const blocked = blocks.reduce((so, block) => block(start, so, matters), move);
    const bound = habitat
      ? habitat(from, withinEdges(blocked, isGrounded, context))
      : confine(blocked, isGrounded, context);
    return { ...bound, blocked: blocked.position };
  };
  if (blocks.length === 0 || context.edges === 'open') {
    const { position, velocity } = attempt(from, to, bool(true));
    return { position, velocity };
  }
  // An edge can put an agent down inside a solid on the far side of the world, so a second turn frees it.
  // As a loop, the kernel holds this code once.
  return procedure((block) => {
    const start = block.variable(from);
    const matters = block.variable(bool(true));
    const position = block.variable(to.position);
    const velocity = block.variable(to.velocity);
    block.repeat(2, 2, (turn) => {
      const move = { position: turn.get(position), velocity: turn.get(velocity) };
      const next = attempt(turn.get(start), move, turn.get(matters));
      turn.set(matters, next.position.sub(next.blocked).mul(self.freedom).length().gt(0));
      turn.set(start, next.position);
      turn.set(position, next.position);
      turn.set(velocity, next.velocity);
    });
    return { position: block.get(position), velocity: block.get(velocity) };
  });
}
