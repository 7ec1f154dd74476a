import { procedure, sampleGround, self } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Motion, Vec3 } from '../../../src/sdk';
import { withinEdges } from '../agents/confine';
import { depthMeasure, type ToCover } from '../terrain/cover-distance';
import { SHALLOWS, spacingOf } from './sight';

const WAYS_OUT = 6;
/** As a share of a stride: each push back towards the land. */
const PUSH = 0.35;

interface Water {
  readonly shore: (point: Vec3) => ToCover;
  readonly isTooDeep: (point: Vec3) => Bool;
  /** Of the ground's samples. No stream is narrower. */
  readonly spacing: Float;
}

/**
 * Lets nothing carry a planner's walkers into water that is deeper than they wade. Routes and goals may lie at its very
 * edge, so unlike Avoid it keeps no gap.
 */
export function keepFeetDry(deepest: Float, isSolid: Bool, context: BuildContext): void {
  const { ground } = context;
  if (!ground) return;
  const depth = deepest.add(SHALLOWS);
  const wrapped = (position: Vec3): Vec3 =>
    context.edges === 'wrap' ? withinEdges({ position, velocity: position }, true, context).position : position;
  const water = {
    shore: depthMeasure(ground, depth, context),
    isTooDeep: (point: Vec3) => sampleGround(ground.field, wrapped(point)).water.gt(depth),
    spacing: spacingOf(ground.field),
  };
  const applies = isSolid.and(self.freedom.y.eq(0)).and(self.isSwimmer.not());
  context.impose({ block: (from, to, matters) => alongShore(water, from, to, matters.and(applies)) });
}

function alongShore({ shore, isTooDeep, spacing }: Water, from: Vec3, to: Motion, matters: Bool): Motion {
  const room = shore(from).distance;
  const move = to.position.sub(from);
  const startsWet = isTooDeep(from);
  // One that is well into the water wades out by its route. One that a wall has nudged over the edge is put back.
  const isWadingOut = startsWet.and(room.lt(spacing.mul(-0.5)));
  const mayGetWet = isTooDeep(to.position).or(move.length().gt(room.max(spacing)));
  return procedure((block) => {
    const position = block.variable(to.position);
    const velocity = block.variable(to.velocity);
    block.when(matters.and(mayGetWet).and(isWadingOut.not()), (near) => {
      const stride = move.limit(room.max(spacing));
      near.set(position, from.add(stride));
      near.repeat(WAYS_OUT, WAYS_OUT, (out) => {
        out.breakIf(isTooDeep(out.get(position)).not());
        const { outwards } = shore(out.get(position));
        const closing = out.get(velocity).dot(outwards).min(0);
        out.set(position, out.get(position).add(outwards.mul(stride.length().mul(PUSH))));
        out.set(velocity, out.get(velocity).sub(outwards.mul(closing)));
      });
      near.when(isTooDeep(near.get(position)).and(startsWet.not()), (stopped) => {
        stopped.set(position, from);
        stopped.set(velocity, to.velocity.neg());
      });
    });
    return { position: block.get(position), velocity: block.get(velocity) };
  });
}
