// Values as colours. The shades darken steadily, so they keep their order in black and white.
import { zlibSync } from 'fflate';
import type { JSX } from 'preact';
import { formatColour, rgb } from '../document/colour';
import { toBase64 } from '../document/embedded';
import type { Pair } from '../document/types';
import { PNG_SIGNATURE, pngChunk } from '../formats/heightmaps/png-chunks';
import { LABEL, levelScale, pointText, Tick, widestTick, type Drawing } from './axes';
import { INK, Text, wrapped } from './text';

const STOPS = ['#f6fae4', '#b4e0bd', '#52b3c4', '#2a64ad', '#10205c'].map(rgb);
const NO_VALUE = '#d0d0d0';
const SHADES = 255;
const BAR_HEIGHT = 10;

/** By shade, and last that of no value. */
const PALETTE = Array.from({ length: SHADES + 1 }, (_, shade) => {
  const place = (shade / (SHADES - 1)) * (STOPS.length - 1);
  const stop = Math.min(Math.floor(place), STOPS.length - 2);
  const mixed = STOPS[stop]!.map((part, at) => part + (STOPS[stop + 1]![at]! - part) * (place - stop));
  return (shade === SHADES ? rgb(NO_VALUE) : mixed).map((part) => Math.round(part * 255));
});

export interface Shading {
  readonly shadeOf: (value: number) => number;
  /** The legend. */
  readonly bar: Drawing;
}

export function shadingOver(extent: Pair | undefined, name: string, width: number): Shading {
  const margin = widestTick(levelScale({ extent, isTight: true }, width)) / 2 + 2;
  const length = Math.min(320, width - 2 * margin);
  const left = (width - length) / 2;
  const { ticks, share } = levelScale({ extent, isTight: true }, length);
  const label = wrapped(name, width, LABEL);
  const ramp = Uint8Array.from({ length: SHADES }, (_, shade) => shade);
  const marks = ticks.map(({ value }) => `M${pointText(left + share(value) * length, BAR_HEIGHT)}v4`);
  const content = (
    <>
      <Pixels shades={ramp} columns={SHADES} x={left} y={0} width={length} height={BAR_HEIGHT} />
      <rect x={left} width={length} height={BAR_HEIGHT} stroke={INK} stroke-width={0.6} />
      <path d={marks.join('')} stroke={INK} />
      {ticks.map(({ value, text }) => (
        <Tick text={text} x={left + share(value) * length} y={BAR_HEIGHT + 13} anchor="middle" />
      ))}
      <Text block={label} x={width / 2} y={BAR_HEIGHT + 22} anchor="middle" />
    </>
  );
  return {
    shadeOf: (value) =>
      Number.isFinite(value) ? Math.round(Math.min(Math.max(share(value), 0), 1) * (SHADES - 1)) : SHADES,
    bar: { content, height: BAR_HEIGHT + 22 + label.height },
  };
}

export function colourOf(shade: number): string {
  const [red, green, blue] = PALETTE[shade]!;
  return formatColour((red! << 16) | (green! << 8) | blue!);
}

export function inkOn(shade: number): string {
  return shade < SHADES && shade > SHADES * 0.66 ? '#fff' : '#000';
}

interface PixelsProps extends Readonly<Record<'x' | 'y' | 'width' | 'height' | 'columns', number>> {
  readonly shades: Uint8Array;
}

/** Some programs blur a picture that they enlarge, so each cell is given enough pixels to stay sharp. */
const FEWEST_PIXELS = 600;

/** Cells that are too many to be shapes, as a PNG inside the figure. */
export function Pixels({ shades, columns, ...box }: PixelsProps): JSX.Element {
  const rows = shades.length / columns;
  const across = Math.ceil(FEWEST_PIXELS / columns);
  const down = rows === 1 ? 1 : Math.ceil(FEWEST_PIXELS / rows);
  const stride = columns * across + 1;
  const lines = new Uint8Array(stride * rows * down);
  for (let y = 0; y < rows * down; y++)
    for (let x = 0; x < columns * across; x++)
      lines[y * stride + 1 + x] = shades[Math.floor(y / down) * columns + Math.floor(x / across)]!;
  // Eight bits a pixel, from a palette.
  const header = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 8, 3, 0, 0, 0);
  new DataView(header.buffer).setUint32(0, columns * across);
  new DataView(header.buffer).setUint32(4, rows * down);
  const chunks = [
    PNG_SIGNATURE,
    pngChunk('IHDR', header),
    pngChunk('PLTE', Uint8Array.from(PALETTE.flat())),
    pngChunk('IDAT', zlibSync(lines)),
    pngChunk('IEND', new Uint8Array()),
  ];
  const data = toBase64(Uint8Array.from(chunks.flatMap((chunk) => Array.from(chunk))));
  return <image {...box} preserveAspectRatio="none" {...{ 'xlink:href': `data:image/png;base64,${data}` }} />;
}
