import { anticlockwise } from '../../../src/geometry/ribbon';
import { partWay } from '../../../src/geometry/segments';
import { shapeOf } from '../../../src/geometry/solids';
import { float, int } from '../../../src/sdk';
import type { Block, Bool, Float, Int, Job, JobDefinition, Pair, Solids, Work } from '../../../src/sdk';
import { motionOf, velocityOnMap, withVelocities, type MovingObstacles } from './moved-solids';
import { Planar } from './planar';
import { Shortlist } from './shortlist';

// A tree of bounding boxes over the edges of obstacles, laid out depth first, so that a search needs no stack and
// serves any reach. Each entry starts with two rows: two opposite corners, and then the row that follows all below it.
// A leaf is one edge. Its corners are its ends, its second row goes on with its radius and whether each end is convex,
// a third row holds the directions of the edges before and after it, and a fourth its velocity. A round solid is an edge
// of no length.

const BRANCH_ROWS = 2;
const LEAF_ROWS = 4;
const MOST_VISITS = 2 ** 14;
const EDGES_A_SLICE = 4096;

interface Leaf {
  readonly ends: readonly [number, number, number, number];
  readonly radius: number;
  readonly convex: Pair;
  readonly beside: readonly number[];
  readonly velocity: Pair;
}

export const edgeTreeJob: JobDefinition<MovingObstacles, { table: Float32Array }> = {
  name: 'edge tree',
  *run(input) {
    const leaves = withVelocities(input).flatMap(leavesOf);
    const table = new Float32Array(rowsFor(leaves.length) * 4);
    if (leaves.length > 0) yield* writeTree(leaves, table, 0);
    return { table };
  },
};

function leavesOf({ solids, outlines }: Solids): Leaf[] {
  if (outlines) {
    const motion = motionOf(solids);
    return outlines.flatMap((outline) => edgesOf(outline, motion));
  }
  return solids.flatMap((solid): Leaf[] => {
    const { corners, radius } = shapeOf(solid).footprint();
    const velocity = velocityOnMap(solid);
    if (corners.length > 1) return edgesOf(corners, () => velocity);
    const [x, z] = corners[0]!;
    return [{ ends: [x, z, x, z], radius, convex: [1, 1], beside: [0, 0, 0, 0], velocity }];
  });
}

function edgesOf(outline: readonly Pair[], motion: (point: Pair) => Pair): Leaf[] {
  const points = anticlockwise(outline.map(([x, z]): Pair => [Math.fround(x), Math.fround(z)]));
  if (points.length < 2) return [];
  const around = <T>(items: readonly T[], index: number): T => items.at(index % items.length)!;
  const directions = points.map(([x, z], index): Pair => {
    const [toX, toZ] = around(points, index + 1);
    const length = Math.hypot(toX - x, toZ - z);
    return [(toX - x) / length, (toZ - z) / length];
  });
  const convex = directions.map(([x, z], index) => {
    const before = around(directions, index - 1);
    return +(before[0] * z - before[1] * x >= 0);
  });
  return points.map((point, index) => ({
    ends: [...point, ...around(points, index + 1)],
    radius: 0,
    convex: [convex[index]!, around(convex, index + 1)],
    beside: [...around(directions, index - 1), ...around(directions, index + 1)],
    velocity: motion(partWay(point, around(points, index + 1), 0.5)),
  }));
}

function rowsFor(leaves: number): number {
  return Math.max(0, leaves * LEAF_ROWS + (leaves - 1) * BRANCH_ROWS);
}

function* writeTree(leaves: Leaf[], table: Float32Array, row: number): Work<void> {
  const after = row + rowsFor(leaves.length);
  if (leaves.length === 1) {
    const { ends, radius, convex, beside, velocity } = leaves[0]!;
    return table.set([...ends, after, radius, ...convex, ...beside, ...velocity], row * 4);
  }
  if (leaves.length > EDGES_A_SLICE) yield;
  const reach = ({ ends, radius }: Leaf, axis: 0 | 1, side: 1 | -1): number =>
    Math.max(side * ends[axis], side * ends[axis + 2]!) + radius;
  const bound = (axis: 0 | 1, side: 1 | -1): number =>
    side * leaves.reduce((most, leaf) => Math.max(most, reach(leaf, axis, side)), -Infinity);
  const box = [bound(0, -1), bound(1, -1), bound(0, 1), bound(1, 1)] as const;
  table.set([...box, after], row * 4);
  const axis = box[2] - box[0] >= box[3] - box[1] ? 0 : 1;
  leaves.sort((a, b) => a.ends[axis] + a.ends[axis + 2]! - b.ends[axis] - b.ends[axis + 2]!);
  const half = leaves.length >> 1;
  yield* writeTree(leaves.slice(0, half), table, row + BRANCH_ROWS);
  yield* writeTree(leaves.slice(half), table, row + BRANCH_ROWS + rowsFor(half));
}

export interface Corner {
  /** From the agent. */
  readonly offset: Planar;
  readonly isConvex: Bool;
}

/** The inside of its obstacle is on its left. */
export interface Edge {
  readonly start: Corner;
  readonly end: Corner;
  /** Above 0 for a round solid, whose two corners are its middle and whose directions are zero. */
  readonly radius: Float;
  /** Unit vectors along the edge before, this one and the one after. */
  readonly before: Planar;
  readonly direction: Planar;
  readonly after: Planar;
  readonly velocity: Planar;
}

/** From the agent to the nearest point of an edge, or to the middle of a round solid. */
export function offsetTo({ start, end, direction }: Edge): Planar {
  const along = start.offset.dot(direction).neg().clamp(0, end.offset.sub(start.offset).length());
  return start.offset.add(direction.mul(along));
}

function edgeAt(tree: Job, row: Int, point: Planar): Edge {
  const ends = tree.row(row);
  const facts = tree.row(row.add(1));
  const beside = tree.row(row.add(2));
  const motion = tree.row(row.add(3));
  const start = new Planar(ends.x, ends.y);
  const end = new Planar(ends.z, ends.w);
  return {
    start: { offset: start.sub(point), isConvex: facts.z.gt(0) },
    end: { offset: end.sub(point), isConvex: facts.w.gt(0) },
    radius: facts.y,
    before: new Planar(beside.x, beside.y),
    direction: end.sub(start).unit(),
    after: new Planar(beside.z, beside.w),
    velocity: new Planar(motion.x, motion.y),
  };
}

export type EachEdge = (block: Block, visit: (block: Block, edge: Edge) => void) => void;

/** Finds the `most` nearest of the edges that face a point from within a reach, to be visited nearest first. */
export function edgesNear(block: Block, tree: Job, point: Planar, reach: Float, most: number): EachEdge {
  const nearest = new Shortlist(block, most, int(most));
  const next = block.variable(int(0));
  block.repeat(tree.rowCount, MOST_VISITS, (walk) => {
    const row = walk.get(next);
    const { start, end, radius, direction } = edgeAt(tree, row, point);
    const after = tree.row(row.add(1)).x.toInt();
    const gap = (a: Float, b: Float): Float => a.min(b).max(a.max(b).neg()).sub(radius).max(0);
    const toBox = new Planar(gap(start.offset.x, end.offset.x), gap(start.offset.z, end.offset.z)).squared();
    const isNear = toBox.lt(reach.mul(reach)).and(toBox.le(nearest.last(walk).distanceSquared));
    const isLeaf = after.eq(row.add(LEAF_ROWS));
    walk.when(isNear.and(isLeaf), (leaf) => {
      // Two edges that meet at their nearest point get the very same distance.
      const inFront = direction.cross(start.offset);
      const toEnd = end.offset.dot(direction).le(0).select(end.offset.length(), inFront.abs());
      const distance = start.offset.dot(direction).ge(0).select(start.offset.length(), toEnd).sub(radius).max(float(0));
      const entry = { distanceSquared: distance.mul(distance), tag: row };
      const counts = distance.lt(reach).and(inFront.gt(0).or(radius.gt(0)));
      leaf.when(counts.and(nearest.takes(leaf, entry)), (keep) => nearest.insert(keep, entry));
    });
    walk.set(next, isNear.and(isLeaf.not()).select(row.add(BRANCH_ROWS), after));
    walk.breakIf(walk.get(next).ge(tree.rowCount));
  });
  return (at, visit) => nearest.forEach(at, (each, row) => visit(each, edgeAt(tree, row, point)));
}
