import { fail } from '../../document/problems';
import type { Pair } from '../../document/types';
import { checkSides } from './raster';

export const HALF = 1;
export const WHOLE_NUMBERS = 0;
const FLOAT = 2;
const IS_TILED = 2;
const IS_DEEP_OR_IN_PARTS = 8 | 16;
const MOST_CHANNELS = 64;
const MOST_NAME_BYTES = 256;

export interface Channel {
  readonly name: string;
  readonly type: number;
  readonly isLinear: number;
}

export interface ExrHeader {
  readonly width: number;
  readonly height: number;
  /** The y of the first row. */
  readonly top: number;
  readonly channels: readonly Channel[];
  readonly compression: number;
  readonly tile: Pair | undefined;
  /** Where the table of its blocks starts. */
  readonly end: number;
}

export function failDamaged(detail: string): never {
  fail('format', `The OpenEXR file is cut off or damaged: ${detail}.`);
}

/** Throws a `RangeError` where the header runs past the bytes. */
export function readExrHeader(bytes: Uint8Array): ExrHeader {
  const view = new DataView(bytes.buffer);
  const flags = view.getUint8(5);
  if (flags & IS_DEEP_OR_IN_PARTS)
    fail('format', 'It is a deep OpenEXR file, or one of several parts. Save the heights alone, as a plain picture.');
  let at = 8;
  const word = (): string => {
    const length = bytes.subarray(at, at + MOST_NAME_BYTES).indexOf(0);
    if (length < 0) failDamaged('its header makes no sense');
    return new TextDecoder().decode(bytes.subarray(at, (at += length + 1) - 1));
  };
  const places = new Map<string, number>();
  for (let name = word(); name !== ''; name = word()) {
    word();
    places.set(name, at + 4);
    at += 4 + view.getUint32(at, true);
  }
  const end = at;
  const placeOf = (name: string): number => places.get(name) ?? failDamaged(`its header has no ${name}`);
  const numberOf = (name: string, index: number): number => view.getInt32(placeOf(name) + index * 4, true);
  const width = numberOf('dataWindow', 2) - numberOf('dataWindow', 0) + 1;
  const top = numberOf('dataWindow', 1);
  const height = numberOf('dataWindow', 3) - top + 1;
  checkSides(width, height);

  const channels: Channel[] = [];
  at = placeOf('channels');
  for (let name = word(); name !== ''; name = word()) {
    const type = view.getUint32(at, true);
    if (type > FLOAT) failDamaged('a channel is of no known type');
    if (view.getInt32(at + 8, true) !== 1 || view.getInt32(at + 12, true) !== 1)
      fail('format', 'Some of its channels are coarser than others. Save it as grey or as RGB.');
    if (channels.push({ name, type, isLinear: view.getUint8(at + 4) }) > MOST_CHANNELS)
      fail('limit', `It has over the limit of ${MOST_CHANNELS} channels.`);
    at += 16;
  }
  const tile = flags & IS_TILED ? ([numberOf('tiles', 0), numberOf('tiles', 1)] as const) : undefined;
  if (channels.length === 0 || tile?.some((side) => side < 1)) failDamaged('its header makes no sense');
  return { width, height, top, channels, compression: view.getUint8(placeOf('compression')), tile, end };
}

/** The header of the same picture with no smaller copies, in which the wanted channel is the only one with a known name. */
export function headerForChannel(header: ExrHeader, wanted: Channel): Uint8Array {
  const { width, height, top, channels, compression, tile } = header;
  const word = (text: string): number[] => [...new TextEncoder().encode(text), 0];
  const numbers = (...values: number[]): number[] => [...new Uint8Array(Int32Array.from(values).buffer)];
  const attribute = (name: string, type: string, value: number[]): number[] => [
    ...word(name),
    ...word(type),
    ...numbers(value.length),
    ...value,
  ];
  const listed = channels.flatMap((channel, index) => [
    ...word(channel === wanted ? 'Y' : `other${index}`),
    ...numbers(channel.type === HALF ? HALF : FLOAT, channel.isLinear, 1, 1),
  ]);
  return Uint8Array.from([
    ...numbers(20_000_630, 2 + (tile ? IS_TILED << 8 : 0)),
    ...attribute('channels', 'chlist', [...listed, 0]),
    ...attribute('compression', 'compression', [compression]),
    ...attribute('dataWindow', 'box2i', numbers(0, top, width - 1, top + height - 1)),
    ...(tile ? attribute('tiles', 'tiledesc', [...numbers(...tile), 0]) : []),
    0,
  ]);
}
