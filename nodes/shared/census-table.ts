import { bool, int, procedure, self } from '../../src/sdk';
import type { Bool, BuildContext, Census, Float, Int, Job, Triple } from '../../src/sdk';

// A table in which an agent finds an entry of its own. Its first row holds the number of species. A row for each then
// holds its tag, its first entry and how many it has. An entry starts with its key, and the keys ascend.

/** The seconds between a planner's censuses. */
export const CENSUS_SECONDS = 0.2;

const MOST_SPECIES = 4096;
const MOST_HALVINGS = 24;

export type Counted = Census['species'][number];

export interface CensusPage {
  readonly species: Counted;
  /** Its entries, one after another. */
  readonly entries: readonly number[];
}

export function tripleAt(values: Float32Array, index: number): Triple {
  return [values[index * 3]!, values[index * 3 + 1]!, values[index * 3 + 2]!];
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
    table.set([species.told.tag![0] ?? -1, row, entries.length / 4 / rowsEach], (1 + index) * 4);
    table.set(entries, row * 4);
    row += entries.length / 4;
  });
  table.set(appendix, end * 4);
  return table;
}

/** The first row of the agent's entry in the table of a live job. */
export function findEntry(
  job: Job,
  key: Float,
  rowsEach: number,
  context: BuildContext,
): { row: Int; isFound: Bool; appendix: Int } {
  const tag = self.salt.shiftRight(8).toFloat();
  context.tell(job, 'tag', tag, tag);
  const found = procedure((block) => {
    const [row, isFound] = [block.variable(int(0)), block.variable(bool(false))];
    block.repeat(job.row(0).x.toInt(), MOST_SPECIES, (each, index) => {
      const page = job.row(index.add(1));
      each.when(page.x.eq(tag), (own) => {
        const [low, high] = [own.variable(int(0)), own.variable(page.z.toInt())];
        own.repeat(MOST_HALVINGS, MOST_HALVINGS, (search) => {
          search.breakIf(search.get(isFound).or(search.get(low).ge(search.get(high))));
          const middle = search.get(low).add(search.get(high)).shiftRight(1);
          const at = page.y.toInt().add(middle.mul(rowsEach));
          const isBefore = job.row(at).x.lt(key);
          search.set(row, at);
          search.set(isFound, job.row(at).x.eq(key));
          search.set(low, isBefore.select(middle.add(1), search.get(low)));
          search.set(high, isBefore.select(search.get(high), middle));
        });
      });
    });
    return { row: block.get(row), isFound: block.get(isFound) };
  });
  return { ...found, appendix: job.row(0).y.toInt() };
}
