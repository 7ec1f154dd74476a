import { formatCount, LIMITS } from '../../document/limits';
import { fail } from '../../document/problems';
import { BYTE_ORDERS, bytesOf, checkSides, failCutOff } from './raster';
import type { Assumptions, Raster, ReadOptions } from './raster';
import { flipRows } from './survey';

type Layout = Required<Pick<ReadOptions, 'sample' | 'byteOrder'>>;

interface Samples extends Layout {
  readonly count: number;
  at(index: number): number;
}

const BYTES = { r16: 2, r32: 4 } as const;
const WORDS = { r16: '16-bit whole numbers', r32: '32-bit floats' } as const;
/** How many places are looked at for a guess. */
const PROBES = 4096;
/** The roughness of noise is above 1, and that of land far below. */
const NOISY = 0.5;

function samplesIn(view: DataView, layout: Layout): Samples {
  const isLittle = layout.byteOrder === 'little';
  const at =
    layout.sample === 'r16'
      ? (index: number) => view.getUint16(index * 2, isLittle)
      : (index: number) => view.getFloat32(index * 4, isLittle);
  return { ...layout, count: Math.floor(view.byteLength / BYTES[layout.sample]), at };
}

/** Places below a count, spread by the golden ratio so that they never line up with the rows. */
function probes(count: number): number[] {
  return Array.from({ length: count > 0 ? PROBES : 0 }, (_, probe) =>
    Math.floor(((probe * 0.618_033_988_75) % 1) * count),
  );
}

const isHeight = (value: number): boolean => value === 0 || (Math.abs(value) > 1e-12 && Math.abs(value) < 1e6);
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

/** The mean difference between samples that lie so far apart in the file. */
function stepOver(samples: Samples, gap: number): number {
  const pairs = probes(samples.count - gap).map((index) => [samples.at(index), samples.at(index + gap)] as const);
  return mean(pairs.filter((pair) => pair.every(isHeight)).map(([first, second]) => Math.abs(first - second)));
}

/** The step between neighbours, against the spread of the whole. */
function roughnessOf(samples: Samples): number {
  const values = probes(samples.count).map((index) => samples.at(index));
  const heights = values.filter(isHeight);
  const gaps = values.filter((value) => Number.isNaN(value) || Math.abs(value) > 3e38);
  if (heights.length === 0 || heights.length + gaps.length < values.length * 0.95) return Infinity;
  const middle = mean(heights);
  return stepOver(samples, 1) / (mean(heights.map((value) => Math.abs(value - middle))) || 1);
}

/** Land is smooth, and read in the wrong way it is noise. The commoner layout wins unless the other is clearly smoother. */
function guessSamples(view: DataView, { sample, byteOrder }: ReadOptions): Samples {
  const smoothest = (kind: Layout['sample']): Samples => {
    const [little, big] = BYTE_ORDERS.map((order) => samplesIn(view, { sample: kind, byteOrder: byteOrder ?? order }));
    return roughnessOf(big!) < roughnessOf(little!) * 0.8 ? big! : little!;
  };
  if (sample) return smoothest(sample);
  const whole = smoothest('r16');
  const floats = smoothest('r32');
  return view.byteLength % 4 === 0 && roughnessOf(whole) > Math.max(NOISY, roughnessOf(floats)) ? floats : whole;
}

/** The length of row at which each sample is most like the one below it. */
function guessColumns(samples: Samples): number | undefined {
  const { count } = samples;
  const side = Math.sqrt(count);
  const fitting = Array.from({ length: LIMITS.heightmapSide - 1 }, (_, index) => index + 2)
    .filter((columns) => count % columns === 0 && count / columns >= 2 && count / columns <= LIMITS.heightmapSide)
    .map((columns) => ({ columns, step: stepOver(samples, columns) }))
    // The true length does better than one a sample off, and that of a file cut off in mid-row is not among these.
    .filter(({ columns, step }) => step < Math.min(stepOver(samples, columns - 1), stepOver(samples, columns + 1)))
    .filter(({ step }) => step < stepOver(samples, 1) * 4);
  const [best] = fitting.sort((a, b) => a.step - b.step);
  if (!Number.isInteger(side)) return best?.columns;
  return best && best.step < stepOver(samples, side) / 2 ? best.columns : side;
}

/** What a name such as `alps_1024x512.r16` tells. */
export function readingInName(name: string, bytes: number): ReadOptions {
  const sample = /\.r16$/i.test(name) ? 'r16' : /\.[rf]32$/i.test(name) ? 'r32' : undefined;
  const [, columns = NaN, rows = NaN] = (/(\d+)\s*[x×]\s*(\d+)/i.exec(name) ?? []).map(Number);
  return { sample, columns: [2, 4].includes(bytes / (columns * rows)) ? columns : undefined };
}

export async function readRaw(file: Blob, wanted: ReadOptions): Promise<Raster> {
  const size = `${formatCount(file.size)} bytes`;
  const tooBig = `Its ${size} are over the limit of ${formatCount(LIMITS.heightmapSide)} samples a side.`;
  if (file.size > LIMITS.heightmapSide ** 2 * BYTES[wanted.sample ?? 'r32']) fail('limit', tooBig);
  const samples = guessSamples(new DataView((await bytesOf(file)).buffer), wanted);
  const { sample, byteOrder, count } = samples;
  if (count > LIMITS.heightmapSide ** 2) fail('limit', tooBig);
  if (file.size % BYTES[sample] !== 0) failCutOff(`${size} are not a whole number of ${WORDS[sample]}`);
  const columns = wanted.columns ?? guessColumns(samples);
  if (columns === undefined || count % columns !== 0) {
    const fault = columns === undefined ? 'make no square' : `do not fill rows of ${formatCount(columns)}`;
    fail('format', `Its ${formatCount(count)} samples ${fault}: the file is cut off, or needs its number of columns.`);
  }
  const height = count / columns;
  checkSides(columns, height);

  const values = new Float32Array(count);
  let isFractions = true;
  for (let index = 0; index < count; index++) {
    const value = (values[index] = samples.at(index));
    if (value > 1 || (value < 0 && value > -9999)) isFractions = false;
  }
  const assumed: Assumptions = {};
  if (!wanted.sample) assumed.sample = `Its samples were taken for ${WORDS[sample]}.`;
  if (!wanted.byteOrder) assumed.byteOrder = `Its bytes were taken to be ${byteOrder}-endian.`;
  if (!wanted.columns) assumed.columns = `It was taken to have ${formatCount(height)} rows of ${formatCount(columns)}.`;
  const { firstRow = 'north' } = wanted;
  if (!wanted.firstRow)
    assumed.firstRow = 'Its first row was taken for the north edge. In Unity’s files it is the south.';
  if (firstRow === 'south') flipRows({ values, width: columns, height });
  return {
    format: `RAW ${sample}`,
    width: columns,
    height,
    values,
    // Terrain generators write floats from 0 to 1.
    isMetres: sample === 'r32' && !isFractions,
    reading: { sample, byteOrder, columns, firstRow },
    assumed,
  };
}
