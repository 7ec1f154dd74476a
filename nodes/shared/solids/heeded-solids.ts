import {
  bool,
  input,
  int,
  type Block,
  type Bool,
  type BuildContext,
  type Float,
  type InputSpec,
} from '../../../src/sdk';
import type { MotionRule, Obstacle, OnFoot, Solids, Vec3 } from '../../../src/sdk';
import { cellRow, forEachListed } from '../maths/cell-lists';
import { packSolid, readSolid, type Convex, type Room } from './kernel-solid';
import { packPrism, readTriangle, TRIANGLE_ROWS } from './kernel-triangle';
import { MESHES, meshesAmong, type Meshes } from './meshes';
import { nearbyJob } from './nearby-job';
import { MOST_LISTED, roomOf } from './solid-index';

// Every obstacle that a species heeds, through whichever nodes, is in one index. The lowest bit of a tag marks a piece
// of a wall or a polygon, and each of the others stands for a node that heeds it.

const IS_PIECE = 1;
/** Any more nodes than this share their bits. */
const NODE_BITS = 20;

export function solidInput(help = 'Stops at the surface any agent that is pushed into an obstacle.'): InputSpec<Bool> {
  return input.bool(true, { rate: 'agent', help });
}

/** Every node that takes obstacles calls this. The species that it feeds then cannot pass them, wherever `isSolid`. */
export function heed(obstacles: readonly Obstacle[], isSolid: Bool, context: BuildContext, safeVelocity?: Vec3): void {
  if (obstacles.length > 0) context.impose({ heeds: { obstacles, isSolid }, safeVelocity });
}

interface IndexInput {
  readonly obstacles: readonly Solids[];
  /** For each obstacle, the bits of the nodes that heed it. */
  readonly nodes: readonly number[];
  readonly reach: number;
  readonly room: Room;
}

const solidsJob = nearbyJob<IndexInput>('heeded solids', ({ solids, outlines }, { nodes, reach, room }, index) =>
  solids.map((solid) => packSolid(solid, room, reach, nodes[index]! + (outlines ? IS_PIECE : 0))),
);

const trianglesJob = nearbyJob<IndexInput>('heeded triangles', (obstacle, { nodes, reach }, index) =>
  packPrism(obstacle, reach, nodes[index]! + IS_PIECE),
);

/** Visits all that is solid to this agent within `reach` of a point, and perhaps more. */
export type EachHeeded = (
  block: Block,
  point: Vec3,
  reach: Float,
  visit: (block: Block, solid: Convex, isPiece: Bool) => void,
) => void;

/** The meshes that the rules heed, each where any of them says that it is solid. */
export function meshesHeededBy(rules: readonly MotionRule[]): Meshes | undefined {
  const all = rules.flatMap(({ heeds }) => heeds ?? []);
  return meshesAmong(
    all.flatMap(({ obstacles }) => obstacles),
    (mesh) =>
      all.reduce((any, { obstacles, isSolid }) => (obstacles.includes(mesh) ? any.or(isSolid) : any), bool(false)),
  );
}

/**
 * Nothing, if the rules heed no obstacle. A search further than `usualReach`, a constant, goes through them all. Meshes
 * are among them only for a `walker`, as their footprints.
 */
export function heededBy(
  rules: readonly MotionRule[],
  usualReach: Float,
  walker: OnFoot | undefined,
  context: BuildContext,
): EachHeeded | undefined {
  const nodesOf = new Map<Obstacle, number>();
  let active = int(0);
  rules
    .flatMap(({ heeds }) => heeds ?? [])
    .concat(walker?.loose.map(({ obstacle }) => ({ obstacles: [obstacle], isSolid: bool(true) })) ?? [])
    .forEach(({ obstacles, isSolid }, index) => {
      const bit = 2 << (index % NODE_BITS);
      for (const obstacle of obstacles) nodesOf.set(obstacle, (nodesOf.get(obstacle) ?? 0) | bit);
      active = isSolid.and(active.bitAnd(bit).eq(0)).select(active.add(bit), active);
    });
  const met = [...nodesOf.keys()].filter((each) => (walker ? !walker.walksOn.includes(each) : !MESHES.has(each)));
  if (met.length === 0) return undefined;
  const heeded = {
    obstacles: met.map((each) => MESHES.get(each)?.footprint([walker!.height], true) ?? each),
    nodes: met.map((each) => nodesOf.get(each)!),
  };
  const given = { ...heeded, reach: usualReach, room: roomOf(context, walker !== undefined && context.hasFloors) };
  const kinds = [
    { table: context.job(solidsJob, given), read: readSolid, rows: 2 },
    { table: context.job(trianglesJob, given), read: readTriangle, rows: TRIANGLE_ROWS },
  ];
  return (block, point, reach, visit) => {
    for (const { table, read, rows } of kinds) {
      const visitRow: Parameters<typeof forEachListed>[3] = (body, row) => {
        const solid = read(table, row);
        body.when(solid.tag.bitAnd(active).gt(0), (on) => visit(on, solid, solid.tag.bitAnd(IS_PIECE).gt(0)));
      };
      forEachListed(block, cellRow(table, point, reach), MOST_LISTED, visitRow, rows);
    }
  };
}
