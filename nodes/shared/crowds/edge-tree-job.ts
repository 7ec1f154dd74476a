import { anticlockwise } from '../../../src/geometry/ribbon';
import { partWay } from '../../../src/geometry/segments';
import { shapeOf } from '../../../src/geometry/solids';
import type { JobDefinition, JobResult, Pair, Solids, Work } from '../../../src/sdk';
import { PagedTable } from '../maths/paged-table';
import { changesBetween } from '../solids/changed-solids';
import { heightsOf, motionOf, velocityOnMap, withVelocities, type MovingObstacles } from './moved-solids';
import { countSolids } from '../solids/bulk';

// A tree of bounding boxes over the edges of obstacles, laid out depth first, so that a search needs no stack and
// serves any reach. Each entry starts with two rows: two opposite corners, and then the row that follows all below it.
// A leaf is one edge. Its corners are its ends, its second row goes on with its radius and whether each end is convex,
// a third row holds the directions of the edges before and after it, and a fourth its velocity, bottom and top. A round
// solid is an edge of no length. Edges that have moved since the tree was made are in two small trees that follow it.

export const BRANCH_ROWS = 2;
export const LEAF_ROWS = 4;
const EDGES_A_SLICE = 4096;
/** Where an edge is put when it has gone. Its square is still a float. */
const NOWHERE = 1e18;

interface Leaf {
  readonly ends: readonly [number, number, number, number];
  readonly radius: number;
  readonly convex: Pair;
  readonly beside: readonly number[];
  readonly velocity: Pair;
  readonly heights: Pair;
}

/** Some edges, and their tree as it lies from some row on. */
interface SmallTree {
  readonly leaves: readonly Leaf[];
  readonly row: number;
  readonly table: Float32Array;
}

interface EdgeTree extends JobResult {
  readonly obstacles: readonly Solids[];
  readonly first: Pick<JobResult, 'table' | 'pages'>;
  /** Those that moved in an earlier repair, and those that did in the last. */
  readonly resting: SmallTree;
  readonly moving: SmallTree;
}

export const edgeTreeJob: JobDefinition<MovingObstacles, EdgeTree> = {
  name: 'edge tree',
  demand: ({ obstacles }) => ({ effort: countSolids(obstacles) * 7000 }),
  *run(input) {
    const obstacles = withVelocities(input);
    const leaves = obstacles.flatMap(leavesOf);
    const table = new Float32Array(rowsFor(leaves.length) * 4);
    if (leaves.length > 0) yield* writeTree(leaves, table, 0, 0);
    const none = smallTree([], table.length / 4);
    return { table, obstacles, first: { table }, resting: none, moving: none };
  },
  repair(input, before) {
    const obstacles = withVelocities(input);
    const changes = changesBetween(before.obstacles, obstacles);
    if (changes.length === 0) return { ...before, obstacles };
    const first = new PagedTable(before.first);
    const gone = new Map<string, Leaf[]>();
    for (const leaf of changes.flatMap(({ removed }) => leavesOf(removed)))
      (gone.get(keyOf(leaf)) ?? gone.set(keyOf(leaf), []).get(keyOf(leaf))!).push(leaf);
    const stays = (leaf: Leaf): boolean => !gone.get(keyOf(leaf))?.pop();
    const stopped = before.moving.leaves.filter(stays);
    const areAllFound = [...gone.values()].every(({ length }) => length === 0);
    const rested = areAllFound ? before.resting.leaves : before.resting.leaves.filter(stays);
    for (const leaf of [...gone.values()].flat()) takeOut(first, leaf);
    const isSame = stopped.length === 0 && rested.length === before.resting.leaves.length;
    const resting = isSame ? before.resting : smallTree([...rested, ...stopped], before.resting.row);
    const added = changes.flatMap((change) => leavesOf(change.added));
    const moving = smallTree(added, resting.row + resting.table.length / 4);
    const { pages } = first;
    return { pages: [...pages, resting.table, moving.table], obstacles, first: { pages }, resting, moving };
  },
};

function smallTree(leaves: Leaf[], row: number): SmallTree {
  const table = new Float32Array(rowsFor(leaves.length) * 4);
  if (leaves.length > 0) Array.from(writeTree(leaves, table, row, row));
  return { leaves, row, table };
}

const keyOf = (leaf: Leaf): string => rowsOf(leaf, 0).join();

function rowsOf({ ends, radius, convex, beside, velocity, heights }: Leaf, after: number): number[] {
  return [...ends, after, radius, ...convex, ...beside, ...velocity, ...heights];
}

function takeOut(tree: PagedTable, leaf: Leaf): void {
  const [x, z] = leaf.ends.map(Math.fround) as [number, number];
  for (let row = 0; row * 4 < tree.length;) {
    const at = row * 4;
    const after = tree.get(at + 4);
    if (after === row + LEAF_ROWS && tree.holds(at, rowsOf(leaf, after))) {
      for (let part = 0; part < 4; part++) tree.set(at + part, NOWHERE);
      return;
    }
    const isOver = tree.get(at) <= x && tree.get(at + 1) <= z && x <= tree.get(at + 2) && z <= tree.get(at + 3);
    row = isOver && after !== row + LEAF_ROWS ? row + BRANCH_ROWS : after;
  }
}

function leavesOf({ solids, outlines, holes = [] }: Solids): Leaf[] {
  if (outlines) {
    const motion = motionOf(solids);
    const heights = heightsOf(solids);
    return [
      ...outlines.flatMap((outline) => edgesOf(outline, heights, motion)),
      ...holes.flatMap((hole) => edgesOf(hole, heights, motion, true)),
    ];
  }
  return solids.flatMap((solid): Leaf[] => {
    const { corners, radius } = shapeOf(solid).footprint();
    const velocity = velocityOnMap(solid);
    const heights = heightsOf([solid]);
    if (corners.length > 1) return edgesOf(corners, heights, () => velocity);
    const [x, z] = corners[0]!;
    return [{ ends: [x, z, x, z], radius, convex: [1, 1], beside: [0, 0, 0, 0], velocity, heights }];
  });
}

function edgesOf(outline: readonly Pair[], heights: Pair, motion: (point: Pair) => Pair, isHole = false): Leaf[] {
  const corners = anticlockwise(outline.map(([x, z]): Pair => [Math.fround(x), Math.fround(z)]));
  const points = isHole ? corners.toReversed() : corners;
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
    heights,
  }));
}

function rowsFor(leaves: number): number {
  return Math.max(0, leaves * LEAF_ROWS + (leaves - 1) * BRANCH_ROWS);
}

/** The table starts at the row `first`. */
function* writeTree(leaves: Leaf[], table: Float32Array, first: number, row: number): Work<void> {
  const after = row + rowsFor(leaves.length);
  if (leaves.length === 1) return table.set(rowsOf(leaves[0]!, after), (row - first) * 4);
  if (leaves.length > EDGES_A_SLICE) yield;
  const reach = ({ ends, radius }: Leaf, axis: 0 | 1, side: 1 | -1): number =>
    Math.max(side * ends[axis], side * ends[axis + 2]!) + radius;
  const bound = (axis: 0 | 1, side: 1 | -1): number =>
    side * leaves.reduce((most, leaf) => Math.max(most, reach(leaf, axis, side)), -Infinity);
  const box = [bound(0, -1), bound(1, -1), bound(0, 1), bound(1, 1)] as const;
  table.set([...box, after], (row - first) * 4);
  const axis = box[2] - box[0] >= box[3] - box[1] ? 0 : 1;
  leaves.sort((a, b) => a.ends[axis] + a.ends[axis + 2]! - b.ends[axis] - b.ends[axis + 2]!);
  const half = leaves.length >> 1;
  yield* writeTree(leaves.slice(0, half), table, first, row + BRANCH_ROWS);
  yield* writeTree(leaves.slice(half), table, first, row + BRANCH_ROWS + rowsFor(half));
}
