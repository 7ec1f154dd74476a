import type { Bounds } from '../../../src/geometry/polygon';
import * as portable from '../../../src/geometry/portable-maths';
import { Box } from '../../../src/geometry/solids/box';
import {
  float,
  groundHeight,
  self,
  vec3,
  type Field,
  type Float,
  type Int,
  type Rows,
  type Solid,
  type Vec3,
} from '../../../src/sdk';
import { onOwnFloor } from './own-storey';

// The kernel form of geometry/solids. A solid is two rows of a table, which hold the box round it: the centre and the
// shape, and then the half extents and the sine of the yaw. One formula serves every shape, so that lanes never part.

const SHAPES: Readonly<Record<Solid['shape'], number>> = { sphere: 0, column: 1, box: 2 };

const SHAPE_BITS = 2;

/** What lies below and above the solids. */
export interface Room {
  /** The height of the world, or 0 if agents can leave it. */
  readonly ceiling: number;
  readonly ground?: Field | undefined;
}

/** In metres: over ground below 0, nobody passes under a solid that leaves less than this. */
const LEAST_GAP = 1;

/** A solid's rows, and the part of the map that is within `reach` of it. `tag` is a whole number below 2²², for the kernel to read back. */
export function packSolid(solid: Solid, room: Room, reach = 0, tag = 0): { box: Bounds; rows: number[] } {
  const box = new Box(rooted(leastTurned(solid), room));
  const code = SHAPES[solid.shape] + (tag << SHAPE_BITS);
  return { box: box.bounds(reach), rows: [...box.centre, code, ...box.half, portable.sin(box.yaw)] };
}

/** The same box, turned by 45° at most, so that a kernel can find the cosine of its yaw from the sine. */
function leastTurned(solid: Solid): Solid {
  const { half, yaw } = solid;
  if (!yaw) return solid;
  const quarters = Math.round(yaw / (Math.PI / 2));
  const rest = yaw - (quarters * Math.PI) / 2;
  return { ...solid, half: quarters % 2 === 0 ? half : [half[2], half[1], half[0]], yaw: rest };
}

/** An end that meets the floor or the ceiling is no way round or out, so the solid is stretched well past it. */
function rooted(solid: Solid, { ceiling, ground }: Room): Solid {
  const { shape, centre, half } = solid;
  if (shape === 'sphere' || ceiling === 0) return solid;
  const bottom = centre[1] - Math.abs(half[1]);
  const top = centre[1] + Math.abs(half[1]);
  const floor = Math.min(groundHeight(ground, centre[0], centre[2]) + LEAST_GAP, 0);
  if (top <= floor || bottom >= ceiling) return solid;
  const beyond = Math.abs(half[0]) + Math.abs(half[2]);
  const low = bottom <= floor ? bottom - beyond : bottom;
  const high = top >= ceiling ? top + beyond : top;
  return { ...solid, centre: [centre[0], (low + high) / 2, centre[2]], half: [half[0], (high - low) / 2, half[2]] };
}

/** Stands for a distance that is never reached. */
export const FAR = 1e30;

/** Something convex, as a kernel measures it. */
export interface Convex {
  readonly tag: Int;
  readonly surfaceFrom: (point: Vec3) => SurfaceDistance;
  /** How far it is from a point inside to the surface, in a direction of unit length. */
  readonly exitFrom: (point: Vec3, direction: Vec3) => Float;
}

export interface KernelSolid extends Convex {
  readonly centre: Vec3;
  /** How far it reaches from its centre in a direction of unit length. */
  readonly thicknessAlong: (direction: Vec3) => Float;
}

export interface SurfaceDistance {
  /** Negative inside. */
  readonly distance: Float;
  /** Outwards, of unit length. */
  readonly normal: Vec3;
}

export function readSolid(table: Rows, row: Int): KernelSolid {
  const { freedom } = self;
  const { xyz: centre, w: code } = table.row(row);
  const shape = code.toInt().bitAnd(2 ** SHAPE_BITS - 1);
  const { xyz: half, w: sin } = table.row(row.add(1));
  const cos = float(1).sub(sin.mul(sin)).sqrt();
  const turned = ({ x, y, z }: Vec3, by: Float): Vec3 => vec3(x.mul(cos).add(z.mul(by)), y, z.mul(cos).sub(x.mul(by)));
  const local = (vector: Vec3): Vec3 => turned(vector.mul(freedom), sin.neg());
  return {
    centre,
    tag: code.toInt().shiftRight(SHAPE_BITS),
    exitFrom: (from, direction) => exitOf(local(from.sub(centre)), local(direction), shape, half),
    thicknessAlong: (direction) => shape.eq(SHAPES.box).select(turned(direction, sin.neg()).abs().dot(half), half.x),
    surfaceFrom(from) {
      const own = surfaceOf(local(from.sub(centre)), shape, half, freedom);
      return { distance: onOwnFloor(own.distance, centre.y, half.y, from.y), normal: turned(own.normal, sin) };
    },
  };
}

function surfaceOf(offset: Vec3, shape: Int, half: Vec3, freedom: Vec3): SurfaceDistance {
  const isSphere = shape.eq(SHAPES.sphere);
  const isColumn = shape.eq(SHAPES.column);
  // A sphere and a column are a box measured along the radius instead of along x.
  const radial = isSphere.select(offset, offset.flat());
  const isRound = isSphere.or(isColumn);
  const never = float(-FAR);
  const gap = vec3(
    isRound.select(radial.length(), offset.x.abs()).sub(half.x),
    isSphere.or(freedom.y.eq(0)).select(never, offset.y.abs().sub(half.y)),
    isRound.select(never, offset.z.abs().sub(half.z)),
  );
  const deepest = gap.x.max(gap.y).max(gap.z);
  const outside = gap.max(0);
  const nearestFace = vec3(gap.x.ge(deepest).toFloat(), gap.y.ge(deepest).toFloat(), gap.z.ge(deepest).toFloat());
  const out = deepest.gt(0).select(outside, nearestFace).unit();
  const signed = (part: Float, like: Float): Float => like.lt(0).select(part.neg(), part);
  const sideways = isRound.select(radial.unit().mul(out.x), vec3(signed(out.x, offset.x), 0, signed(out.z, offset.z)));
  return { distance: outside.length().add(deepest.min(0)), normal: sideways.add(vec3(0, signed(out.y, offset.y), 0)) };
}

function exitOf(offset: Vec3, direction: Vec3, shape: Int, half: Vec3): Float {
  const isSphere = shape.eq(SHAPES.sphere);
  const from = isSphere.select(offset, offset.flat());
  const way = isSphere.select(direction, direction.flat());
  const squared = way.dot(way);
  const ahead = from.dot(way);
  const root = ahead
    .mul(ahead)
    .add(squared.mul(half.x.mul(half.x).sub(from.dot(from))))
    .sqrt();
  const round = squared.gt(1e-12).select(root.sub(ahead).div(squared), FAR);
  const slab = (axis: 'x' | 'y' | 'z'): Float => slabExit(offset[axis], direction[axis], half[axis]);
  return shape
    .eq(SHAPES.box)
    .select(slab('x').min(slab('z')), round)
    .min(isSphere.select(FAR, slab('y')));
}

/** How far a line runs before it leaves ±`half` along one axis. */
export function slabExit(offset: Float, rate: Float, half: Float): Float {
  return rate.abs().gt(1e-6).select(rate.gt(0).select(half, half.neg()).sub(offset).div(rate), FAR);
}
