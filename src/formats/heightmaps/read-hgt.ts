import { formatCount } from '../../document/limits';
import { fail } from '../../document/problems';
import { DEGREE } from './coordinate-system';
import { bytesOf, checkSides, type Raster } from './raster';

const VOID = -32_768;
/** Far north, tiles of one arc second keep every other column. */
const NARROW = [1801, 3601] as const;

/** An SRTM tile: one degree square in big-endian whole metres, with its south-west corner in its name. */
export async function readHgt(file: Blob, name: string): Promise<Raster> {
  const count = file.size / 2;
  const [width, height] = count === NARROW[0] * NARROW[1] ? NARROW : [Math.sqrt(count), Math.sqrt(count)];
  if (!Number.isInteger(width))
    fail(
      'format',
      `The file is cut off, or is no SRTM tile: its ${formatCount(file.size)} bytes make no square, such as 1,201 or 3,601 a side.`,
    );
  checkSides(width, height);
  const view = new DataView((await bytesOf(file)).buffer);
  const values = new Float32Array(count);
  for (let at = 0; at < count; at++) values[at] = view.getInt16(at * 2);
  const [, half, degrees] = /([ns])([0-8]\d|90)_?[ew]\d{3}/i.exec(name) ?? [];
  const south = half === undefined ? -0.5 : Number(degrees) * (/s/i.test(half) ? -1 : 1);
  const across = 1 / (width - 1);
  const down = 1 / (height - 1);
  return {
    format: 'SRTM tile',
    width,
    height,
    values,
    isMetres: true,
    survey: { transform: [0, across, 0, south + 1 + down / 2, 0, -down], system: { radians: DEGREE, heightUnit: 1 } },
    reading: { noData: VOID },
    assumed: {},
    remarks:
      half === undefined
        ? [
            'Its name gives no latitude, so it was taken to lie on the equator. For its true width, name it as in N46E007.hgt.',
          ]
        : [],
  };
}
