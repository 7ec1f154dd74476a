import { tripleAt } from '../../../src/geometry/vectors';
import type { Census, JobResult, Triple, Work } from '../../../src/sdk';
import { censusTable, type SpeciesCensus } from '../routes/census-table';
import { Bends } from './bends';
import { BENDS_AHEAD, COURSE, ROUTE_ROWS } from './layout';
import { NONE, turn, type Floor, type Surface } from './level';
import { causeOf, levelWarning, type Cause } from './level-warnings';
import { placeOf, type Found, type Place } from './place';
import { sees, walkedTo } from './sightlines';

const AGENTS_A_SLICE = 256;

/** What is kept of an agent's plan from one census to the next. */
export interface Journey {
  readonly goal: Triple;
  /** Those still to pass. */
  readonly bends: readonly number[];
}

export interface LevelRoutes extends JobResult {
  readonly table: Float32Array;
  /** Of the floor that they lead over. */
  readonly checksum: number;
  /** By species, and then by id. */
  readonly journeys: ReadonlyMap<string, ReadonlyMap<number, Journey>>;
}

const bendsOfSurfaces = new WeakMap<Surface, Bends>();

export function bendsOf(surface: Surface): Bends {
  if (!bendsOfSurfaces.has(surface)) bendsOfSurfaces.set(surface, new Bends(surface));
  return bendsOfSurfaces.get(surface)!;
}

export function* planRoutes(
  floor: Floor,
  census: Census | undefined,
  before: LevelRoutes | undefined,
): Work<LevelRoutes> {
  const journeys = new Map<string, Map<number, Journey>>();
  const causes: Cause[] = [];
  const pages = [];
  for (const species of census?.species ?? []) {
    const last = before?.checksum === floor.checksum ? before.journeys.get(species.name) : undefined;
    const own = new Map<number, Journey>();
    journeys.set(species.name, own);
    pages.push({ species, entries: yield* planSpecies(floor, species, last, own, causes) });
  }
  const table = censusTable(pages, ROUTE_ROWS);
  return { table, checksum: floor.checksum, journeys, warning: levelWarning(floor, census, causes) };
}

function* planSpecies(
  floor: Floor,
  { ids, positions, reports }: SpeciesCensus,
  last: ReadonlyMap<number, Journey> | undefined,
  journeys: Map<number, Journey>,
  causes: Cause[],
): Work<number[]> {
  const { surface } = floor;
  const bends = bendsOf(surface);
  const entries: number[] = [];
  let end: { goal: Triple; place: Found } | undefined;
  for (let agent = 0; agent < ids.length; agent++) {
    if (agent % AGENTS_A_SLICE === 0) yield;
    const id = ids[agent]!;
    const goal = tripleAt(reports.goal!, agent * 3);
    if (!end || !isSame(end.goal, goal)) end = { goal, place: placeOf(floor, goal) };
    const here = placeOf(floor, tripleAt(positions, agent * 3));
    const isOptional = reports.isOptional![agent] === 1;
    const cause = causeOf(floor, here, end.place, isOptional ? Infinity : reports.within![agent]!);
    const spot = cause ? here : spotOf(surface, end.place, tripleAt(reports.spread!, agent * 3));
    const isStraight = !cause && sees(surface, here, spot);
    const known = last?.get(id);
    const kept = known && isSame(known.goal, goal) ? known.bends : [];
    const route = cause ? undefined : isStraight ? [] : yield* routeOn(bends, here, end.place, kept);
    if (route) journeys.set(id, { goal, bends: route });
    else if (!isOptional) causes.push(cause ?? 'shut');
    entries.push(id, route ? (isStraight ? COURSE.straight : COURSE.bent) : COURSE.stranded);
    entries.push(Math.min(route?.length ?? 0, BENDS_AHEAD), 0, ...goal, 0);
    addPoint(entries, surface, cause ? (end.place.triangle === NONE ? here : end.place) : spot);
    addBends(entries, bends, here, route ?? [], route && !isStraight ? end.place : spot);
  }
  return entries;
}

function isSame(a: Triple, b: Triple): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
}

function spotOf(surface: Surface, goal: Place, [x, , z]: Triple): Place {
  const { cell } = surface.grid;
  return x === 0 && z === 0 ? goal : walkedTo(surface, goal, goal.x + x / cell, goal.z + z / cell);
}

/** Goes on from the furthest of the next few bends that it can see, and searches only if it sees none. */
function* routeOn(
  bends: Bends,
  here: Place,
  goal: Place,
  kept: readonly number[],
): Work<readonly number[] | undefined> {
  if (kept.length <= BENDS_AHEAD && sees(bends.surface, here, goal)) return [];
  for (let index = Math.min(kept.length - 1, BENDS_AHEAD); index >= 0; index--)
    if (bends.sees(here, kept[index]!)) return index > 0 ? kept.slice(index) : kept;
  return sees(bends.surface, here, goal) ? [] : yield* bends.route(here, goal);
}

function addPoint(entries: number[], { grid }: Surface, { x, y, z }: Omit<Place, 'triangle'>): void {
  entries.push(grid.left + x * grid.cell, y * grid.cell, grid.near + z * grid.cell, 0);
}

function addBends(entries: number[], bends: Bends, here: Place, route: readonly number[], end: Place): void {
  let from: Omit<Place, 'triangle'> = here;
  for (let index = 0; index < 4; index++) {
    const bend = index < BENDS_AHEAD ? bends.all[route[index] ?? NONE] : undefined;
    const side = bend && Math.sign(turn(from.x, from.z, bend.x, bend.z, bend.x + bend.out[0], bend.z + bend.out[1]));
    entries.push(side ? side * (bends.roomAt(route[index]!) + 0.01) * bends.surface.grid.cell : 0);
    from = bend ?? from;
  }
  for (let index = 0; index <= BENDS_AHEAD; index++)
    addPoint(entries, bends.surface, bends.all[route[index] ?? NONE] ?? end);
}
