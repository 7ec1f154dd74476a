import { AGENT_ALTITUDE_LEEWAY, AGENT_LEEWAY, LEAST_RADIUS, TOUCHING } from '../../../src/geometry/sight';
import { bool, float, procedure, sampleGround, world } from '../../../src/sdk';
import type { Block, Bool, Field, Float, Job, Rows, Variable, Vec3 } from '../../../src/sdk';
import type { Meshes } from '../solids/meshes';
import { forEachSolidNear } from '../solids/solid-index';

// The kernel form of geometry/sight.ts, which says why an agent asks for less room than its planner.

const MOST_STRETCHES = 64;
const MOST_STRIDES = 8;
const LAND_SAMPLES_ACROSS = 128;
const MOST_LAND_SAMPLES = 1024;
/** In metres: water that a walker does not mind. */
export const SHALLOWS = 0.02;
/** As a share of the depth where it is: the least that a swimmer's way out of the shallows may pass over. */
const WAY_OUT_DEPTH = 0.5;

/** What can hide one point from another. */
export interface Sight {
  /** An index of solids, with the reach that it was made for. */
  readonly solids?: { readonly index: Rows; readonly reach: Float; readonly meshes: Meshes | undefined } | undefined;
  readonly radius: Float;
  readonly land?: SightOverLand | undefined;
}

/** Fliers keep an altitude above it, and swimmers to water deeper than their draught. For walkers, water is in the way. */
interface SightOverLand {
  readonly field: Job<Field>;
  readonly altitude: Float | undefined;
  readonly draught: Float | undefined;
}

interface Line {
  readonly from: Vec3;
  readonly to: Vec3;
  readonly length: Float;
  readonly isOpen: Variable<'bool'>;
}

/**
 * Whether an agent can go straight from one point to another. An end that is short of room asks only what it has.
 * Each call is a copy in the shader, which software GL compiles faster than one copy in a further loop.
 */
export function sees(block: Block, sight: Sight, from: Vec3, to: Vec3): Bool {
  const line = { from, to, length: to.sub(from).length(), isOpen: block.variable(bool(true)) };
  const { solids, radius, land } = sight;
  const clearance = radius.max(LEAST_RADIUS).mul(AGENT_LEEWAY);
  if (solids) pastSolids(block, line, solids, clearance);
  const meshes = solids?.meshes;
  if (meshes) block.when(block.get(line.isOpen), (open) => open.set(line.isOpen, meshes.isOpen(from, to, clearance)));
  if (land) block.when(block.get(line.isOpen), (open) => overLand(open, line, land));
  return block.get(line.isOpen);
}

/** The same as a value. Unless it `matters` it is false, and costs nothing. */
export function seesIf(matters: Bool, sight: Sight, from: Vec3, to: Vec3): Bool {
  return procedure((block) => {
    const isSeen = block.variable(bool(false));
    block.when(matters, (look) => look.set(isSeen, sees(look, sight, from, to)));
    return { isSeen: block.get(isSeen) };
  }).isSeen;
}

/** A solid lies wholly behind the plane that touches it nearest a point, so each stride can go as far as that plane. */
function pastSolids(
  block: Block,
  { from, to, length, isOpen }: Line,
  { index, reach }: NonNullable<Sight['solids']>,
  clearance: Float,
): void {
  const direction = to.sub(from).unit();
  const stretches = length.div(reach.sub(clearance).mul(2)).floor().add(1).min(MOST_STRETCHES);
  block.repeat(stretches.toInt(), MOST_STRETCHES, (stretch, turn) => {
    const middle = from.mix(to, turn.toFloat().add(0.5).div(stretches));
    forEachSolidNear(stretch, index, middle, (solid, { surfaceFrom }) => {
      const first = surfaceFrom(from);
      const mayTouch = first.distance.sub(clearance).lt(first.normal.dot(direction).neg().mul(length));
      solid.when(mayTouch.and(first.distance.gt(TOUCHING)), (near) => {
        const tightest = first.distance.min(surfaceFrom(to).distance);
        const limit = clearance.min(tightest.mul(AGENT_LEEWAY)).max(TOUCHING / 2);
        const along = near.variable(float(0));
        near.repeat(MOST_STRIDES, MOST_STRIDES, (stride) => {
          const gone = stride.get(along);
          const { distance, normal } = surfaceFrom(from.add(direction.mul(gone)));
          const room = distance.sub(limit.mul(0.95));
          const closing = normal.dot(direction).neg();
          stride.set(isOpen, distance.ge(limit));
          stride.breakIf(distance.lt(limit).or(room.ge(closing.mul(length.sub(gone)))));
          stride.set(along, gone.add(room.div(closing)));
        });
      });
      solid.breakIf(solid.get(isOpen).not());
    });
    stretch.breakIf(stretch.get(isOpen).not());
  });
}

/** The metres between the samples of a ground, along the world's longer side. */
export function spacingOf(field: Rows): Float {
  return world.size.x.max(world.size.z).div(field.rowCount.toFloat().sqrt().add(0.5).floor().sub(1));
}

function overLand(block: Block, { from, to, length, isOpen }: Line, { field, altitude, draught }: SightOverLand): void {
  const heightOf = (point: Vec3): Float => point.y.sub(sampleGround(field, point).surface);
  const isBarred = (point: Vec3): Bool => {
    const { water } = sampleGround(field, point);
    return draught ? water.le(draught.mul(AGENT_ALTITUDE_LEEWAY)) : water.gt(SHALLOWS);
  };
  const lowest = altitude?.min(heightOf(from)).min(heightOf(to));
  const leeway = lowest?.mul(AGENT_ALTITUDE_LEEWAY).max(0);
  const needed = leeway?.sub(TOUCHING * 2);
  const isWadingOut = block.variable(altitude ? bool(false) : isBarred(from).and(isBarred(to).not()));
  const usual = world.size.x.max(world.size.z).div(LAND_SAMPLES_ACROSS);
  // A stream that it overlooked would stop it all the same.
  const spacing = altitude ? usual : usual.min(spacingOf(field).mul(2));
  const staysAfloat = (point: Vec3): Bool =>
    sampleGround(field, point).water.ge(sampleGround(field, from).water.mul(WAY_OUT_DEPTH));
  const count = length.div(spacing).floor().add(1).min(MOST_LAND_SAMPLES);
  block.repeat(count.toInt(), MOST_LAND_SAMPLES, (sample, turn) => {
    const point = from.mix(to, turn.toFloat().add(1).div(count));
    const isIn = needed ? heightOf(point).lt(needed) : isBarred(point);
    sample.set(isWadingOut, sample.get(isWadingOut).and(draught ? isIn.and(staysAfloat(point)) : isIn));
    sample.set(isOpen, isIn.not().or(sample.get(isWadingOut)));
    sample.breakIf(sample.get(isOpen).not());
  });
}
