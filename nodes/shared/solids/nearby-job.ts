import { clamp } from '../../../src/geometry/clamp';
import { columnAt, rowAt, type Lattice } from '../../../src/geometry/lattice';
import type { JobDefinition, JobResult, Solids } from '../../../src/sdk';
import { HEADER_ROWS, latticeFor, packNearby, type NearbyItem } from '../maths/cell-lists';
import { PagedTable } from '../maths/paged-table';
import { countSolids, overlapOf } from './bulk';
import { changesBetween, isSameData } from './changed-solids';

/** An index of no more entries than this is made again when one leaves its cells. */
const FEW = 64;
/** So is any, when more than this share of its entries are new. */
const MOST_CHANGED = 0.25;
/** A reach that follows a speed may change on each frame, so an index that has to change it takes this much more. */
const SPARE_REACH = 1.3;
const LEAST_REACH = 1e-3;
const MOST_REACH = 1e9;
const USUAL_OVERLAP = 100;

interface NearbyInput {
  readonly obstacles: readonly Solids[];
  readonly reach: number;
}

interface NearbyIndex<Input> extends JobResult {
  readonly input: Input;
  /** That of its lists, which is at least the input's. */
  readonly reach: number;
  readonly count: number;
  readonly lattice: Lattice | undefined;
}

/**
 * A job that lists in each cell the pieces of obstacles that are within reach of it. When a few of them move, it changes
 * only the lists that they leave and enter. `itemsOf` may be given a part of the obstacle at that index.
 */
export function nearbyJob<Input extends NearbyInput>(
  name: string,
  itemsOf: (obstacle: Solids, input: Input, index: number) => readonly NearbyItem[],
): JobDefinition<Input, NearbyIndex<Input>> {
  const whole = (input: Input, wanted: number, isHurried: boolean): NearbyIndex<Input> => {
    const reach = clamp(wanted, LEAST_REACH, MOST_REACH);
    const given = { ...input, reach };
    const items = input.obstacles.flatMap((obstacle, index) => itemsOf(obstacle, given, index));
    const lattice = latticeFor(items, reach, isHurried ? clamp(Math.sqrt(items.length) * 4, 16, 256) : undefined);
    return { table: packNearby(items, reach, lattice), input, reach, count: items.length, lattice };
  };
  return {
    name,
    demand({ obstacles, reach }, { agents, worldSize }) {
      const count = countSolids(obstacles);
      const heaped = (margin: number): number =>
        count > USUAL_OVERLAP ? Math.max(overlapOf(obstacles, worldSize, margin) - USUAL_OVERLAP, 0) : 0;
      // Where solids are heaped up, each agent meets them all as it is spawned, and at every step.
      const meeting = agents * (heaped(0) * 1000 + heaped(reach) * 5);
      // Each program that reads the table has a copy.
      return { effort: count * 3000 + meeting, bytes: Math.min(count, 50_000) * 800 };
    },
    run: (input) => whole(input, input.reach, false),
    repair(input, before) {
      const { reach } = before;
      if (!isSameData({ ...input, obstacles: 0, reach }, { ...before.input, obstacles: 0, reach })) return undefined;
      const wanted = clamp(input.reach, LEAST_REACH, MOST_REACH);
      if (wanted > reach || wanted < reach / SPARE_REACH ** 3) return whole(input, wanted * SPARE_REACH, true);
      const given = { ...input, reach };
      const changes = changesBetween(before.input.obstacles, input.obstacles);
      const removed = changes.flatMap((change) => itemsOf(change.removed, given, change.index));
      const added = changes.flatMap((change) => itemsOf(change.added, given, change.index));
      if (removed.length + added.length === 0) return { ...before, input };
      const { lattice } = before;
      const count = before.count - removed.length + added.length;
      const isOutgrown = !lattice || (count <= FEW && added.some((item) => !isOver(lattice, item)));
      if (isOutgrown || count === 0 || added.length > count * MOST_CHANGED) return whole(input, reach, true);
      const table = new PagedTable(before);
      for (const item of removed) for (const list of listsOf(lattice, item)) takeOut(table, list, item.rows);
      for (const item of added) for (const list of listsOf(lattice, item)) putIn(table, list, item.rows);
      return { pages: table.pages, input, reach, count, lattice };
    },
  };
}

function isOver({ left, near, cell, across, down }: Lattice, { box: { low, high } }: NearbyItem): boolean {
  return low[0] >= left && low[1] >= near && high[0] <= left + across * cell && high[1] <= near + down * cell;
}

/** Where the rows of the item's lists are: that of every entry, and those of the cells under it. */
function listsOf(lattice: Lattice, { box: { low, high } }: NearbyItem): number[] {
  const lists = [(HEADER_ROWS - 1) * 4];
  for (let row = rowAt(lattice, low[1]); row <= rowAt(lattice, high[1]); row++)
    for (let column = columnAt(lattice, low[0]); column <= columnAt(lattice, high[0]); column++)
      lists.push((HEADER_ROWS + row * lattice.across + column) * 4);
  return lists;
}

// A list's row holds its first row and its length. Once it has been changed, the last lane holds how many it has room for.

function takeOut(table: PagedTable, list: number, entry: readonly number[]): void {
  const count = table.get(list + 1);
  const first = table.get(list) * 4;
  const last = first + (count - 1) * entry.length;
  let at = last;
  while (at >= first && !table.holds(at, entry)) at -= entry.length;
  if (at < first) return;
  for (let part = 0; part < entry.length; part++) table.set(at + part, table.get(last + part));
  table.set(list + 1, count - 1);
  table.set(list + 3, Math.max(count, table.get(list + 3)));
}

function putIn(table: PagedTable, list: number, entry: readonly number[]): void {
  const count = table.get(list + 1);
  let first = table.get(list) * 4;
  if (count >= table.get(list + 3)) {
    const room = count + 2 + (count >> 2);
    const moved = table.grow(room * entry.length);
    for (let part = 0; part < count * entry.length; part++) table.set(moved + part, table.get(first + part));
    first = moved;
    table.set(list, first / 4);
    table.set(list + 3, room);
  }
  entry.forEach((value, part) => table.set(first + count * entry.length + part, value));
  table.set(list + 1, count + 1);
}
