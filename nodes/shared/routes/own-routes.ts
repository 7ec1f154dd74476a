import type { Crossing } from '../../../src/geometry/edge-crossings';
import { spend } from '../../../src/geometry/effort';
import { mayPass } from '../../../src/geometry/flow-repair';
import { costOfLine, type RingedGrid } from '../../../src/geometry/grid-line';
import { cellsBetween, GridRouter, surveyGrid } from '../../../src/geometry/grid-router';
import { NO_CELL, type CellBox } from '../../../src/geometry/grid-search';
import { cellAt, middleOf } from '../../../src/geometry/lattice';
import type { Census, Triple, Work } from '../../../src/sdk';
import { CENSUS_SECONDS, censusTable, type SpeciesCensus } from './census-table';
import { inTurn } from './pacing';
import { endAt, startAt, type WalkingGrid } from './walking-grid';

// The Grid Planner's routes for agents whom no flow field serves. An agent's entry in their table is its id, its goal's
// cell, the cell that the route ends in and that cell's island, and then the cells that it may pass before the next census.
// Those are numbered with one more ring of cells round the grid, since a route may end beyond a wrapping edge.

export const CELLS_AHEAD = 8;
export const ROUTE_ROWS = 1 + CELLS_AHEAD / 4;
/** The island of an agent that has no way. No cell lies on it. */
export const NO_ISLAND = -2;
/** A route stands until its goal has moved by this share of the distance to it. */
const GOAL_DRIFT = 0.2;
/** In cells: an agent that is pushed this far from its route may have a better one from there. */
const STRAY = 8;
const SLICE = 64;
/** The effort of looking at one agent. */
export const AGENT_EFFORT = 500;
/** While its work is spread over steps, a planner's table may stand for this many censuses. */
const CENSUSES_A_ROUND = 4;

export interface OwnRoute {
  /** The cell that it was last seen in. */
  readonly start: number;
  /** Where the stretch that it is on began. */
  readonly joined: number;
  /** The turns that are left, and then the end. */
  readonly stops: readonly number[];
  /** Where it then leaves a wrapping world, if that is the only way to its goal's island. */
  readonly crossing?: Crossing & { readonly goalIsland: number };
  /** The `version` of the map that it was found on, if that is not 0. */
  readonly version?: number;
  /** Whether an obstacle has come into its way. */
  readonly isBlocked?: boolean;
}

export interface OwnRoutes {
  readonly table: Float32Array;
  /** By species and id. An agent with no way has none. */
  readonly bySpecies: ReadonlyMap<string, ReadonlyMap<number, OwnRoute>>;
}

export const NO_ROUTES: OwnRoutes = { table: new Float32Array(4), bySpecies: new Map() };

interface Planning {
  readonly grid: WalkingGrid;
  /** The same, with what crowds add to the costs. */
  readonly priced: RingedGrid;
  readonly router: GridRouter;
  readonly hasField: (goal: number, end: number) => boolean;
  readonly pace?: Pace;
}

/** What a planner heeds when its effort is limited. */
interface Pace {
  readonly hasEffort: () => boolean;
  /** Where cells have changed since the routes were last looked at. */
  readonly changes: readonly CellBox[];
  /** Counts the changes of the map. */
  readonly version: number;
  /** Routes from before this version are searched again, with the effort that is left. */
  readonly oldest: number;
}

const routers = new WeakMap<WalkingGrid, GridRouter>();

export function* routerOver(grid: WalkingGrid): Work<GridRouter> {
  if (!routers.has(grid)) routers.set(grid, new GridRouter(yield* surveyGrid(grid)));
  return routers.get(grid)!;
}

/** Whether the only way of some agent is over a wrapping edge, which no field crosses. */
export function* someGoOverEdges(grid: WalkingGrid, census: Census | undefined): Work<boolean> {
  if (!grid.overEdges || !census) return false;
  const { islands, crossings } = grid.overEdges;
  for (const { ids, positions, reports } of census.species) {
    for (let at = 0; at < ids.length * 3; at += 3) {
      const start = startAt(grid, positions[at]!, positions[at + 2]!);
      if (crossings.joins(islands[start]!, islands[endAt(grid, reports.goal![at]!, reports.goal![at + 2]!)]!))
        return true;
      spend(AGENT_EFFORT / 4);
      if (at % (SLICE * 3) === 0) yield;
    }
  }
  return false;
}

/** `before` holds the routes of the last census, if the costs are still the same. */
export function* ownRoutes(planning: Planning, census: Census, before: OwnRoutes | undefined): Work<OwnRoutes> {
  const bySpecies = new Map<string, ReadonlyMap<number, OwnRoute>>();
  const pages = [];
  for (const species of census.species) {
    const { routes, entries } = yield* routeSpecies(
      planning,
      species,
      census.step,
      before?.bySpecies.get(species.name),
    );
    bySpecies.set(species.name, routes);
    pages.push({ species, entries });
  }
  return { table: censusTable(pages, ROUTE_ROWS), bySpecies };
}

/** An agent that no field serves. */
interface Traveller {
  readonly agent: number;
  readonly goal: number;
  readonly start: number;
  readonly end: number;
  readonly goesOverEdge: boolean;
  readonly hasWay: boolean;
  route: OwnRoute | undefined;
}

function* routeSpecies(
  planning: Planning,
  species: SpeciesCensus,
  step: number,
  before: ReadonlyMap<number, OwnRoute> | undefined,
): Work<{ routes: Map<number, OwnRoute>; entries: number[] }> {
  const { grid, router, pace } = planning;
  const { ids, velocities } = species;
  const travellers = yield* travellersOf(planning, species, before);
  const needy = travellers.filter(({ hasWay, route }) => hasWay && (!route || route.isBlocked));
  const behind = travellers.filter(({ route }) => route && !route.isBlocked && isBehind(route, pace?.oldest ?? 0));
  for (const traveller of [...inTurn(needy, step), ...behind]) {
    if (pace && !pace.hasEffort()) break;
    const route = yield* search(planning, traveller);
    traveller.route = pace?.version ? { ...route, version: pace.version } : route;
    spend(AGENT_EFFORT);
    yield;
  }

  const routes = new Map<number, OwnRoute>();
  const entries: number[] = [];
  const seconds = CENSUS_SECONDS * (pace ? CENSUSES_A_ROUND : 1);
  for (const [index, { agent, goal, end, hasWay, route }] of travellers.entries()) {
    const id = ids[agent]!;
    if (!hasWay) entries.push(id, goal, end, NO_ISLAND, ...Array<number>(CELLS_AHEAD).fill(0));
    if (route) {
      routes.set(id, route);
      const speed = Math.abs(velocities[agent * 3]!) + Math.abs(velocities[agent * 3 + 2]!);
      entries.push(
        id,
        goal,
        end,
        router.survey.islands[end]!,
        ...cellsAhead(grid, route, (speed * seconds) / grid.cell),
      );
    }
    spend(AGENT_EFFORT * 2);
    if (index % SLICE === 0) yield;
  }
  return { routes, entries };
}

export function isBehind({ version = 0 }: OwnRoute, oldest: number): boolean {
  return version < oldest;
}

/** Each has its old route, if that still serves. */
function* travellersOf(
  { grid, priced, router, hasField, pace }: Planning,
  { ids, positions, reports: { goal: goals } }: SpeciesCensus,
  before: ReadonlyMap<number, OwnRoute> | undefined,
): Work<Traveller[]> {
  const { islands } = router.survey;
  const travellers: Traveller[] = [];
  for (let agent = 0; agent < ids.length; agent++) {
    spend(AGENT_EFFORT / 2);
    if (agent % SLICE === 0) yield;
    const at = agent * 3;
    const goal = cellAt(grid, goals![at]!, goals![at + 2]!);
    const end = endAt(grid, goals![at]!, goals![at + 2]!);
    if (!grid.overEdges && hasField(goal, end)) continue;
    const start = startAt(grid, positions[at]!, positions[at + 2]!);
    const goesOverEdge = grid.overEdges?.crossings.joins(islands[start]!, islands[end]!) ?? false;
    if (hasField(goal, end) && !goesOverEdge) continue;
    const hasWay = start !== NO_CELL && (islands[start] === islands[end] || goesOverEdge);
    const old = hasWay ? before?.get(ids[agent]!) : undefined;
    let route: OwnRoute | undefined;
    if (old && stillLeadsTo(grid, islands, old, start, end)) {
      const isBlocked = old.isBlocked || (pace !== undefined && isCut(grid, old, pace.changes));
      route = isBlocked ? { ...old, start, isBlocked } : yield* carriedOn(priced, router, old, start);
    }
    travellers.push({ agent, goal, start, end, goesOverEdge, hasWay, route });
  }
  return travellers;
}

function isCut(grid: WalkingGrid, { start, stops }: OwnRoute, changes: readonly CellBox[]): boolean {
  const { across } = grid;
  spend(stops.length * changes.length * 20);
  return stops.some((to, at) => {
    const from = stops[at - 1] ?? start;
    const x = from % across;
    const passes = (box: CellBox): boolean =>
      mayPass(box, x, x, Math.floor(from / across), to % across, Math.floor(to / across));
    return changes.some(passes) && (grid.costs[to] === Infinity || costOfLine(grid, from, to) === Infinity);
  });
}

function* search({ grid, priced, router }: Planning, { start, end, goesOverEdge }: Traveller): Work<OwnRoute> {
  if (!goesOverEdge) return { start, joined: start, stops: yield* router.route(priced, start, end) };
  const { islands, crossings } = grid.overEdges!;
  const pointOf = (cell: number): Triple => {
    const [x, z] = middleOf(grid, cell);
    return [x, 0, z];
  };
  const goalIsland = islands[end]!;
  const crossing = crossings.first(islands[start]!, goalIsland, pointOf(start), pointOf(end))!;
  const stops = yield* router.route(priced, start, cellAt(grid, crossing.exit[0], crossing.exit[2]));
  return { start, joined: start, stops, crossing: { ...crossing, goalIsland } };
}

function stillLeadsTo(grid: WalkingGrid, islands: Int32Array, route: OwnRoute, start: number, end: number): boolean {
  const last = route.stops.at(-1)!;
  if (islands[last] !== islands[start]) return false;
  if (route.crossing) return route.crossing.goalIsland === islands[end];
  const drift = cellsBetween(grid, last, end);
  if (drift === 0) return true;
  // A goal that has slipped round the end of a wall may be near, and yet best reached another way.
  const isInSight = islands[last] === islands[end] && costOfLine(grid, last, end) < Infinity;
  return isInSight && drift <= cellsBetween(grid, start, end) * GOAL_DRIFT;
}

/** The route from where the agent now is, or nothing if it has strayed from it. */
function* carriedOn(grid: RingedGrid, router: GridRouter, route: OwnRoute, start: number): Work<OwnRoute | undefined> {
  if (start === route.start) return route;
  const { stops, joined } = route;
  // An agent that has gone round a turn may no longer see it, so each of the next few is tried.
  let next = NO_CELL;
  let cost = Infinity;
  for (let at = 0; at < stops.length && (at < CELLS_AHEAD || next === at - 1); at++) {
    if (at > 0 && cost < Infinity) cost += costOfLine(grid, stops[at - 1]!, stops[at]!);
    const direct = costOfLine(grid, start, stops[at]!, Math.min(cost, 1e30));
    if (direct === Infinity && next !== NO_CELL) break;
    if (direct === Infinity) continue;
    next = at;
    cost = direct;
  }
  if (next > 0) return { ...route, start, joined: start, stops: stops.slice(next) };
  const detour = cellsBetween(grid, joined, start) + cellsBetween(grid, start, stops[0]!);
  if (detour > cellsBetween(grid, joined, stops[0]!) + STRAY) return undefined;
  if (next === 0) return { ...route, start };
  return {
    ...route,
    start,
    joined: start,
    stops: [...(yield* router.route(grid, start, stops[0]!)), ...stops.slice(1)],
  };
}

/** From the agent's own. A stretch that starts much further off than it can go is left out, so that it takes no wrong one. */
function cellsAhead(grid: WalkingGrid, { start, stops, crossing }: OwnRoute, reach: number): number[] {
  const { left, near, cell, across, down } = grid;
  const ringed = { left: left - cell, near: near - cell, cell, across: across + 2, down: down + 2 };
  const renumber = (at: number): number => at + Math.floor(at / across) * 2 + ringed.across + 1;
  const way = stops.slice(0, CELLS_AHEAD).map(renumber);
  if (crossing) way.push(cellAt(ringed, crossing.beyond[0], crossing.beyond[2]));
  const cells = [renumber(start)];
  for (let gone = 0; cells.length < CELLS_AHEAD;) {
    const last = cells.at(-1)!;
    const next = gone <= reach + 2 ? (way[cells.length - 1] ?? last) : last;
    gone += cellsBetween(ringed, last, next);
    cells.push(next);
  }
  return cells;
}
