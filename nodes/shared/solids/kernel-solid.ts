import { Box } from '../../../src/geometry/solids/box';
import { float, self, vec3, type Float, type Int, type Job, type Solid, type Vec3 } from '../../../src/sdk';

// The kernel form of geometry/solids. A solid is two rows of a table, which hold the box round it: the centre and the
// shape, and then the half extents and the sine of the yaw. One formula serves every shape, so that lanes never part.

const SHAPES: Readonly<Record<Solid['shape'], number>> = { sphere: 0, column: 1, box: 2 };

/** A solid's rows, and the box that they hold. `ceiling` is the height of the world, or 0 if agents can leave it. */
export function packSolid(solid: Solid, ceiling: number): { box: Box; rows: number[] } {
  const box = new Box(rooted(leastTurned(solid), ceiling));
  const { centre, half, yaw } = box;
  return {
    box,
    rows: [centre[0], centre[1], centre[2], SHAPES[solid.shape], half[0], half[1], half[2], Math.sin(yaw)],
  };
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
function rooted(solid: Solid, ceiling: number): Solid {
  const { shape, centre, half } = solid;
  if (shape === 'sphere' || ceiling === 0) return solid;
  const bottom = centre[1] - Math.abs(half[1]);
  const top = centre[1] + Math.abs(half[1]);
  if (top <= 0 || bottom >= ceiling) return solid;
  const beyond = Math.abs(half[0]) + Math.abs(half[2]);
  const low = bottom <= 0 ? bottom - beyond : bottom;
  const high = top >= ceiling ? top + beyond : top;
  return { ...solid, centre: [centre[0], (low + high) / 2, centre[2]], half: [half[0], (high - low) / 2, half[2]] };
}

export interface KernelSolid {
  readonly centre: Vec3;
  /** How far it reaches from its centre in a direction of unit length. */
  readonly thicknessAlong: (direction: Vec3) => Float;
  readonly surfaceFrom: (point: Vec3) => SurfaceDistance;
}

interface SurfaceDistance {
  /** Negative inside. */
  readonly distance: Float;
  /** Outwards, of unit length. */
  readonly normal: Vec3;
}

export function readSolid(table: Job, row: Int): KernelSolid {
  const { freedom } = self;
  const { xyz: centre, w: shape } = table.row(row);
  const { xyz: half, w: sin } = table.row(row.add(1));
  const cos = float(1).sub(sin.mul(sin)).sqrt();
  const turned = ({ x, y, z }: Vec3, by: Float): Vec3 => vec3(x.mul(cos).add(z.mul(by)), y, z.mul(cos).sub(x.mul(by)));
  return {
    centre,
    thicknessAlong: (direction) => shape.eq(SHAPES.box).select(turned(direction, sin.neg()).abs().dot(half), half.x),
    surfaceFrom(from) {
      const own = surfaceOf(turned(from.sub(centre).mul(freedom), sin.neg()), shape, half, freedom);
      return { distance: own.distance, normal: turned(own.normal, sin) };
    },
  };
}

function surfaceOf(offset: Vec3, shape: Float, half: Vec3, freedom: Vec3): SurfaceDistance {
  const isSphere = shape.eq(SHAPES.sphere);
  const isColumn = shape.eq(SHAPES.column);
  // A sphere and a column are a box measured along the radius instead of along x.
  const radial = isSphere.select(offset, offset.flat());
  const isRound = isSphere.or(isColumn);
  const never = float(-1e30);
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
