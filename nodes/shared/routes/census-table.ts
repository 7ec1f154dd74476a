import { int, procedure, self } from '../../../src/sdk';
import type { Bool, BuildContext, Census, Float, Int, Job } from '../../../src/sdk';
import { lastWhere } from '../maths/tables';

// A table in which an agent finds an entry of its own. Its first row holds the number of species. A row for each then
// holds its tag, its first entry and how many it has. An entry starts with its key, and the keys ascend.

/** The seconds between a planner's censuses. */
export const CENSUS_SECONDS = 0.2;

const MOST_SPECIES = 4096;

export type SpeciesCensus = Census['species'][number];

interface CensusPage {
  readonly species: SpeciesCensus;
  /** Its entries, one after another. */
  readonly entries: readonly number[];
}

/** `appendix` is further rows, which start at the row that `findEntry` gives. */
export function censusTable(
  pages: readonly CensusPage[],
  rowsEach: number,
  appendix: readonly number[] = [],
): Float32Array {
  const end = pages.reduce((rows, { entries }) => rows + entries.length / 4, 1 + pages.length);
  const table = new Float32Array(end * 4 + appendix.length);
  table.set([pages.length, end]);
  let row = 1 + pages.length;
  pages.forEach(({ species, entries }, index) => {
    table.set([species.reports.tag![0] ?? -1, row, entries.length / 4 / rowsEach], (1 + index) * 4);
    table.set(entries, row * 4);
    row += entries.length / 4;
  });
  table.set(appendix, end * 4);
  return table;
}

/** The first row of the agent's entry in the table of a live job, or in another `table` that was made from its census. */
export function findEntry(
  job: Job,
  key: Float,
  rowsEach: number,
  context: BuildContext,
  table = job,
): { row: Int; isFound: Bool; appendix: Int } {
  const tag = self.salt.shiftRight(8).toFloat();
  context.report(job, 'tag', tag, tag);
  const page = procedure((block) => {
    const first = block.variable(int(0));
    const count = block.variable(int(0));
    block.repeat(table.row(0).x.toInt(), MOST_SPECIES, (each, index) => {
      const { x, y, z } = table.row(index.add(1));
      each.when(x.eq(tag), (own) => {
        own.set(first, y.toInt());
        own.set(count, z.toInt());
      });
    });
    return { first: block.get(first), count: block.get(count) };
  });
  const rowOf = (entry: Int): Int => page.first.add(entry.mul(rowsEach));
  const row = rowOf(lastWhere(page.count, (entry) => table.row(rowOf(entry)).x.le(key)));
  return { row, isFound: page.count.gt(0).and(table.row(row).x.eq(key)), appendix: table.row(0).y.toInt() };
}
