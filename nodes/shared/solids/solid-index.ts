import { world } from '../../../src/sdk';
import type { Block, BuildContext, Field, Float, Job, Obstacle, Rows, Solids, Vec3 } from '../../../src/sdk';
import { cellRow, forEachListed } from '../maths/cell-lists';
import { packSolid, readSolid, type KernelSolid, type Room } from './kernel-solid';
import { indexByMovement } from './meshes';
import { nearbyJob } from './nearby-job';

export const MOST_LISTED = 2 ** 16;

/** A cell lists every solid within reach of it, so an agent reads one list however many solids there are. */
const solidIndexJob = nearbyJob<{ obstacles: readonly Solids[]; reach: number; room: Room }>(
  'solid index',
  ({ solids }, { reach, room }) => solids.map((solid) => packSolid(solid, room, reach)),
);

/** Sorts solids by place, so that each agent can find those within `reach` of it. */
export function indexSolids(obstacles: readonly Obstacle[], reach: Float, context: BuildContext): Rows {
  return indexByMovement(obstacles, context, (met, isOnLevel) =>
    context.job(solidIndexJob, { obstacles: met, reach, room: roomOf(context, isOnLevel) }),
  );
}

export function roomOf(
  { edges, ground }: BuildContext,
  isOnLevel: boolean,
): { ceiling: Float | number; ground?: Job<Field> } {
  // On a level, a solid's own heights say which floor it is on, so it is not stretched.
  if (isOnLevel) return { ceiling: 0 };
  return { ceiling: edges === 'open' ? 0 : world.size.y, ground: ground?.field };
}

/** Runs a block for each solid near the point: at least those within the index's reach, or `further` if it is given. */
export function forEachSolidNear(
  block: Block,
  index: Rows,
  point: Vec3,
  visit: (block: Block, solid: KernelSolid) => void,
  further?: Float,
): void {
  forEachListed(block, cellRow(index, point, further), MOST_LISTED, (body, row) => visit(body, readSolid(index, row)));
}
