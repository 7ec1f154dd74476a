import { LEAF_TRIANGLES } from '../../../src/geometry/meshes/conventions';
import { float, int, vec3 } from '../../../src/sdk';
import type { Block, Bool, Float, Int, Rows, Variable, Vec3 } from '../../../src/sdk';

// The kernel form of geometry/meshes/triangle-tree.ts, which a search walks with no stack. A node is two rows: its lowest
// corner with the row that follows all below it, and its highest corner with the number of its triangles. A leaf's
// triangles follow it, a corner to a row, with their normal down the last lane. The normal's length tells their kind.

export const NODE_ROWS = 2;
export const TRIANGLE_ROWS = 3;
/** A sliver's normal is zero, and it counts as its three sides. The corners of a solid's face run anticlockwise from outside. */
export const NORMAL_LENGTHS = { sheet: 1, solid: 2 };
/** As many rows as 32-bit floats can number. */
const MOST_ROWS = 2 ** 24;

/** So near to a surface, rounding decides which side a point is on. */
export function roundingAt(point: Vec3): Float {
  return point.length().add(1).mul(4e-7);
}

/** Just above a point, so that one on the floor under a solid counts as in it, and one on its roof does not. */
export function justAbove(point: Vec3): Vec3 {
  return point.add(vec3(0, roundingAt(point).mul(4), 0));
}

interface Triangle {
  readonly corners: readonly [Vec3, Vec3, Vec3];
  readonly normal: Vec3;
  /** Whether it bounds a solid, which it faces out of. */
  readonly isSolid: Bool;
}

function triangleAt(tree: Rows, row: Int): Triangle {
  const a = tree.row(row);
  const b = tree.row(row.add(1));
  const c = tree.row(row.add(2));
  const marked = vec3(a.w, b.w, c.w);
  const isSolid = marked.dot(marked).gt(NORMAL_LENGTHS.solid);
  return { corners: [a.xyz, b.xyz, c.xyz], normal: marked.mul(isSolid.select(1 / NORMAL_LENGTHS.solid, 1)), isSolid };
}

/** Visits the triangles of each leaf whose box, and every box round that, `matters`. */
function search(
  block: Block,
  tree: Rows,
  matters: (block: Block, low: Vec3, high: Vec3) => Bool,
  visit: (block: Block, triangle: Triangle) => void,
): void {
  const next = block.variable(int(0));
  // Agents that run side by side each find their next leaf first, and then measure triangles together.
  block.repeat(tree.rowCount, MOST_ROWS, (walk) => {
    const count = walk.variable(float(0));
    walk.repeat(tree.rowCount, MOST_ROWS, (descent) => {
      const row = descent.get(next);
      const low = tree.row(row);
      const high = tree.row(row.add(1));
      const isEntered = matters(descent, low.xyz, high.xyz);
      const onward = isEntered.and(high.w.eq(0)).select(row.add(NODE_ROWS), low.w.toInt());
      descent.set(next, onward);
      descent.set(count, isEntered.select(high.w, 0));
      descent.breakIf(descent.get(count).gt(0).or(onward.ge(tree.rowCount)));
    });
    const end = walk.get(next);
    walk.repeat(walk.get(count).toInt(), LEAF_TRIANGLES, (leaf, turn) =>
      visit(leaf, triangleAt(tree, end.sub(turn.add(1).mul(TRIANGLE_ROWS)))),
    );
    walk.breakIf(end.ge(tree.rowCount));
  });
}

/** The nearest surface so far, or how far to look for one. */
export interface Nearest {
  readonly distance: Variable<'float'>;
  /** Towards the point. */
  readonly normal: Variable<'vec3'>;
}

/** Changes `nearest` if a triangle is nearer. */
export function seekNearest(block: Block, tree: Rows, point: Vec3, nearest: Nearest): void {
  const isNear = (at: Block, low: Vec3, high: Vec3): Bool => {
    const gap = low.sub(point).max(point.sub(high)).max(0);
    const most = at.get(nearest.distance);
    return gap.dot(gap).lt(most.mul(most));
  };
  search(block, tree, isNear, (leaf, { corners, normal, isSolid }) => {
    const sides = corners.map((start, index) => {
      const side = corners[(index + 1) % 3]!.sub(start);
      const offset = point.sub(start);
      const away = offset.sub(side.mul(offset.dot(side).div(side.dot(side)).saturate()));
      return { away, squared: away.dot(away), isWithin: side.cross(offset).dot(normal).gt(0) };
    });
    const rim = sides.reduce((a, b) => ({
      away: a.squared.le(b.squared).select(a.away, b.away),
      squared: a.squared.min(b.squared),
      isWithin: a.isWithin.and(b.isWithin),
    }));
    const height = point.sub(corners[0]).dot(normal);
    const distance = rim.isWithin.select(height.abs(), rim.squared.sqrt());
    leaf.when(distance.lt(leaf.get(nearest.distance)), (nearer) => {
      // What lies on the surface is outside a solid, and on top of a sheet.
      const isOn = distance.lt(roundingAt(point));
      const face = isOn.select(isSolid.not().and(normal.y.lt(0)), height.lt(0)).select(normal.neg(), normal);
      nearer.set(nearest.distance, distance);
      nearer.set(nearest.normal, rim.isWithin.or(isOn).select(face, rim.away.unit()));
    });
  });
}

interface Crossing {
  readonly along: Float;
  /** Towards the ray's start. */
  readonly normal: Vec3;
  /** 1 where it leaves a solid, −1 where it enters one, and 0 through a sheet. */
  readonly leaves: Float;
}

/** Visits the triangles that a ray crosses within a length, which may shrink as it goes, in no order. */
function eachCrossing(
  block: Block,
  tree: Rows,
  { from, direction }: { readonly from: Vec3; readonly direction: Vec3 },
  length: (block: Block) => Float,
  visit: (block: Block, crossing: Crossing) => void,
): void {
  const rateOf = (part: Float): Float => float(1).div(part.abs().lt(1e-12).select(1e-12, part));
  const rates = block.get(block.variable(vec3(rateOf(direction.x), rateOf(direction.y), rateOf(direction.z))));
  const slack = block.get(block.variable(roundingAt(from)));
  const isMet = (at: Block, low: Vec3, high: Vec3): Bool => {
    const toLow = low.sub(from).sub(slack).mul(rates);
    const toHigh = high.sub(from).add(slack).mul(rates);
    const enters = toLow.min(toHigh);
    const leaves = toLow.max(toHigh);
    const last = leaves.x.min(leaves.y).min(leaves.z).mul(1.00001);
    return enters.x
      .max(enters.y)
      .max(enters.z)
      .max(0)
      .le(last.min(length(at)));
  };
  search(block, tree, isMet, (leaf, { corners, normal, isSolid }) => {
    // Two triangles get the very same number for a side that they share, so no ray slips between them.
    const depths = corners.map((corner) => corner.sub(from).dot(direction));
    const seen = corners.map((corner, index) => corner.sub(from).sub(direction.mul(depths[index]!)));
    const shares = seen.map((_, index) => seen[(index + 1) % 3]!.cross(seen[(index + 2) % 3]!).dot(direction));
    const whole = shares.reduce((a, b) => a.add(b));
    const along = shares
      .map((share, index) => share.mul(depths[index]!))
      .reduce((a, b) => a.add(b))
      .div(whole);
    const isThrough = shares.map((share) => share.mul(whole).ge(0)).reduce((a, b) => a.and(b));
    const isFacing = normal.dot(direction).abs().gt(1e-6).and(whole.abs().gt(0));
    leaf.when(isThrough.and(isFacing).and(along.ge(0).and(along.le(length(leaf)))), (hit) => {
      const side = whole.gt(0).select(1, -1);
      visit(hit, { along, normal: normal.mul(side.neg()), leaves: isSolid.select(side, 0) });
    });
  });
}

/** Shortens `hit` to the first triangle on a ray. */
export function seekHit(block: Block, tree: Rows, from: Vec3, direction: Vec3, hit: Nearest): void {
  const length = (at: Block): Float => at.get(hit.distance);
  eachCrossing(block, tree, { from, direction }, length, (met, { along, normal }) => {
    met.set(hit.distance, along);
    met.set(hit.normal, normal);
  });
}

/** How many more solids a ray leaves than it enters. */
export function windingAlong(block: Block, tree: Rows, from: Vec3, direction: Vec3): Float {
  const winding = block.variable(float(0));
  const length = (): Float => float(1e18);
  eachCrossing(block, tree, { from, direction }, length, (met, { leaves }) =>
    met.set(winding, met.get(winding).add(leaves)),
  );
  return block.get(winding);
}
