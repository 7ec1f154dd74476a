import { int, procedure, type Bool, type Float, type Int, type Job } from '../../../src/sdk';

const MOST_HALVINGS = 24;

/** One number of a table that is a plain list, and so holds four to a row. */
export function numberAt(table: Job, index: Int): Float {
  const { x, y, z, w } = table.row(index.shiftRight(2));
  const isEven = index.bitAnd(1).eq(0);
  return index.bitAnd(2).eq(0).select(isEven.select(x, y), isEven.select(z, w));
}

/** Interpolates such a list, laid out in rows of `width`, between the number at `first` and the three beyond it. */
export function numberBetween(table: Job, first: Int, width: Int | number, across: Float, down: Float): Float {
  const along = (index: Int): Float => numberAt(table, index).mix(numberAt(table, index.add(1)), across);
  return along(first).mix(along(first.add(width)), down);
}

/** By bisection, the last index below `count` that passes a test which only the first few pass. With none it is 0. */
export function lastWhere(count: Int, passes: (index: Int) => Bool): Int {
  return procedure((block) => {
    const low = block.variable(int(0));
    const high = block.variable(count);
    block.repeat(count.sub(1), MOST_HALVINGS, (halve) => {
      const from = halve.get(low);
      const to = halve.get(high);
      halve.breakIf(to.sub(from).le(1));
      const middle = from.add(to).shiftRight(1);
      const isLater = passes(middle);
      halve.set(low, isLater.select(middle, from));
      halve.set(high, isLater.select(to, middle));
    });
    return { index: block.get(low) };
  }).index;
}
