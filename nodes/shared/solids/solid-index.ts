import { CellTable } from '../../../src/geometry/cell-table';
import { clamp } from '../../../src/geometry/clamp';
import { cellsUnder, latticeAround } from '../../../src/geometry/lattice';
import { boundsOf } from '../../../src/geometry/polygon';
import { world } from '../../../src/sdk';
import type { Block, BuildContext, Float, Job, JobDefinition, Obstacle, Solids, Vec3 } from '../../../src/sdk';
import { cellRow, ENTRY_FLOATS, forEachListed, packCells } from '../maths/cell-lists';
import { packSolid, readSolid, type KernelSolid } from './kernel-solid';

const MOST_LISTED = 2 ** 16;
const MOST_CELLS_ACROSS = 256;
const MANY_ENTRIES = 2 ** 15;
const MOST_ENTRIES = 2 ** 19;

/** A cell lists every solid within reach of it, so an agent reads one list however many solids there are. */
const solidIndexJob: JobDefinition<{ obstacles: readonly Solids[]; reach: number; ceiling: number }> = {
  name: 'solid index',
  run({ obstacles, reach: wanted, ceiling }) {
    const solids = obstacles.flatMap((obstacle) => obstacle.solids);
    if (solids.length === 0) return { table: new Float32Array(0) };
    const reach = clamp(wanted, 1e-3, 1e9);
    const entries = new Float32Array(solids.length * ENTRY_FLOATS);
    const boxes = solids.map((solid, index) => {
      const { box, rows } = packSolid(solid, ceiling);
      entries.set(rows, index * ENTRY_FLOATS);
      return box.bounds(reach);
    });
    const low = boundsOf(boxes.map((box) => box.low)).low;
    const high = boundsOf(boxes.map((box) => box.high)).high;
    let cell = Math.max(reach / 2, (high[0] - low[0]) / MOST_CELLS_ACROSS, (high[1] - low[1]) / MOST_CELLS_ACROSS);
    const listed = (): number => cellsUnder(latticeAround({ low, high }, cell), boxes);
    // A forest is indexed again at each move of a drag. Cells twice as wide make a third of the table.
    if (cell < reach && listed() > MANY_ENTRIES) cell = reach;
    while (listed() > Math.max(MOST_ENTRIES, solids.length * 4)) cell *= 2;
    const cells = new CellTable<number>(latticeAround({ low, high }, cell));
    boxes.forEach((box, index) => cells.add(index, box));
    return { table: packCells(cells, entries, reach) };
  },
};

/** Sorts solids by place, so that each agent can find those within `reach` of it. */
export function indexSolids(obstacles: readonly Obstacle[], reach: Float, context: BuildContext): Job {
  return context.job(solidIndexJob, { obstacles, reach, ceiling: context.edges === 'open' ? 0 : world.size.y });
}

/** Runs a block for each solid near the point: at least those within the index's reach, or `further` if it is given. */
export function forEachSolidNear(
  block: Block,
  index: Job,
  point: Vec3,
  visit: (block: Block, solid: KernelSolid) => void,
  further?: Float,
): void {
  forEachListed(block, cellRow(index, point, further), MOST_LISTED, (body, row) => visit(body, readSolid(index, row)));
}
