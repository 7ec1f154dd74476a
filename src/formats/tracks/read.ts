// A file of measured tracks, turned into metres and seconds with y up.
import { formatBytes, formatCount, LIMITS } from '../../document/limits';
import type { Tracks } from '../../document/packed-tracks';
import { fail, quote } from '../../document/problems';
import type { Pair } from '../../document/types';
import { frameRateIn, lengthUnitIn, readHeader, type Header, type Role } from './header';
import { middleOf } from './middle';
import { AXES, QUESTIONS, UNITS, type Axes, type TrackOptions } from './options';
import { orderRows, type Ordered } from './order';
import { readRows, type TrackRows } from './rows';
import { withoutStrays } from './strays';

const TIME_UNITS: Readonly<Record<string, number>> = {
  s: 1,
  sec: 1,
  secs: 1,
  seconds: 1,
  ms: 1e3,
  us: 1e6,
  min: 1 / 60,
};

export interface Recording {
  /** The name is empty where the file has no such column. */
  readonly species: readonly { readonly name: string; readonly tracks: Tracks }[];
  /** How it was read. There is no frame rate where it has times in seconds. */
  readonly reading: { readonly fps: number | undefined; readonly unit: number; readonly axes: Axes };
  /** A sentence for each choice that the file left open. */
  readonly assumed: Readonly<Partial<Record<keyof TrackOptions, string>>>;
  /** What was left out or changed. */
  readonly remarks: readonly string[];
  /** Whether some rows look like a mark for "lost" or a false sighting, be they kept or not. */
  readonly hasStrays: boolean;
  /** Whether `flockwright run` wrote it, so that it has every agent at each of its times. */
  readonly isRun: boolean;
  readonly isOfPeople: boolean;
}

/** In metres a second, few animals keep this up. */
const TOO_FAST = 45;
/** From here on, 32 bits hold a position to no better than a quarter of a millimetre. */
const FAR = 4096;

export function checkTracksSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes)
    fail('limit', `It is over the limit of ${formatBytes(LIMITS.fileBytes)}. Keep fewer frames or columns of it.`);
}

export function plainText(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** Throws a `GraphError` that says what is wrong, or what must be given. */
export function readTracks(written: string, options: TrackOptions = {}): Recording {
  const text = plainText(written);
  const header = readHeader(text, options.columns);
  const { columns, headings } = header;
  const assumed: Partial<Record<keyof TrackOptions, string>> = {};
  const isRun = headings.slice(0, 10).join().toLowerCase() === 'step,time,species,id,x,y,z,vx,vy,vz';
  const spatial = (['x', 'y', 'z'] as const).filter((axis) => columns[axis] !== undefined);
  checkColumns(header, spatial);
  if (!header.hasHeadings && !options.columns)
    assumed.columns = `It has no headings, so its columns are taken for id, frame, ${spatial.join(', ')}.`;
  const { clock, fps } = clockOf(header, options);
  const saidUnit = lengthUnitIn(header);
  if (options.unit === undefined && saidUnit && !Object.hasOwn(UNITS, saidUnit)) fail('format', QUESTIONS.unit);

  const isMeasured = (axis: string): boolean => columns[`v${axis}` as Role] !== undefined;
  const plane = spatial.slice(0, 2);
  const moving = plane.every(isMeasured) ? spatial.filter(isMeasured).map((axis) => `v${axis}` as const) : [];
  const read = readRows(text, header, [clock, ...plane], [...spatial.slice(2), ...moving]);
  const cleaned = isRun ? { rows: read, remarks: [] } : withoutStrays(read, clock, plane);
  const rows = options.strays === 'keep' ? read : cleaned.rows;
  const strays = read.trackOf.length - cleaned.rows.trackOf.length;
  const isOfPeople = header.isCommented && clock === 'frame';
  const axes = options.axes ?? (isRun ? 'y-up' : guessAxes(rows, isOfPeople));
  if (!options.axes && !isRun)
    assumed.axes = `It is assumed that ${AXES[axes]}${axes === 'map' && rows.values.z ? ', and z is left out' : ''}.`;
  const sources = sourcesOf(axes, spatial);
  const { times, lacking } = timesOf(rows, { clock, fps, isRun, sources }, options.between);
  if (clock === 'time' && !fps && !rows.hasDates && !header.units[columns.time!] && times.every(isWholeOrNaN) && !isRun)
    assumed.fps = 'Its times are whole numbers, and are taken for seconds. If they count frames, give the frame rate.';

  const { all, repeats, lone } = orderRows(rows, times, isRun);
  if (all.every(({ samples, starts }) => samples.length === starts.length - 1))
    fail(
      'format',
      `No id is there at two times${options.between ? ' of those kept' : ''}, so there is no track to play.`,
    );
  const speed = usualSpeed(
    all,
    times,
    sources.flatMap((source) => (source ? [rows.values[source.role]!] : [])),
  );
  const unit = options.unit ?? (saidUnit ? UNITS[saidUnit]! : isRun ? 1 : guessUnit(speed));
  if (options.unit === undefined && !saidUnit && !isRun) {
    const name = unit === 1 ? 'metres' : unit === 0.01 ? 'centimetres' : 'millimetres';
    assumed.unit = `It names no unit, so its positions are taken for ${name}. That makes the usual speed ${brief(speed * unit)} m/s.`;
  }

  const kept = `Rows that look like strays are kept, and may be measured as great speed: ${formatCount(strays)}.`;
  const remarks = options.strays === 'keep' && strays > 0 ? [kept] : [...cleaned.remarks];
  const left = rows.incomplete + lacking;
  if (left > 0) remarks.push(`Rows with no id, time or position are left out: ${formatCount(left)}.`);
  if (repeats > 0) remarks.push(`Rows that repeat an id and a time are left out: ${formatCount(repeats)}.`);
  if (lone.length > 0)
    remarks.push(`Ids with only one row, such as ${quote(lone[0])}, are left out: ${formatCount(lone.length)}.`);
  const origins = sources.map((source) => (source && !isRun ? originOf(rows.values[source.role]!, unit) : 0));
  for (const [axis, origin] of origins.entries())
    if (origin !== 0) remarks.push(`${origin} is taken off each ${sources[axis]!.role}, to keep its precision.`);
  const hasVelocities = moving.length > 0 && sources.every((source) => !source || isMeasured(source.role));
  const velocityUnit = UNITS[header.units[columns.vx ?? -1]?.replace(/\/s$/, '') ?? ''] ?? unit;
  const agrees = hasVelocities && (isRun || isAbout(usualLength(rows, sources) * velocityUnit, speed * unit));
  if (hasVelocities && !agrees) remarks.push('Its velocities do not agree with its positions, and are left out.');

  const species = all.map(({ species: name, samples, starts }) => {
    const columnOf = (axis: number, prefix: '' | 'v'): Float32Array => {
      const source = sources[axis];
      if (!source) return new Float32Array(samples.length);
      const values = rows.values[`${prefix}${source.role}`]!;
      const origin = prefix ? 0 : origins[axis]!;
      const scale = source.sign * (prefix ? velocityUnit : unit);
      return new Float32Array(samples.length).map((_, at) => (values[samples[at]!]! - origin) * scale + 0);
    };
    const vector = (prefix: '' | 'v'): Tracks['positions'] => [
      columnOf(0, prefix),
      columnOf(1, prefix),
      columnOf(2, prefix),
    ];
    const own = new Float32Array(samples.length).map((_, at) => times[samples[at]!]!);
    return {
      name,
      tracks: { starts, times: own, positions: vector(''), velocities: agrees ? vector('v') : undefined },
    };
  });
  return { species, reading: { fps, unit, axes }, assumed, remarks, hasStrays: strays > 0, isRun, isOfPeople };
}

export const brief = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
const isWholeOrNaN = (value: number): boolean => !(value % 1);
const isAbout = (a: number, b: number): boolean => a <= b * 2 && b <= a * 2;

function checkColumns({ columns, headings }: Header, spatial: readonly Role[]): void {
  const listed = `Its columns are ${headings
    .slice(0, 12)
    .map((heading) => quote(heading))
    .join(', ')}${headings.length > 12 ? '…' : '.'}`;
  if (spatial[0] !== 'x' || spatial.length < 2) {
    if (headings.some((heading) => /^(location.)?lat(itude)?$/i.test(heading)))
      fail('format', 'It has latitudes and longitudes. Project them to x and y in metres first.');
    if (headings.filter((heading) => /^x[_ ]?\d+$|\d_?x$/i.test(heading)).length > 1)
      fail('format', 'It has columns for each animal. Save it with a row for each id and time.');
    fail('format', `It has no columns x and y. ${listed} ${QUESTIONS.columns}`);
  }
  if (columns.time === undefined && columns.frame === undefined)
    fail('format', `It has no column of times or frames. ${listed} ${QUESTIONS.columns}`);
}

/** A frame rate that is given outranks the file's times, and where it has no frames says that its times count them. */
function clockOf(header: Header, options: TrackOptions): { clock: 'time' | 'frame'; fps: number | undefined } {
  const { columns, units } = header;
  const isByFrame = columns.frame !== undefined && (options.fps !== undefined || columns.time === undefined);
  const unit = units[columns.time ?? -1];
  if (isByFrame || options.fps !== undefined || (unit && !Object.hasOwn(TIME_UNITS, unit)))
    return {
      clock: isByFrame ? 'frame' : 'time',
      fps: options.fps ?? frameRateIn(header) ?? fail('format', QUESTIONS.fps),
    };
  return { clock: 'time', fps: unit && TIME_UNITS[unit] !== 1 ? TIME_UNITS[unit] : undefined };
}

function rangeOf(values: readonly number[]): Pair {
  let low = Infinity;
  let high = -Infinity;
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

function guessAxes({ values: { x, y, z } }: TrackRows, isOfPeople: boolean): Axes {
  if (!y) return 'y-up';
  // There, z is the height of a person's head.
  if (!z || isOfPeople) return 'map';
  const [across, second, third] = [x!, y, z].map(rangeOf) as [Pair, Pair, Pair];
  const widthOf = ([low, high]: Pair): number => high - low;
  if (!(widthOf(third) > 0)) return 'map';
  if (second[0] >= 0 && third[0] < 0 && third[1] > 0) return 'y-up';
  const isThin = widthOf(second) * 2 < Math.min(widthOf(across), widthOf(third));
  return isThin && !(second[0] < 0 && third[0] >= 0) ? 'y-up' : 'z-up';
}

/** The file's axis behind each of ours, if any. */
type Source = { readonly role: 'x' | 'y' | 'z'; readonly sign: 1 | -1 } | undefined;

function sourcesOf(axes: Axes, spatial: readonly ('x' | 'y' | 'z')[]): Source[] {
  const source = (role: 'x' | 'y' | 'z' | undefined, sign: 1 | -1 = 1): Source =>
    role && spatial.includes(role) ? { role, sign } : undefined;
  if (axes === 'y-up') return [source('x'), source('y'), source('z')];
  if (axes === 'z-up') return [source('x'), source('z'), source('y', -1)];
  return [source('x'), undefined, source(spatial[1], axes === 'map' ? -1 : 1)];
}

interface Timing {
  readonly clock: 'time' | 'frame';
  readonly fps: number | undefined;
  readonly isRun: boolean;
  readonly sources: readonly Source[];
}

/** In seconds from the first sample that is kept, and NaN for the rest. `lacking` are those with no third coordinate. */
function timesOf(
  { values }: TrackRows,
  { clock, fps = 1, isRun, sources }: Timing,
  between: Pair | undefined,
): { times: Float32Array; lacking: number } {
  const written = values[clock]!;
  const first = isRun ? 0 : rangeOf(written)[0];
  const third = sources.some((source) => source?.role === 'z') ? values.z : undefined;
  const [from, to] = between ?? [0, Infinity];
  const isKept = (seconds: number): boolean => seconds >= from - 1e-9 && seconds <= to + 1e-9;
  const kept = written.map((value, at) => (isKept((value - first) / fps) && !Number.isNaN(third?.[at]) ? value : NaN));
  const [start, end] = rangeOf(kept);
  if (end - start > 1e9 * fps) fail('format', 'Its times span decades. If they are not seconds, give the frame rate.');
  const zero = between || !isRun ? start : 0;
  return {
    times: new Float32Array(kept.length).map((_, at) => (kept[at]! - zero) / fps),
    lacking: third?.filter(Number.isNaN).length ?? 0,
  };
}

/** The median from one sample to the next, in the file's units a second. */
function usualSpeed(all: readonly Ordered[], times: Float32Array, axes: readonly (readonly number[])[]): number {
  const stride = Math.ceil(times.length / 20_000);
  const speeds: number[] = [];
  for (const { samples, starts } of all) {
    for (let track = 0; track < starts.length - 1; track++) {
      for (let index = starts[track]! + 1; index < starts[track + 1]!; index += stride) {
        const [from, to] = [samples[index - 1]!, samples[index]!];
        speeds.push(Math.hypot(...axes.map((axis) => axis[to]! - axis[from]!)) / (times[to]! - times[from]!));
      }
    }
  }
  return middleOf(speeds);
}

/** The median of the speeds that the file gives. */
function usualLength({ values, trackOf }: TrackRows, sources: readonly Source[]): number {
  const axes = sources.flatMap((source) => (source ? [values[`v${source.role}`]!] : []));
  const stride = Math.ceil(trackOf.length / 20_000);
  const lengthAt = (_: unknown, index: number): number => Math.hypot(...axes.map((axis) => axis[index * stride]!));
  return middleOf(Array.from({ length: trackOf.length / stride }, lengthAt).filter(Number.isFinite));
}

function guessUnit(speed: number): number {
  return speed < TOO_FAST ? 1 : speed < TOO_FAST * 10 ? 0.01 : 0.001;
}

/** A round number near the middle, for coordinates that lie far out, as those of a national grid do. */
function originOf(values: readonly number[], unit: number): number {
  const [low, high] = rangeOf(values);
  const middle = (low + high) / 2;
  return Math.abs(middle) * unit > FAR && Math.abs(middle) > high - low ? Math.round(middle) : 0;
}
