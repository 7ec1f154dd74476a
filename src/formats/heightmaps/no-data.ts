import type { Raster } from './raster';

/** What elevation files put where they have no data, whether or not they say so. */
const USUAL_MARKS = [-9999, -32_767, -32_768, -99_999];
/** No height is this far out, and the marks that are, such as the lowest float, come rounded in many ways. */
const ABSURD = 1e30;

/** Turns the cells that hold the file's mark, or the user's, into NaN. With neither, it looks for a usual mark. */
export function markNoData(raster: Raster, wanted: number | 'none' | undefined): Raster {
  const { values } = raster;
  const stated = wanted ?? raster.reading.noData;
  // Numbers that are yet to be scaled may be anything.
  const isSought = stated === undefined && (raster.survey?.scale ?? 1) === 1;
  const found = isSought ? USUAL_MARKS.find((mark) => values.includes(mark)) : undefined;
  const noData = stated ?? found;
  const mark = typeof noData === 'number' ? Math.fround(noData) : NaN;
  for (let at = 0; at < values.length; at++)
    if (values[at] === mark || Math.abs(values[at]!) > ABSURD) values[at] = NaN;
  const assumed = found === undefined ? {} : { noData: `Cells of ${found} were taken to have no data.` };
  return { ...raster, reading: { ...raster.reading, noData }, assumed: { ...raster.assumed, ...assumed } };
}

export type Grid = Pick<Raster, 'width' | 'height' | 'values'>;

/** For each new sample along an axis, edge to edge: the old ones under it and their weights. */
function tentsAlong(from: number, to: number): { first: number; weights: number[] }[] {
  const stride = (from - 1) / (to - 1);
  return Array.from({ length: to }, (_, index) => {
    const centre = index * stride;
    // A tent that hung over an edge would pull the edge's height inwards.
    const reach = Math.max(1, Math.min(stride, centre + 1, from - centre));
    const first = Math.max(0, Math.ceil(centre - reach));
    const last = Math.min(from - 1, Math.floor(centre + reach));
    const weights = Array.from({ length: last - first + 1 }, (__, at) => 1 - Math.abs(first + at - centre) / reach);
    return { first, weights };
  });
}

/** The same ground with other numbers of samples. A sample has no data only where none under it has. */
export function resample(grid: Grid, width: number, height: number): Grid {
  /** Resamples the rows, and turns them into columns. */
  const pass = ({ values, width: before, height: rows }: Grid, after: number): Grid => {
    const result = new Float32Array(after * rows);
    const tents = tentsAlong(before, after);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < after; column++) {
        const { first, weights } = tents[column]!;
        let sum = 0;
        let total = 0;
        for (let at = 0; at < weights.length; at++) {
          const value = values[row * before + first + at]!;
          if (Number.isNaN(value)) continue;
          // Never quite nothing, so that a lone cell of data cannot fall between two tents.
          const weight = weights[at]! + 1e-9;
          sum += value * weight;
          total += weight;
        }
        result[column * rows + row] = sum / total;
      }
    }
    return { values: result, width: rows, height: after };
  };
  return pass(pass(grid, width), height);
}

/** How many cell updates the smoothing of one level may take, within these numbers of sweeps. */
const SMOOTHING_WORK = 2e7;
const FEWEST_SWEEPS = 8;
const MOST_SWEEPS = 2000;
const OVERSHOOT = 1.7;

/**
 * Stretches a membrane over the cells with no data, which makes no pit and no peak. A coarser copy is filled first and
 * gives the start. At least one cell must have data.
 */
export function fillHoles(grid: Grid): void {
  const { width, height, values } = grid;
  const holes = new Uint32Array(values.reduce((count, value) => count + +Number.isNaN(value), 0));
  if (holes.length === 0) return;
  for (let at = 0, count = 0; at < values.length; at++) if (Number.isNaN(values[at])) holes[count++] = at;

  if (Math.max(width, height) > 4) {
    const coarse = resample(grid, (width >> 1) + 1, (height >> 1) + 1);
    fillHoles(coarse);
    const start = resample(coarse, width, height).values;
    for (const at of holes) values[at] = start[at]!;
  } else {
    const known = values.find((value) => !Number.isNaN(value))!;
    for (const at of holes) values[at] = known;
  }

  const sweeps = Math.min(Math.max(Math.round(SMOOTHING_WORK / holes.length), FEWEST_SWEEPS), MOST_SWEEPS);
  for (let left = sweeps; left > 0; left--) {
    // Going past the mean settles sooner, and the last sweeps take out the ripples that it leaves.
    const pull = left > FEWEST_SWEEPS ? OVERSHOOT : 1;
    for (let index = 0; index < holes.length; index++) {
      const at = holes[index]!;
      const column = at % width;
      const beside = values[column > 0 ? at - 1 : at + 1]! + values[column < width - 1 ? at + 1 : at - 1]!;
      const along =
        values[at >= width ? at - width : at + width]! + values[at + width < values.length ? at + width : at - width]!;
      values[at]! += ((beside + along) / 4 - values[at]!) * pull;
    }
  }
}
