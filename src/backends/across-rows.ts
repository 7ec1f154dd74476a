// The tallies and pairings of a pass, for rows that are in memory.
import { EMPTY_TOTAL } from '../ir/kernel';
import { NO_PARTNER, type Pass, type Program, type Tally } from '../ir/plan';

/** Tickets are sorted into bins by their top bits, to find about the lowest without sorting all. */
const BIN_SHIFT = 14;
const ROWS = 2 ** 24;

export function tallyCount({ passes }: Program): number {
  return passes.reduce((count, { tallies }) => count + (tallies?.length ?? 0), 0);
}

export function worksAcrossRows({ tallies, pairings }: Pass): boolean {
  return tallies !== undefined || pairings !== undefined;
}

/** `rows` are what the pass has written, and `totals` has four floats for each tally. */
export function workAcrossRows(pass: Pass, rows: Float32Array, width: number, totals: Float32Array): void {
  for (const tally of pass.tallies ?? []) takeTally(tally, rows, width, totals);
  for (const column of pass.pairings ?? []) pairOff(column, rows, width);
}

/** Sums have 64 bits, so that the order of the rows does not show in the 32 that are kept. */
function takeTally({ index, column, how }: Tally, rows: Float32Array, width: number, totals: Float32Array): void {
  how.forEach((kind, lane) => {
    if (!kind) return;
    let total = EMPTY_TOTAL[kind];
    const first = column + lane;
    if (kind === 'sum') for (let at = first; at < rows.length; at += width) total += rows[at]!;
    else if (kind === 'min') for (let at = first; at < rows.length; at += width) total = Math.min(total, rows[at]!);
    else for (let at = first; at < rows.length; at += width) total = Math.max(total, rows[at]!);
    totals[index * 4 + lane] = total;
  });
}

function pairOff(column: number, rows: Float32Array, width: number): void {
  let seekers = 0;
  let offers = 0;
  for (let at = column; at < rows.length; at += width) {
    seekers += +(rows[at]! < 0);
    offers += +(rows[at]! > 0);
  }
  const pairs = Math.min(seekers, offers);
  const [first, second] = [-1, 1].map((side) => (pairs > 0 ? firstRows(rows, column, width, side, pairs) : []));
  for (let at = column; at < rows.length; at += width)
    rows[at] = rows[at] === 0 ? NO_PARTNER.unasked : NO_PARTNER.unmatched;
  for (let pair = 0; pair < pairs; pair++) {
    rows[first![pair]! * width + column] = second![pair]!;
    rows[second![pair]! * width + column] = first![pair]!;
  }
}

/** At least so many rows whose tickets have the sign of `side`, in order from the ticket nearest to zero. */
function firstRows(rows: Float32Array, column: number, width: number, side: number, wanted: number): Float64Array {
  const bins = new Int32Array((ROWS >> BIN_SHIFT) + 1);
  for (let at = column; at < rows.length; at += width)
    if (rows[at]! * side > 0) bins[(rows[at]! * side) >> BIN_SHIFT]!++;
  let count = 0;
  let limit = 0;
  while (count < wanted) count += bins[limit++]!;
  // Ticket and row share one number, which sorts many times faster than with a callback.
  const keys = new Float64Array(count);
  for (let at = column, row = 0, found = 0; found < count; at += width, row++) {
    const ticket = rows[at]! * side;
    if (ticket > 0 && ticket >> BIN_SHIFT < limit) keys[found++] = ticket * ROWS + row;
  }
  return keys.sort().map((key) => key % ROWS);
}
