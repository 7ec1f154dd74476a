import { tripleAt } from '../../../src/geometry/vectors';
import type { Census, JobResult, Triple, Work } from '../../../src/sdk';
import { censusTable, type SpeciesCensus } from '../routes/census-table';
import { Bends } from './bends';
import { BENDS_AHEAD, COURSE, ROUTE_ROWS } from './layout';
import { NONE, turn, type Floor, type Surface } from './level';
import { causeOf, levelWarning, type Cause } from './level-warnings';
import { placeOf, type Found, type Place } from './place';
import { sees, walkedTo } from './sightlines';
import { Traffic } from './traffic';

const AGENTS_A_SLICE = 256;
/** Goals are dealt to agents in turn, so the same few come round again. */
const RECENT_GOALS = 8;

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

interface Plan {
  readonly id: number;
  readonly goal: Triple;
  readonly here: Place;
  readonly spot: Place;
  /** What it walks at after the last bend. */
  readonly end: Place;
  readonly course: number;
  readonly route: readonly number[];
  readonly cause: Cause | undefined;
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
  const bends = bendsOf(floor.surface);
  const traffic = new Traffic(bends, floor.gait.radius / floor.surface.grid.cell);
  const planned: { species: SpeciesCensus; plans: Plan[] }[] = [];
  for (const species of census?.species ?? []) {
    const last = before?.checksum === floor.checksum ? before.journeys.get(species.name) : undefined;
    const plans = yield* planSpecies(floor, species, last);
    for (const { here, route } of plans) traffic.add(here, route);
    planned.push({ species, plans });
  }
  const pages = planned.map(({ species, plans }) => {
    const entries: number[] = [];
    for (const plan of plans) addEntry(entries, plan, bends, traffic);
    return { species, entries };
  });
  const journeysOf = (plans: readonly Plan[]): Map<number, Journey> =>
    new Map(plans.map(({ id, goal, route }) => [id, { goal, bends: route }]));
  const causes = planned.flatMap(({ plans }) => plans.flatMap(({ cause }) => cause ?? []));
  return {
    table: censusTable(pages, ROUTE_ROWS),
    checksum: floor.checksum,
    journeys: new Map(planned.map(({ species, plans }) => [species.name, journeysOf(plans)])),
    warning: levelWarning(floor, census, causes),
  };
}

function* planSpecies(
  floor: Floor,
  { ids, positions, reports }: SpeciesCensus,
  last: ReadonlyMap<number, Journey> | undefined,
): Work<Plan[]> {
  const { surface } = floor;
  const bends = bendsOf(surface);
  const plans: Plan[] = [];
  const recent: { goal: Triple; end: Found }[] = [];
  for (let agent = 0; agent < ids.length; agent++) {
    if (agent % AGENTS_A_SLICE === 0) yield;
    const id = ids[agent]!;
    const given = tripleAt(reports.goal!, agent * 3);
    let shared = recent.find(({ goal }) => isSame(goal, given));
    if (!shared) recent[Math.min(recent.length, RECENT_GOALS)] = shared = { goal: given, end: placeOf(floor, given) };
    const { goal, end } = shared;
    const here = placeOf(floor, tripleAt(positions, agent * 3));
    const isOptional = reports.isOptional![agent] === 1;
    const cause = causeOf(floor, here, end, isOptional ? Infinity : reports.within![agent]!);
    const spot = cause ? end : spotOf(surface, end, tripleAt(reports.spread!, agent * 3));
    const known = last?.get(id);
    const kept = known && isSame(known.goal, goal) ? known.bends : [];
    const isStraight = !cause && sees(surface, here, spot);
    const route = cause ? undefined : isStraight ? [] : yield* routeOn(bends, here, end, kept);
    plans.push({
      id,
      goal,
      here,
      spot,
      end: isStraight ? spot : end,
      course: isStraight ? COURSE.straight : route ? COURSE.bent : COURSE.stranded,
      route: route ?? [],
      cause: route || isOptional ? undefined : (cause ?? 'shut'),
    });
  }
  return plans;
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

function addEntry(entries: number[], plan: Plan, bends: Bends, traffic: Traffic): void {
  const { id, goal, spot, end, course, route, here } = plan;
  const { surface } = bends;
  entries.push(id, course, 0, 0, goal[0], goal[1], goal[2], 0);
  addPoint(entries, surface, spot);
  for (let index = 0; index < 4; index++) {
    const bend = index < BENDS_AHEAD ? bends.all[route[index] ?? NONE] : undefined;
    const from = bends.all[route[index - 1] ?? NONE] ?? here;
    const side = bend && turn(from.x, from.z, bend.x, bend.z, bend.x + bend.out[0], bend.z + bend.out[1]) < 0 ? -1 : 1;
    entries.push(bend ? side * traffic.gapAt(route[index]!, id) * surface.grid.cell : 0);
  }
  for (let index = 0; index <= BENDS_AHEAD; index++) addPoint(entries, surface, bends.all[route[index] ?? NONE] ?? end);
}
