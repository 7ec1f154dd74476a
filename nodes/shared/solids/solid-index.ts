import { world } from '../../../src/sdk';
import type { Block, BuildContext, Float, Obstacle, Rows, Solids, Vec3 } from '../../../src/sdk';
import { cellRow, forEachListed } from '../maths/cell-lists';
import { packSolid, readSolid, type KernelSolid } from './kernel-solid';
import { indexByMovement } from './meshes';
import { nearbyJob } from './nearby-job';

export const MOST_LISTED = 2 ** 16;

/** A cell lists every solid within reach of it, so an agent reads one list however many solids there are. */
const solidIndexJob = nearbyJob<{ obstacles: readonly Solids[]; reach: number; ceiling: number }>(
  'solid index',
  ({ solids }, { reach, ceiling }) => solids.map((solid) => packSolid(solid, ceiling, reach)),
);

/** Sorts solids by place, so that each agent can find those within `reach` of it. */
export function indexSolids(obstacles: readonly Obstacle[], reach: Float, context: BuildContext): Rows {
  const ceiling = ceilingOf(context);
  return indexByMovement(obstacles, context, (met) => context.job(solidIndexJob, { obstacles: met, reach, ceiling }));
}

export function ceilingOf({ edges }: BuildContext): Float | number {
  return edges === 'open' ? 0 : world.size.y;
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
