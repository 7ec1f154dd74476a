import { fail } from '../../document/problems';
import type { Raster, ReadOptions } from './raster';

/** A picture in grey, grey and alpha, RGB or RGBA. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly bits: number;
  readonly data: Uint8Array | Uint16Array;
}

type Encoding = NonNullable<ReadOptions['encoding']>;

const HEIGHT_OF: Readonly<Record<Encoding, (red: number, green: number, blue: number) => number>> = {
  grey: (red, green, blue) => (red === green && red === blue ? red : 0.2126 * red + 0.7152 * green + 0.0722 * blue),
  // Black is far below any sea bed, and is how tiles mark a gap.
  terrarium: (red, green, blue) => (red + green + blue > 0 ? red * 256 + green + blue / 256 - 32_768 : NaN),
  'terrain-rgb': (red, green, blue) =>
    red + green + blue > 0 ? (red * 65_536 + green * 256 + blue) / 10 - 10_000 : NaN,
};

const ASSUMED: Readonly<Record<Encoding, string>> = {
  grey: 'It is in colour, and its brightness was taken for height.',
  terrarium: 'Its colours were taken for a Terrarium tile: R × 256 + G + B / 256 − 32,768 m.',
  'terrain-rgb': 'Its colours were taken for a Terrain-RGB tile: (R × 65,536 + G × 256 + B) / 10 − 10,000 m.',
};

/** The reds that heights on Earth have in each kind of tile. */
const EARTHLY_REDS = [
  ['terrarium', 85, 163],
  ['terrain-rgb', 0, 2],
] as const;

/** Nothing where every pixel is grey. */
function guessEncoding({ data, channels, bits }: Pixels): Encoding | undefined {
  let isGrey = true;
  let least = Infinity;
  let most = 0;
  let together = 0;
  let before = -1;
  for (let at = 0; at < data.length; at += channels) {
    const red = data[at]!;
    const green = data[at + 1]!;
    const blue = data[at + 2]!;
    if (red + green + blue === 0 || (channels === 4 && data[at + 3] === 0)) continue;
    isGrey &&= red === green && red === blue;
    least = Math.min(least, red);
    most = Math.max(most, red);
    if (before >= 0) together += (red - data[before]!) * (green - data[before + 1]!);
    before = at;
  }
  if (isGrey) return undefined;
  // In a picture red and green rise together. In a tile they are digits, and green drops when red carries.
  const mayBeTile = bits === 8 && together <= 0;
  return EARTHLY_REDS.find(([, low, high]) => mayBeTile && least >= low && most <= high)?.[0] ?? 'grey';
}

/** A pixel that is wholly clear has no data. */
export function rasterOfPixels(pixels: Pixels, container: string, wanted: ReadOptions): Raster {
  const { width, height, channels, bits, data } = pixels;
  const isColour = channels >= 3;
  const guess = isColour && !wanted.encoding ? guessEncoding(pixels) : undefined;
  const encoding = wanted.encoding ?? guess ?? 'grey';
  const format = `${bits}-bit ${isColour ? 'colour' : 'grey'} ${container}`;
  if (encoding !== 'grey' && !(isColour && bits === 8))
    fail('format', `A ${encoding} tile has 8-bit colours, and this is a ${format}.`);
  const values = new Float32Array(width * height);
  const heightOf = HEIGHT_OF[encoding];
  const hasAlpha = channels % 2 === 0;
  for (let index = 0, at = 0; index < values.length; index++, at += channels) {
    if (hasAlpha && data[at + channels - 1] === 0) values[index] = NaN;
    else values[index] = isColour ? heightOf(data[at]!, data[at + 1]!, data[at + 2]!) : data[at]!;
  }
  const assumed = guess ? { encoding: ASSUMED[guess] } : {};
  const reading = { noData: 'none', ...(isColour && bits === 8 && { encoding }) } as const;
  return { format, width, height, values, isMetres: encoding !== 'grey', reading, assumed };
}
