import { float, procedure, sampleGround, self } from '../../../src/sdk';
import type { Bool, Float, Motion, Rows, Vec3 } from '../../../src/sdk';
import type { ToCover } from './cover-distance';
import { rightOf } from '../agents/pose';

type Shore = (point: Vec3) => ToCover;

/** In body lengths: how far a walker's middle stays from the water. */
const SKIN = 0.25;
const WAYS_OUT = 4;

/** Turns a walker along the shore ahead, and pushes it back from within the margin. */
export function offShore(shore: Shore, lookAhead: Float, margin: Float): Vec3 {
  const gap = margin.max(0.01);
  const here = shore(self.position);
  // It looks no further than the nearest water, so it cannot overlook a narrow stream.
  const stride = here.distance.clamp(0, lookAhead);
  const ahead = shore(self.position.add(self.facing.mul(stride)));
  const closing = here.outwards.dot(self.facing).neg().max(0);
  const danger = float(1).sub(ahead.distance.div(gap)).saturate();
  const nearness = float(1).sub(here.distance.div(lookAhead.add(gap)));
  const urgency = nearness.saturate().mul(danger).mul(closing);
  const right = rightOf(self.facing);
  const aside = here.outwards.dot(right).lt(-0.01).select(right.neg(), right);
  const intrusion = float(1).sub(here.distance.div(gap)).clamp(0, 2);
  return aside.mul(urgency).add(here.outwards.mul(intrusion.mul(intrusion)));
}

/**
 * Keeps a move on dry land at any speed, and puts a walker that starts in the water on the nearest shore. The map of the
 * shore is coarser than the ground, so the ground says what is wet.
 */
export function stopAtShore(shore: Shore, ground: Rows, from: Vec3, to: Motion, isSolid: Bool): Motion {
  const skin = self.size.mul(SKIN);
  const here = shore(from);
  const move = to.position.sub(from);
  const isWet = (point: Vec3): Bool => sampleGround(ground, point).water.gt(0);
  const isNear = isSolid.and(here.distance.lt(move.length().add(skin)).or(isWet(to.position)));
  return procedure((block) => {
    const position = block.variable(to.position);
    const velocity = block.variable(to.velocity);
    block.when(isNear, (near) => {
      // No stride is longer than the room around it, or than a body, so none can leap a stream.
      const stride = move.limit(here.distance.max(skin));
      near.set(position, from.add(stride));
      const leastPush = isWet(from).select(skin, stride.length().mul(0.5));
      near.repeat(WAYS_OUT, WAYS_OUT, (out) => {
        const { distance, outwards } = shore(out.get(position));
        const isWading = isWet(out.get(position));
        out.breakIf(distance.ge(skin).and(isWading.not()));
        // In the very middle of a lake no way is out, so it takes the way that it faces.
        const way = outwards.length().gt(0).select(outwards, self.facing);
        const push = skin.sub(distance).max(isWading.select(leastPush, 0));
        out.set(position, out.get(position).add(way.mul(push)));
        out.set(velocity, out.get(velocity).sub(way.mul(out.get(velocity).dot(way).min(0))));
      });
      near.when(isWet(near.get(position)).and(isWet(from).not()), (stopped) => {
        stopped.set(position, from);
        stopped.set(velocity, to.velocity.neg());
      });
    });
    return { position: block.get(position), velocity: block.get(velocity) };
  });
}
