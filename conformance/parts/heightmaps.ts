import { existsSync, openAsBlob, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../src/document/problems';
import { decodeText } from '../../src/document/text';
import { unpackHeights } from '../../src/document/packed-heights';
import { rangeOf, type Raster } from '../../src/formats/heightmaps/raster';
import { packMap, loadHeightmap, WHOLE, type LoadedHeightmap } from '../../src/maps/pack-map';
import type { Check, Part } from '../check';

/** An entry of expected.json. */
interface Expected {
  readonly file: string;
  readonly width: number;
  readonly height: number;
  readonly min: number;
  readonly max: number;
  readonly nodataCells?: number;
  readonly samples: readonly { readonly x: number; readonly y: number; readonly value: number }[];
}

/** One rounding to a 32-bit float. */
const TOLERANCE = 2 ** -23;

function missesIn({ width, height, values }: Raster, expected: Expected): string[] {
  const { low, high, missing } = rangeOf(values);
  const exactly = [
    ['width', width, expected.width],
    ['height', height, expected.height],
    ['cells with no data', missing, expected.nodataCells ?? 0],
  ] as const;
  const nearly = [
    ['lowest', low, expected.min],
    ['highest', high, expected.max],
    ...expected.samples.map(({ x, y, value }) => [`(${x}, ${y})`, values[y * width + x] ?? NaN, value] as const),
  ] as const;
  return [
    ...exactly.filter(([, read, wanted]) => read !== wanted),
    ...nearly.filter(([, read, wanted]) => !(Math.abs(read - wanted) <= Math.abs(wanted) * TOLERANCE)),
  ].map(([what, read, wanted]) => `${what} is ${read}, not ${wanted}`);
}

/** The furthest that a height moves on its way into a graph, as a share of the range. */
function lossInGraph(survey: LoadedHeightmap): number {
  const { values, width, height } = survey.raster;
  const { low, high } = rangeOf(values);
  const { levels } = unpackHeights(packMap(survey, WHOLE, Math.max(width, height)).file.data);
  const top = rangeOf(levels).high || 1;
  const lossAt = (value: number, at: number): number => Math.abs((value - low) / (high - low || 1) - levels[at]! / top);
  return values.reduce((most, value, at) => Math.max(most, lossAt(value, at) || 0), 0);
}

/** The reader is told nothing but the file's name, as when it is dropped on the editor. */
async function checkFile(folder: string, expected: Expected): Promise<Check> {
  const { file } = expected;
  try {
    const survey = await loadHeightmap(await openAsBlob(join(folder, file)), file, undefined, {});
    const { format, width, height } = survey.raster;
    const loss = lossInGraph(survey) * 65_535;
    const misses = [
      ...missesIn(survey.raster, expected),
      ...(loss <= 1 ? [] : [`a graph loses ${loss} of 65,535 levels`]),
    ];
    const agreed = `${format}, ${width} × ${height}; range, no-data and ${expected.samples.length} samples agree`;
    return { passed: misses.length === 0, report: `${file}: ${misses.join('; ') || agreed}` };
  } catch (error) {
    return { passed: false, report: `${file}: ${messageOf(error)}` };
  }
}

export default {
  needsFolder: true,
  async *check(references) {
    const folder = join(references, 'heightmaps');
    const list = join(folder, 'expected.json');
    if (!existsSync(list)) return yield { skipped: `There is no ${list}.` };
    let entries: Expected[];
    try {
      entries = [...(JSON.parse(decodeText(readFileSync(list))) as Expected[])];
    } catch (error) {
      return yield { passed: false, report: `${list} is not a list of heightmaps: ${messageOf(error)}` };
    }
    if (entries.length === 0) yield { skipped: `${list} lists no heightmap.` };
    for (const expected of entries) yield await checkFile(folder, expected);
  },
} satisfies Part;
