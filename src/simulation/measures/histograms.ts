import type { AgentTable } from '../../ir/agent-table';
import { columnsWith, type Binning } from '../../ir/columns';
import type { BareSimulation } from '../bare-simulation';
import type { SpeciesInfo } from '../bound-graph';

/** How a value is spread over the living agents of one species. */
export interface Histogram {
  readonly name: string;
  /** The ends of the first and the last bin. A bin holds its low end, and the last its high end too. */
  readonly low: number;
  readonly high: number;
  readonly counts: readonly number[];
  /** Those that fall outside. */
  readonly below: number;
  readonly above: number;
  /** Of all the values, and NaN of none. */
  readonly mean: number;
}

const MOST_BINS = 200;
/** In bins: 0.3 in 32 bits is a little under 0.3, and still belongs to the bin that starts there. */
const ROUNDING = 1e-5;

/** Like a Plot node's, their values are those of the last step, so before the first there are none. */
export function histogramsOf({ histograms }: SpeciesInfo, table: AgentTable, steps: number): Histogram[] {
  const columns = steps > 0 ? columnsWith(table.schema, 'histogram') : [];
  if (columns.length === 0) return [];
  const rows = table.rowsWhere((row) => table.isAlive(row));
  const names = new Set<string>();
  return columns.map((column) => {
    let { name } = column;
    for (let copy = 2; names.has(name); copy++) name = `${column.name} ${copy}`;
    names.add(name);
    return { name, ...countIntoBins(table.read(column, rows), histograms[column.key]!) };
  });
}

export function countIntoBins(values: Float32Array, asked: Binning): Omit<Histogram, 'name'> {
  const most = Math.min(Math.max(Math.round(asked.bins) || 1, 1), MOST_BINS);
  const isFixed = asked.high > asked.low && Number.isFinite(asked.high - asked.low);
  const { low, high, bins } = isFixed
    ? { low: typed(asked.low), high: typed(asked.high), bins: most }
    : roundBins(values, most);
  const counts = Array.from({ length: bins }, () => 0);
  let below = 0;
  let above = 0;
  let sum = 0;
  for (const value of values) {
    const place = ((value - low) / (high - low)) * bins;
    sum += value;
    if (isFixed && place < -ROUNDING) below++;
    else if (isFixed && place > bins + ROUNDING) above++;
    else counts[Math.min(Math.max(Math.floor(place + ROUNDING), 0), bins - 1)]!++;
  }
  return { low, high, counts, below, above, mean: sum / values.length };
}

/** The low end of a bin, or with the number of bins the high end of the last. */
export function edgeOf({ low, high, counts }: Omit<Histogram, 'name'>, bin: number): number {
  const edge = low + ((high - low) * bin) / counts.length;
  return Math.abs(edge) < (high - low) * 1e-12 ? 0 : Number(edge.toPrecision(12));
}

/** The decimal that a 32-bit float was typed as. */
function typed(value: number): number {
  const short = Number(value.toPrecision(7));
  return Math.fround(short) === value ? short : value;
}

/** Bins of 1, 2 or 5 times a power of ten, whose edges stay put while the values shift. Whole numbers get whole bins. */
function roundBins(values: Float32Array, most: number): Binning {
  if (values.length === 0) return { low: 0, high: 1, bins: 1 };
  const least = values.reduce((a, b) => Math.min(a, b));
  const greatest = values.reduce((a, b) => Math.max(a, b));
  const span = greatest - least || Math.abs(least) || 1;
  const areWhole = values.every((value) => Number.isInteger(value));
  const narrowest = Math.max(span / most, areWhole ? 1 : 0, Math.max(-least, greatest) * 1e-6);
  for (let power = Math.floor(Math.log10(narrowest)); ; power++)
    for (const width of [1, 2, 5].map((digit) => Number(`${digit}e${power}`))) {
      const first = Math.floor(least / width + ROUNDING);
      const bins = Math.floor(greatest / width + ROUNDING) - first + 1;
      // Values on both sides of zero always take two.
      if (width >= narrowest && bins <= Math.max(most, 2))
        return { low: first * width, high: (first + bins) * width, bins };
    }
}

export const HISTOGRAM_COLUMNS = ['step', 'time', 'species', 'histogram', 'low', 'high', 'count'];

/** The last four of those columns, for each bin. Values outside the bins get a row with one end empty. */
export function histogramRows(histogram: Histogram): (string | number)[][] {
  const { name, counts, below, above } = histogram;
  const edge = (bin: number): number => (bin < 0 || bin > counts.length ? NaN : edgeOf(histogram, bin));
  const row = (bin: number, count: number): (string | number)[] => [name, edge(bin), edge(bin + 1), count];
  return [
    ...(below > 0 ? [row(-1, below)] : []),
    ...counts.map((count, bin) => row(bin, count)),
    ...(above > 0 ? [row(counts.length, above)] : []),
  ];
}

/** Those of every species, as they are now. It waits for a read-back only where there are some. */
export function allHistograms(run: Pick<BareSimulation, 'species' | 'steps' | 'table'>): Histogram[][] {
  return run.species.map((each, index) =>
    Object.keys(each.histograms).length > 0 ? histogramsOf(each, run.table(index), run.steps) : [],
  );
}
