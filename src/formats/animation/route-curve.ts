import { vec3 } from 'gl-matrix';
import type { Run, Track } from './recording';
import { ROW, ROW_FLOATS } from './shot';

/** In body lengths: the least move that counts, and how far a curve may stray from a place that does. */
const LEAST_MOVE = 0.01;
const TOLERANCE = 0.04;
/** In body lengths. A curve with no length has no heading, so an agent that stands still gets a stub. */
const STUB = 0.1;

type Vector = [number, number, number];

export interface Knot {
  readonly position: Vector;
  /** A unit vector. */
  readonly heading: Vector;
  /** Along the route. */
  readonly distance: number;
}

export interface Route {
  /** Few, so that it is easy to edit. Between two, it is the cubic Hermite curve of their headings. */
  readonly knots: readonly Knot[];
  /** For each frame, how many knots lie behind, with a fraction. */
  readonly progress: readonly number[];
}

const zero = (): Vector => [0, 0, 0];
const between = (from: Vector, to: Vector): Vector => vec3.subtract(zero(), to, from) as Vector;
const lengthOf = (vector: Vector): number => Math.sqrt(vec3.squaredLength(vector));

/** The shape is fitted apart from the timing, so that a halt adds no knots and does not turn the body round. */
export function fitRoute({ rows, cast, scale }: Track, [first, last]: Run): Route {
  const size = cast.figure.size * scale;
  const places: Knot[] = [];
  const distances: number[] = [];
  for (let at = first * ROW_FLOATS + ROW.position; at < (last + 1) * ROW_FLOATS; at += ROW_FLOATS) {
    const position: Vector = [rows[at]!, rows[at + 1]!, rows[at + 2]!];
    const before = places.at(-1);
    const move = before ? lengthOf(between(before.position, position)) : 0;
    if (!before || move > LEAST_MOVE * size)
      places.push({ position, heading: zero(), distance: (before?.distance ?? 0) + move });
    distances.push(places.at(-1)!.distance);
  }
  if (places.length === 1) {
    const turn = first * ROW_FLOATS + ROW.orientation;
    const position = vec3.transformQuat(zero(), [0, 0, STUB * size], rows.subarray(turn, turn + 4)) as Vector;
    vec3.add(position, position, places[0]!.position);
    places.push({ position, heading: zero(), distance: STUB * size });
  }
  places.forEach((place, index) => {
    const across = between((places[index - 1] ?? place).position, (places[index + 1] ?? place).position);
    vec3.normalize(place.heading, across);
  });

  const knots = knotsAmong(places, TOLERANCE * size);
  let passed = 0;
  const progress = distances.map((distance) => {
    while (knots[passed + 1]!.distance < distance) passed++;
    const from = knots[passed]!.distance;
    const to = knots[passed + 1]!.distance;
    return passed + (distance - from) / (to - from);
  });
  return { knots, progress };
}

/** Halves each stretch until it fits. */
function knotsAmong(places: readonly Knot[], tolerance: number): Knot[] {
  const chosen = [0];
  const ends = [places.length - 1];
  while (ends.length > 0) {
    const from = chosen.at(-1)!;
    const to = ends.at(-1)!;
    if (fits(places, from, to, tolerance)) chosen.push(ends.pop()!);
    else ends.push((from + to) >> 1);
  }
  return chosen.map((index) => places[index]!);
}

function fits(places: readonly Knot[], from: number, to: number, tolerance: number): boolean {
  const start = places[from]!;
  const end = places[to]!;
  const span = end.distance - start.distance;
  for (let index = from + 1; index < to; index++) {
    const { position, distance } = places[index]!;
    const part = (distance - start.distance) / span;
    const rest = 1 - part;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const straight =
        start.position[axis]! + (end.position[axis]! - start.position[axis]!) * part * part * (3 - 2 * part);
      const error =
        straight + span * part * rest * (rest * start.heading[axis]! - part * end.heading[axis]!) - position[axis]!;
      squared += error * error;
    }
    if (squared > tolerance * tolerance) return false;
  }
  return true;
}
