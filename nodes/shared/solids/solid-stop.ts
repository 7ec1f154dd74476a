import { bool, float, self, vec3, type Block, type Bool, type Float, type Motion, type Vec3 } from '../../../src/sdk';
import type { EachHeeded } from './heeded-solids';
import { FAR } from './kernel-solid';

/** How far an agent's middle stays from a surface: a quarter of its length, unless it is slimmer than that. */
export function skinOfAgent(): Float {
  return self.size.mul(0.25).min(self.radius);
}

export interface StoppedMove extends Motion {
  /** Whether it started inside a solid. The move then means nothing, and `outwards` is the nearest way out of that one. */
  readonly isInside: Bool;
  readonly outwards: Vec3;
  /** Whether a move of this length could touch a solid, in any direction. */
  readonly isNearAny: Bool;
}

/**
 * Keeps a move out of every solid. A convex solid lies wholly behind the plane that touches it nearest the agent, so a
 * move that stays before that plane is safe at any speed. Sliding along one can lead into another, so a move that
 * touches takes three passes: out to the skin, along a gap that is narrower than that, and short of whatever is left.
 */
export function stopAtSolids(block: Block, eachSolid: EachHeeded, from: Vec3, to: Motion): StoppedMove {
  const skin = skinOfAgent();
  const move = block.variable(to.position.sub(from));
  const velocity = block.variable(to.velocity);
  const outwards = block.variable(vec3(0));
  const deepest = block.variable(float(0));
  const touches = block.variable(bool(false));
  const nearest = block.variable(float(FAR));
  block.repeat(3, 3, (pass, index) => {
    eachSolid(pass, from, pass.get(move).mul(self.freedom).length().add(skin), (each, { surfaceFrom }) => {
      const { distance, normal } = surfaceFrom(from);
      each.set(nearest, each.get(nearest).min(distance));
      const isCut = index.eq(2);
      const gap = index.eq(0).select(skin, distance.min(skin.mul(0.5)).mul(isCut.select(0.5, 1)));
      const closing = each.get(move).dot(normal).neg();
      const room = distance.sub(gap);
      each.when(closing.gt(room).or(distance.lt(0)), (touch) => {
        const slid = touch.get(move).add(normal.mul(closing.sub(room)));
        touch.set(move, isCut.select(touch.get(move).mul(room.div(closing)), slid));
        touch.set(velocity, touch.get(velocity).sub(normal.mul(touch.get(velocity).dot(normal).min(0))));
        touch.set(outwards, distance.min(0).le(touch.get(deepest)).select(normal, touch.get(outwards)));
        touch.set(deepest, distance.min(touch.get(deepest)));
        touch.set(touches, bool(true));
      });
    });
    pass.breakIf(pass.get(touches).not().or(pass.get(deepest).lt(0)));
  });
  const left = block.get(velocity);
  const direction = left.add(block.get(outwards).mul(1e-3)).unit();
  return {
    position: block.get(touches).select(from.add(block.get(move)), to.position),
    velocity: block.get(touches).select(direction.mul(left.length().max(self.minSpeed)), to.velocity),
    isInside: block.get(deepest).lt(0),
    outwards: block.get(outwards),
    isNearAny: block.get(nearest).lt(to.position.sub(from).length().add(skin)),
  };
}
