import { bool, float, self, vec3, type Block, type Bool, type Float, type Motion, type Vec3 } from '../../../src/sdk';
import { quotient, remainder } from '../maths/whole-numbers';
import { FAR } from '../solids/kernel-solid';
import { skinOfAgent } from '../solids/solid-stop';
import type { KernelMeshes } from './kernel-meshes';
import { roundingAt } from './kernel-tree';

/** So many passes ask for the whole skin, which is enough for a corner. The rest go along a gap that is narrower. */
const WIDE_PASSES = 4;
const PASSES = WIDE_PASSES + 3;
const MOST_STRIDES = 128;
/** As a share of the room round it. */
const STRIDE = 0.8;
/** Through the nearest surface, and then towards the 26 cubes round a cube. */
const WAYS = 27;
const MOST_SURFACES_PASSED = 64;
const LAST_RESORT = 1e6;

/** A length that is well clear of rounding. */
function hairAt(point: Vec3): Float {
  return roundingAt(point).mul(10).max(skinOfAgent().mul(0.01));
}

/**
 * Follows the move in strides that are shorter than the room round each, so no crack, sliver or speed gets it through.
 * Where it comes too near, its end slides out along the surface there, and the new line is followed from the start.
 */
export function stopAtMeshes(
  block: Block,
  meshes: KernelMeshes,
  from: Vec3,
  to: Motion,
  hasRoom: Bool,
): Motion & { hasSlid: Bool } {
  const hair = hairAt(from);
  const skin = skinOfAgent().max(hair.mul(4));
  const move = block.variable(to.position.sub(from));
  const velocity = block.variable(to.velocity);
  const outwards = block.variable(vec3(0));
  const roomAtStart = block.variable(float(0));
  const touches = block.variable(bool(false));
  block.repeat(PASSES, PASSES, (pass, index) => {
    const wanted = pass.get(move);
    const length = wanted.length();
    const direction = wanted.unit();
    const isWide = index.lt(WIDE_PASSES).and(hasRoom);
    const onFrom = (gone: Float, room: Float): Float => gone.add(room.mul(STRIDE).max(hair)).min(length);
    const along = pass.variable(index.eq(0).select(0, onFrom(float(0), pass.get(roomAtStart))));
    const safe = pass.variable(float(0));
    const isClear = pass.variable(bool(false));
    const hasMet = pass.variable(bool(false));
    pass.repeat(MOST_STRIDES, MOST_STRIDES, (stride, turn) => {
      const gone = stride.get(along);
      const left = length.sub(gone);
      const { distance, normal } = meshes.room(stride, from.add(direction.mul(gone)), skin, left.add(skin));
      const isStart = index.eq(0).and(turn.eq(0));
      stride.set(roomAtStart, isStart.select(distance, stride.get(roomAtStart)));
      const gap = isWide.select(skin, stride.get(roomAtStart).min(skin.mul(0.5)).max(hair.mul(3)));
      const enough = gap.mul(isWide.select(0.98, 0.999));
      const midway = isStart.select(hair.mul(2), stride.get(roomAtStart).min(gap).mul(0.9));
      const isTooNear = distance.lt(left.gt(0).select(midway, enough));
      stride.when(isTooNear, (touch) => {
        const shortfall = gap.sub(distance);
        const atEnd = shortfall.sub(direction.dot(normal).mul(left));
        touch.set(move, wanted.add(normal.mul(atEnd.gt(0).or(isStart).select(atEnd.max(0), shortfall))));
        touch.set(velocity, touch.get(velocity).sub(normal.mul(touch.get(velocity).dot(normal).min(0))));
        touch.set(outwards, normal);
        touch.set(hasMet, bool(true));
      });
      stride.set(safe, distance.ge(enough).select(gone, stride.get(safe)));
      stride.set(isClear, isTooNear.not().and(distance.sub(left).ge(enough)));
      stride.breakIf(isTooNear.or(stride.get(isClear)));
      stride.set(along, onFrom(gone, distance));
    });
    const isCut = pass
      .get(isClear)
      .not()
      .and(
        pass
          .get(hasMet)
          .not()
          .or(index.eq(PASSES - 1)),
      );
    pass.set(move, isCut.select(direction.mul(pass.get(safe)), pass.get(move)));
    pass.set(touches, pass.get(touches).or(pass.get(isClear).not()));
    pass.breakIf(pass.get(isClear).or(isCut));
  });
  const left = block.get(velocity);
  const direction = left.add(block.get(outwards).mul(1e-3)).unit();
  return {
    position: block.get(touches).select(from.add(block.get(move)), to.position),
    velocity: block.get(touches).select(direction.mul(left.length().max(self.minSpeed)), to.velocity),
    hasSlid: block.get(outwards).length().gt(0),
  };
}

/** It follows a fan of straight ways from surface to surface, each as far as its first free point. */
export function wayOutOfMeshes(block: Block, meshes: KernelMeshes, from: Vec3, isBarred: (point: Vec3) => Bool): Vec3 {
  const past = hairAt(from).mul(4);
  const nearest = meshes.nearest(block, from, float(1e18));
  const firstWay = nearest.distance.lt(roundingAt(from)).select(nearest.normal, nearest.normal.neg());
  const best = block.variable(from);
  const least = block.variable(float(FAR));
  block.repeat(WAYS, WAYS, (way, index) => {
    // In base 3, 13 is 111, which is the middle cube.
    const digit = (power: number): Float => remainder(quotient(index.toFloat().add(13), power), 3).sub(1);
    const fanned = vec3(digit(1), digit(9), digit(3)).unit();
    const direction = way.get(way.variable(index.eq(0).select(firstWay, fanned)));
    const length = way.variable(float(0));
    way.repeat(MOST_SURFACES_PASSED, MOST_SURFACES_PASSED, (leg, passed) => {
      const gone = leg.get(length);
      // A ray may miss the surface that it starts on, so the first leg only steps off that.
      const most = passed.eq(0).select(0, leg.get(least).mul(0.999).sub(gone).min(1e18));
      const hit = meshes.cast(leg, from.add(direction.mul(gone)), direction, most);
      leg.breakIf(passed.gt(0).and(hit.distance.ge(most)));
      const further = gone.add(hit.distance).add(past);
      const point = from.add(direction.mul(further));
      const isFree = meshes.isInside(leg, point).not();
      leg.when(isFree, (free) => {
        const cost = further.mul(isBarred(point).select(LAST_RESORT, 1));
        free.set(best, cost.lt(free.get(least)).select(point, free.get(best)));
        free.set(least, cost.min(free.get(least)));
      });
      leg.breakIf(isFree);
      leg.set(length, further);
    });
  });
  return block.get(best);
}
