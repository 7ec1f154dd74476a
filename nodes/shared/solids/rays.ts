import { float, ownGround, sampleGround, vec3, world } from '../../../src/sdk';
import type { Block, Bool, Float, Ground, Variable, Vec3 } from '../../../src/sdk';
import { spacingOf } from '../routes/sight';
import type { EachSensed, WorldWall } from './sensed-solids';

const MOST_STRETCHES = 64;
const MOST_STRIDES = 16;
/** In metres: so near to a surface is on it. */
const TOUCHING = 1e-3;
const MOST_GROUND_SAMPLES = 1024;
const HALVINGS = 12;

/** A ray, with the first thing that it has met so far. Its normal is zero until it meets one. */
export interface Ray {
  readonly from: Vec3;
  /** Of unit length. */
  readonly direction: Vec3;
  readonly length: Variable<'float'>;
  readonly normal: Variable<'vec3'>;
}

function meet(block: Block, ray: Ray, isHit: Bool, along: Float, normal: Vec3): void {
  block.when(isHit.and(along.le(block.get(ray.length))), (hit) => {
    hit.set(ray.length, along);
    hit.set(ray.normal, normal);
  });
}

/** The reach of the index that `castAtSolids` needs. */
export function rayReach(): Float {
  return world.size.x.max(world.size.z).div(MOST_STRETCHES);
}

/** A convex piece lies wholly behind the plane that touches it nearest a point, so each stride can go to that plane. */
export function castAtSolids(block: Block, ray: Ray, whole: Float, eachSensed: EachSensed): void {
  const { from, direction } = ray;
  const stretches = whole.div(rayReach().mul(2)).floor().add(1).min(MOST_STRETCHES);
  const half = whole.div(stretches.mul(2));
  block.repeat(stretches.toInt(), MOST_STRETCHES, (stretch, turn) => {
    const start = half.mul(turn.toFloat().mul(2));
    stretch.breakIf(start.gt(stretch.get(ray.length)));
    const visit: Parameters<EachSensed>[2] = (piece, { surfaceFrom }) => {
      const along = piece.variable(start);
      piece.repeat(MOST_STRIDES, MOST_STRIDES, (stride) => {
        const gone = stride.get(along);
        const { distance, normal } = surfaceFrom(from.add(direction.mul(gone)));
        const closing = normal.dot(direction).neg();
        const isBeyond = distance.gt(closing.mul(stride.get(ray.length).sub(gone)));
        meet(stride, ray, distance.lt(TOUCHING), gone, normal);
        stride.breakIf(distance.lt(TOUCHING).or(isBeyond));
        stride.set(along, gone.add(distance.div(closing)));
      });
    };
    eachSensed(stretch, from.add(direction.mul(start.add(half))), visit, half);
  });
}

export function castAtWall(block: Block, ray: Ray, { distance, normal }: WorldWall, counts: Bool): void {
  const closing = normal.dot(ray.direction).neg();
  meet(block, ray, counts.and(closing.gt(0)), distance.max(0).div(closing), normal);
}

/** From the air it meets the land or the water on it, and from under water the bed. */
export function castAtGround(block: Block, ray: Ray, ground: Ground): void {
  const { from, direction } = ray;
  const field = ownGround(ground);
  const here = sampleGround(field, from);
  const isSubmerged = here.water.gt(0).and(from.y.lt(here.surface));
  const pointAt = (along: Float): Vec3 => from.add(direction.mul(along));
  const isUnder = (along: Float): Bool => {
    const { height, surface } = sampleGround(field, pointAt(along));
    return pointAt(along).y.lt(isSubmerged.select(height, surface).sub(TOUCHING));
  };
  const whole = block.get(block.variable(block.get(ray.length)));
  const count = whole.mul(direction.flat().length()).div(spacingOf(field)).floor().add(1).min(MOST_GROUND_SAMPLES);
  const above = block.variable(float(0));
  const below = block.variable(float(-1));
  block.repeat(count.toInt(), MOST_GROUND_SAMPLES, (sample, turn) => {
    const along = whole.mul(turn.toFloat().add(1)).div(count);
    sample.set(below, isUnder(along).select(along, -1));
    sample.breakIf(sample.get(below).ge(0));
    sample.set(above, along);
  });
  block.when(block.get(below).ge(0), (met) => {
    met.repeat(HALVINGS, HALVINGS, (halving) => {
      const middle = halving.get(halving.variable(halving.get(above).mix(halving.get(below), 0.5)));
      const isIn = halving.get(halving.variable(isUnder(middle)));
      halving.set(below, isIn.select(middle, halving.get(below)));
      halving.set(above, isIn.select(halving.get(above), middle));
    });
    const { water, normal } = sampleGround(field, pointAt(met.get(above)));
    met.set(ray.length, met.get(above));
    met.set(
      ray.normal,
      water
        .gt(0)
        .and(isSubmerged.not())
        .select(vec3(0, 1, 0), normal),
    );
  });
}
