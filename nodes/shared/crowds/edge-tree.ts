import { float, int } from '../../../src/sdk';
import type { Block, Bool, Float, Int, Job } from '../../../src/sdk';
import { isInWay } from '../solids/own-storey';
import { BRANCH_ROWS, LEAF_ROWS } from './edge-tree-job';
import { Planar } from './planar';
import { Shortlist } from './shortlist';

// The tree of obstacles' edges, as a kernel reads it.

const MOST_VISITS = 2 ** 14;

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
      const { z: bottom, w: top } = tree.row(row.add(3));
      const counts = distance
        .lt(reach)
        .and(inFront.gt(0).or(radius.gt(0)))
        .and(isInWay(bottom, top));
      leaf.when(counts.and(nearest.takes(leaf, entry)), (keep) => nearest.insert(keep, entry));
    });
    walk.set(next, isNear.and(isLeaf.not()).select(row.add(BRANCH_ROWS), after));
    walk.breakIf(walk.get(next).ge(tree.rowCount));
  });
  return (at, visit) => nearest.forEach(at, (each, row) => visit(each, edgeAt(tree, row, point)));
}
