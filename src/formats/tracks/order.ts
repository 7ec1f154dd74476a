import { formatCount } from '../../document/limits';
import { fail, quote } from '../../document/problems';
import type { TrackRows } from './rows';

/** The samples of one species, in order of id and then of time. */
export interface Ordered {
  readonly species: string;
  /** Indices among the file's samples. */
  readonly samples: readonly number[];
  readonly starts: Uint32Array;
}

const MOST_SPECIES = 16;
/** Over this share of the rows, two at one time are no slip, but a sign that the id is not what it seems. */
const MOST_CLASHES = 0.02;

const byName = new Intl.Collator('en', { numeric: true }).compare;

/**
 * Leaves out samples whose time is NaN, and of two for one track at one time keeps the first. `lone` are the ids with one
 * sample, such as a row of totals or a false sighting, which are left out unless `keepsLone`.
 */
export function orderRows(
  rows: TrackRows,
  times: Float32Array,
  keepsLone: boolean,
): { all: Ordered[]; repeats: number; lone: string[] } {
  const { tracks, trackOf, lineOf, values } = rows;
  const names = [...new Set(tracks.map(({ species }) => species))].sort(byName);
  if (names.length > MOST_SPECIES)
    fail('limit', `It has ${formatCount(names.length)} species, and the limit is ${MOST_SPECIES}.`);
  const lists = tracks.map((): number[] => []);
  trackOf.forEach((track, at) => Number.isNaN(times[at]) || lists[track]!.push(at));
  const clashes: string[] = [];
  let repeats = 0;
  const all = names.map((species): Ordered => {
    const samples: number[] = [];
    const starts = [0];
    const own = [...tracks.keys()].filter(
      (track) => tracks[track]!.species === species && lists[track]!.length > +!keepsLone,
    );
    for (const track of own.sort((a, b) => byName(tracks[a]!.id, tracks[b]!.id))) {
      let before = -1;
      for (const at of lists[track]!.sort((a, b) => times[a]! - times[b]!)) {
        if (times[at] !== times[before]) {
          samples.push(at);
          before = at;
          continue;
        }
        repeats++;
        if (values.x![at] !== values.x![before])
          clashes.push(clashes[0] ?? `Rows ${lineOf[before]} and ${lineOf[at]} put ${quote(tracks[track]!.id)}`);
      }
      starts.push(samples.length);
    }
    return { species, samples, starts: Uint32Array.from(starts) };
  });
  if (clashes.length > Math.max(1, trackOf.length * MOST_CLASHES))
    fail(
      'format',
      `${clashes[0]} in two places at one time, as do many others. Choose the columns of the id and the time, and keep one trial a file.`,
    );
  const lone = keepsLone ? [] : tracks.filter((_, track) => lists[track]!.length === 1).map(({ id }) => id);
  return { all: all.filter(({ samples }) => samples.length > 0), repeats, lone };
}
