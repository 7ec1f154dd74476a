// Tracks as a graph holds them, with no loss. After the header come each track's number of samples, and then the columns.
// A column's values are whole numbers, of which only the change in their differences is written, so most take a byte or two.
import { ByteReader, ByteWriter } from './bytes';
import { fromBase64, toBase64 } from './embedded';
import { fail, quote } from './problems';
import { TRACKS_HEADER_BYTES, TRACKS_MARK, tracksHeader } from './tracks-header';

type Axes = readonly [x: Float32Array, y: Float32Array, z: Float32Array];

/** Samples in order of track and then of time, in metres and seconds, with y up. */
export interface Tracks {
  /** The first sample of each track, and then the number of samples. */
  readonly starts: Uint32Array;
  readonly times: Float32Array;
  readonly positions: Axes;
  /** As they were measured, and NaN where one was not. */
  readonly velocities?: Axes;
}

interface TracksFile {
  readonly name: string;
  readonly data: string;
}

/** In place of a number of decimals: the whole numbers are the floats' own bits. */
const AS_BITS = 7;

function decimalsOf(column: Float32Array): number {
  for (let decimals = 0; decimals < AS_BITS; decimals++) {
    const scale = 10 ** decimals;
    if (column.every((value) => Math.fround((Math.round(value * scale) | 0) / scale) === value)) return decimals;
  }
  return AS_BITS;
}

function writeColumn(writer: ByteWriter, column: Float32Array): void {
  const decimals = decimalsOf(column);
  const scale = 10 ** decimals;
  const wholes =
    decimals === AS_BITS
      ? new Int32Array(column.slice().buffer)
      : new Int32Array(column.length).map((_, at) => Math.round(column[at]! * scale));
  writer.whole(decimals);
  for (let at = 0; at < wholes.length; at++) {
    const bend = (wholes[at]! - expected(wholes, at)) | 0;
    writer.whole(((bend << 1) ^ (bend >> 31)) >>> 0);
  }
}

function expected(wholes: Int32Array, at: number): number {
  return at < 2 ? 0 : 2 * wholes[at - 1]! - wholes[at - 2]!;
}

function readColumn(reader: ByteReader, length: number): Float32Array {
  const decimals = reader.whole(AS_BITS);
  const scale = 10 ** decimals;
  const wholes = new Int32Array(length);
  for (let at = 0; at < length; at++) {
    const folded = reader.whole(2 ** 32);
    wholes[at] = expected(wholes, at) + ((folded >>> 1) ^ -(folded & 1));
  }
  if (decimals === AS_BITS) return new Float32Array(wholes.buffer);
  return new Float32Array(length).map((_, at) => wholes[at]! / scale);
}

export function hasHeights({ positions, velocities }: Tracks): boolean {
  return [positions[1], velocities?.[1]].some((column) => column?.some((value) => Math.abs(value) > 0));
}

export function packTracks(name: string, tracks: Tracks): TracksFile {
  const { starts, times, positions, velocities } = tracks;
  const isRaised = hasHeights(tracks);
  const writer = new ByteWriter();
  writer.raw(Uint32Array.of(TRACKS_MARK, starts.length - 1, times.length, 0, +isRaised, velocities ? 1 : 0));
  for (const pick of [Math.min, Math.max])
    writer.raw(Float32Array.from(positions, (column) => column.reduce((kept, value) => pick(kept, value))));
  for (let track = 1; track < starts.length; track++) writer.whole(starts[track]! - starts[track - 1]!);
  writeColumn(writer, times);
  for (const axes of [positions, velocities ?? []])
    for (const [axis, column] of axes.entries()) if (isRaised || axis !== 1) writeColumn(writer, column);
  const bytes = writer.finish();
  new DataView(bytes.buffer).setUint32(12, bytes.length, true);
  return { name, data: toBase64(bytes) };
}

const unpacked = new WeakMap<TracksFile, Tracks>();

/** Throws a `GraphError` if the file is damaged. With no data it has no tracks. */
export function unpackTracks(file: TracksFile): Tracks {
  if (!unpacked.has(file)) unpacked.set(file, file.data === '' ? NO_TRACKS : decode(file));
  return unpacked.get(file)!;
}

const NONE = new Float32Array();
const NO_TRACKS: Tracks = { starts: Uint32Array.of(0), times: NONE, positions: [NONE, NONE, NONE] };

function decode({ name, data }: TracksFile): Tracks {
  const refuse = (): never => fail('bad-value', `The data of ${quote(name)} is cut off or damaged. Import it again.`);
  const header = tracksHeader(data) ?? refuse();
  const { count, samples } = header;
  const reader = new ByteReader(fromBase64(data).subarray(TRACKS_HEADER_BYTES), refuse);
  if (samples > reader.left) refuse();
  const starts = new Uint32Array(count + 1);
  for (let track = 0; track < count; track++)
    starts[track + 1] = starts[track]! + (reader.whole(samples - starts[track]!) || refuse());
  const column = (): Float32Array => readColumn(reader, samples);
  const axes = (): Axes => [column(), header.hasHeights ? column() : new Float32Array(samples), column()];
  const times = column();
  const positions = axes();
  const velocities = header.hasVelocities ? axes() : undefined;
  if (starts[count] !== samples || !reader.isAtEnd) refuse();
  if (![times, ...positions].every((values) => values.every(Number.isFinite))) refuse();
  for (let track = 0; track < count; track++)
    for (let at = starts[track]! + 1; at < starts[track + 1]!; at++) if (times[at]! <= times[at - 1]!) refuse();
  return { starts, times, positions, velocities };
}
