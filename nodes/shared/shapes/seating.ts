import { matchPoints, shuffle } from '../../../src/geometry/places/matching';
import { seededRandom } from '../../../src/geometry/random';
import { distanceBetween, tripleAt } from '../../../src/geometry/vectors';
import { formatCount, type Census, type JobResult, type Work } from '../../../src/sdk';
import { censusTable } from '../routes/census-table';
import type { ShapeSource } from './code';
import { faultOf, placesOf, type Limits, type Places, type Taker } from './points';

export interface SeatingInput {
  readonly shapes: readonly ShapeSource[];
  /** Every species of the graph. The census says which of them count. */
  readonly species: readonly Taker[];
  readonly limits: Limits;
  readonly isRoost: boolean;
}

/** The living agents of all species, one species after another, and in order of id. */
interface Seats {
  /** The species' tag × 2²⁴, plus the id. */
  readonly keys: Float64Array;
  /** The index of the shape on which it has a place, or −1. */
  readonly shapes: Int32Array;
  readonly places: Int32Array;
  /** When it was given that, and the longest way of those that were given theirs with it. */
  readonly since: Float32Array;
  readonly longest: Float32Array;
}

export interface Seating extends JobResult {
  readonly seats?: Seats;
  readonly marks?: readonly number[];
}

const NONE = -1;
const IDS = 2 ** 24;
/** Those that may come later are matched too, so that the first do not take their nearest places. This many at most. */
const mostWaiting = (newcomers: number): number => newcomers * 4 + 100;

/** An agent keeps its place for as long as it wants that shape. Newcomers share the free places out from where they are. */
export function* seatAgents(input: SeatingInput, census: Census | undefined, before: Seating = {}): Work<Seating> {
  if (!census) return {};
  const all = (read: (species: Census['species'][number]) => ArrayLike<number>): Float64Array =>
    joined(census.species.map(read));
  const takers = input.species.filter(({ tag }) => census.species.some(({ reports }) => reports.tag![0] === tag));
  const keys = all(({ ids, reports }) => Float64Array.from(ids, (id) => reports.tag![0]! * IDS + id));
  if (keys.length === 0) return before.seats ? {} : before;
  const count = Math.max(
    keys.length,
    takers.reduce((sum, taker) => sum + Math.floor(taker.count), 0),
  );
  const isFlat = takers.every(({ isGrounded }) => isGrounded);
  const placesByShape: Places[] = [];
  for (const shape of input.shapes) placesByShape.push(yield* placesOf(shape, count, isFlat, input.isRoost));
  const marks = placesByShape.map(({ mark }) => mark);
  const wanted = all(({ reports }) => reports.wanted!).map((shape) => (placesByShape[shape]?.count ? shape : NONE));

  const old = before.seats;
  const isSame =
    old !== undefined &&
    String(marks) === String(before.marks) &&
    old.keys.length === keys.length &&
    keys.every((key, agent) => key === old.keys[agent] && wanted[agent] === old.shapes[agent]);
  const late = all(({ reports }) => reports.isLate!).reduce((sum, isLate) => sum + isLate, 0);
  const fault = input.shapes.map((shape, at) => faultOf(shape, placesByShape[at]!, takers, input.limits)).find(Boolean);
  const warning = fault ?? (late > 0 ? describeLate(late) : undefined);
  if (isSame) return warning === before.warning ? before : { ...before, warning };

  const seats = keptSeats(keys, wanted, old, (shape) => marks[shape] === before.marks?.[shape]);
  const positions = all((species) => species.positions);
  for (const [shape, places] of placesByShape.entries())
    yield* seatNewcomers(seats, { shape, places, wanted, positions, isFlat, census });
  return { table: tableOf(seats, placesByShape, census), seats, marks, warning };
}

function describeLate(count: number): string {
  const who =
    count === 1 ? 'One agent cannot reach its place' : `${formatCount(count)} agents cannot reach their places`;
  return `${who}. Something solid covers them, or stands in the way. Move or hide it, wire it into an Avoid, or lead them with a planner.`;
}

function joined(lists: readonly ArrayLike<number>[]): Float64Array {
  const all = new Float64Array(lists.reduce((sum, list) => sum + list.length, 0));
  let at = 0;
  for (const list of lists) {
    all.set(list, at);
    at += list.length;
  }
  return all;
}

function keptSeats(
  keys: Float64Array,
  wanted: Float64Array,
  old: Seats | undefined,
  stands: (shape: number) => boolean,
): Seats {
  const { length } = keys;
  const seats = {
    keys,
    shapes: new Int32Array(length).fill(NONE),
    places: new Int32Array(length),
    since: new Float32Array(length),
    longest: new Float32Array(length),
  };
  if (!old) return seats;
  const rows = new Map(Array.from(old.keys, (key, row) => [key, row]));
  keys.forEach((key, agent) => {
    const row = rows.get(key);
    if (row === undefined || old.shapes[row] !== wanted[agent] || !stands(wanted[agent]!)) return;
    for (const part of ['shapes', 'places', 'since', 'longest'] as const) seats[part][agent] = old[part][row]!;
  });
  return seats;
}

interface Round {
  readonly shape: number;
  readonly places: Places;
  readonly wanted: Float64Array;
  readonly positions: Float64Array;
  readonly isFlat: boolean;
  readonly census: Census;
}

function* seatNewcomers(seats: Seats, { shape, places, wanted, positions, isFlat, census }: Round): Work<void> {
  const newcomers: number[] = [];
  const waiting: number[] = [];
  const isTaken = new Uint8Array(places.count);
  wanted.forEach((wish, agent) => {
    if (seats.shapes[agent] === shape) isTaken[seats.places[agent]!] = 1;
    else if (wish === shape) newcomers.push(agent);
    else if (wish === NONE) waiting.push(agent);
  });
  if (newcomers.length === 0) return;
  const random = seededRandom(places.mark ^ census.step);
  shuffle(waiting, random);
  const agents = newcomers.concat(waiting.slice(0, mostWaiting(newcomers.length)));
  // Any first few of a shape's places are even, so a part of the flock still makes the whole shape.
  const free: number[] = [];
  for (let place = 0; free.length < agents.length; place++) if (!isTaken[place]) free.push(place);
  const picked = (points: ArrayLike<number>, indices: readonly number[]): Float32Array =>
    new Float32Array(indices.length * 3).map((_, at) =>
      isFlat && at % 3 === 1 ? 0 : points[indices[Math.floor(at / 3)]! * 3 + (at % 3)]!,
    );
  const from = picked(positions, agents);
  const to = picked(places.positions, free);
  const partners = yield* matchPoints(from, to, random);
  const longest = newcomers.reduce(
    (most, _, at) => Math.max(most, distanceBetween(tripleAt(from, at * 3), tripleAt(to, partners[at]! * 3))),
    0,
  );
  newcomers.forEach((agent, at) => {
    seats.shapes[agent] = shape;
    seats.places[agent] = free[partners[at]!]!;
    seats.since[agent] = census.time;
    seats.longest[agent] = longest;
  });
}

/** Three rows an agent: its id, since when, the longest way and its colour; its place; and the way out of the surface. */
function tableOf(seats: Seats, placesByShape: readonly Places[], census: Census): Float32Array {
  let agent = 0;
  const pages = census.species.map((species) => {
    const entries: number[] = [];
    for (const id of species.ids) {
      const places = placesByShape[seats.shapes[agent]!];
      const place = seats.places[agent]!;
      if (places) {
        entries.push(id, seats.since[agent]!, seats.longest[agent]!, places.colours[place]!);
        entries.push(...tripleAt(places.positions, place * 3), 0, ...tripleAt(places.outs, place * 3), 0);
      }
      agent++;
    }
    return { species, entries };
  });
  return censusTable(pages, 3);
}
