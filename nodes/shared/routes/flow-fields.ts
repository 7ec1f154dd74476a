import { spend } from '../../../src/geometry/effort';
import { flowTowards, type FlowGrid } from '../../../src/geometry/flow-field';
import type { RepairableField } from '../../../src/geometry/flow-repair';
import type { Survey } from '../../../src/geometry/grid-router';
import { NO_CELL } from '../../../src/geometry/grid-search';
import { cellAt, middleOf } from '../../../src/geometry/lattice';
import type { Census, JobDefinition, JobResult, Solids, Work } from '../../../src/sdk';
import { crowdingOf, withCrowds, type Crowding } from './crowding';
import { gridWarning } from './grid-warning';
import { AGENT_EFFORT, NO_ROUTES, ownRoutes, routerOver, someGoOverEdges, type OwnRoutes } from './own-routes';
import type { SideTask } from './pacing';
import { endAt, mapCells, type BuiltGrid, type GridMap, type WalkingGrid } from './walking-grid';

// The table is two rows of header, a row for each field (its goal's x, the cell that it ends in, and its goal's z), and
// then the fields, four cells to a row. A cell holds the cell to aim at, plus a half if it is barred, or else -1. Each
// cell's island follows, laid out as one more field, for the agents who have routes of their own.

export const HEADER_ROWS = 2;
export const MOST_FIELDS = 256;
const MOST_CELLS_IN_ALL = 2 ** 23;
/** Up to this many goals all get a field. Among more, only one that many agents share is worth a search of every cell. */
export const FEW_GOALS = 12;
export const MANY_AGENTS = 64;
/** Goals that nobody has now, such as the other stops of a round, keep their fields in case somebody comes back. */
export const SPARE_FIELDS = 8;

const UNEVEN_SHARE = 0.002;

/** The cell of a goal, and the open one from which it is reached. */
export interface GridGoal {
  readonly cell: number;
  readonly end: number;
}

export type WantedGoal = GridGoal & { agents: number };

/** One that is priced by crowds is soon searched again, so it keeps only its aims. */
export type Field = (RepairableField | Pick<RepairableField, 'aims'>) & { readonly isRepaired?: true };

export interface FieldsInput {
  readonly grid: BuiltGrid;
  readonly obstacles: readonly Solids[];
  readonly isInGame: boolean;
  readonly congestion: number;
}

export interface FlowFields extends JobResult {
  /** The header, and then each field. */
  readonly pages: readonly Float32Array[];
  /** That of each field. */
  readonly goals: readonly GridGoal[];
  /** For the agents with other goals. */
  readonly routes: OwnRoutes;
  readonly crowding: Crowding | undefined;
  readonly congestion: number;
  /** Of the grid that the fields were searched over. */
  readonly checksum: number;
  /** What a repair starts from. A saved game leaves it out. */
  readonly kept?: KeptFields;
}

export interface KeptFields {
  /** Those of the grid's job. */
  readonly settings: number;
  readonly map: GridMap;
  /** The map with what crowds add, if they do. */
  readonly priced: FlowGrid | undefined;
  readonly fields: readonly Field[];
  /** While some agents have routes of their own. `islands` is their page. */
  readonly survey: Survey | undefined;
  readonly islands: Float32Array | undefined;
  /** With the version of the map that they were found on. */
  readonly landmarks: { readonly costs: Float32Array | undefined; readonly version: number } | undefined;
  /** How many times the map has changed, and how many times it had when the routes were last renewed. */
  readonly version: number;
  readonly oldest: number;
  readonly surveying?: SideTask<{ readonly map: GridMap; readonly version: number }> | undefined;
  /** The search of a field to take the place of a repaired one, while nothing moves. */
  readonly smoothing?: SideTask<{ readonly map: GridMap; readonly end: number }> | undefined;
  /** Whether the map is known to reach round all the obstacles of an open world. */
  readonly isWide: boolean;
}

interface Searched {
  readonly crowding: Crowding | undefined;
  readonly congestion: number;
  readonly priced: FlowGrid;
  /** By the cell that they end in. */
  readonly fields: Map<number, Field>;
}

/** A field follows from its costs and its goal alone, so keeping it changes no result. */
const searched = new WeakMap<WalkingGrid, Searched>();

/** One field for each goal that is worth it, however many agents have it, and a route for each of the other agents. */
export function* planFields(
  { grid, congestion, isInGame }: FieldsInput,
  census: Census | undefined,
  before: FlowFields | undefined,
): Work<FlowFields> {
  const crowding = congestion > 0 && census ? crowdingOf(grid, census, before?.crowding) : undefined;
  let known = searched.get(grid);
  if (!known || known.crowding !== crowding || known.congestion !== congestion) {
    const priced = crowding ? yield* withCrowds(grid, crowding, congestion) : grid;
    known = { crowding, congestion, priced, fields: new Map() };
    searched.set(grid, known);
  }
  const isSameMap =
    before?.checksum === grid.checksum && before.crowding === crowding && before.congestion === congestion;
  const last = isSameMap ? before : undefined;

  const wanted = yield* goalsIn(grid, census);
  const worthy = goalsWorthFields(grid, wanted, crowding ? [] : (last?.goals ?? []));
  const hasField = fieldFinder(worthy);
  const haveFields = wanted.every(({ cell, end }) => hasField(cell, end)) && !(yield* someGoOverEdges(grid, census));
  const router = haveFields ? undefined : yield* routerOver(grid);
  const planning = router && { grid, priced: known.priced, router, hasField };
  const routes = planning ? yield* ownRoutes(planning, census!, last?.routes) : NO_ROUTES;
  const warning = gridWarning(grid, census);
  const isAlike = last?.goals.length === worthy.length && last.routes.bySpecies.size > 0 === (router !== undefined);
  const isSame = isAlike && last.goals.every(({ cell, end }) => hasField(cell, end));
  const goals = isSame ? last.goals : worthy;
  const fields = (isSame && last.kept?.fields) || (yield* fieldsFor(known, goals));
  const islands = router && ((isSame && last.kept?.islands) || (yield* islandsPage(router.survey)));
  const pages = isSame && last.kept ? last.pages : pagesOf(grid, goals, fields, islands);
  const priced = crowding && known.priced;
  const { settings, map, checksum } = grid;
  const surveyed = router ?? (isInGame && census && !isPlain(grid) ? yield* routerOver(grid) : undefined);
  const landmarks = surveyed && { costs: surveyed.survey.fromLandmarks, version: 0 };
  const kept = {
    landmarks,
    settings,
    map,
    priced,
    fields,
    survey: router?.survey,
    islands,
    version: 0,
    oldest: 0,
    isWide: true,
  };
  return { pages, goals, routes, crowding, congestion, checksum, warning, kept };
}

/** Whether nearly all cells cost the same, so that a search is quick with no landmarks. */
function isPlain(grid: WalkingGrid): boolean {
  const { costs } = grid;
  if (!plain.has(grid))
    plain.set(grid, costs.reduce((sum, cost) => sum + +(cost !== 1), 0) < costs.length * UNEVEN_SHARE);
  return plain.get(grid)!;
}

const plain = new WeakMap<WalkingGrid, boolean>();

/** The routes change at each census, and the fields seldom, so each has a table of its own. */
export const routeTableJob: JobDefinition<{ fields: FlowFields }> = {
  name: 'own routes',
  run: ({ fields }) => ({ table: fields.routes.table }),
};

export function fieldFinder(goals: readonly GridGoal[]): (cell: number, end: number) => boolean {
  const ends = new Map(goals.map(({ cell, end }) => [cell, end]));
  return (cell, end) => ends.get(cell) === end;
}

/** With how many agents have each. */
export function* goalsIn(grid: WalkingGrid, census: Census | undefined): Work<WantedGoal[]> {
  const found = new Map<number, WantedGoal>();
  for (const { goal: places } of census?.species.map(({ reports }) => reports) ?? []) {
    let goal: WantedGoal | undefined;
    for (let at = 0; at < places!.length; at += 3) {
      const x = places![at]!;
      const z = places![at + 2]!;
      if (!goal || x !== places![at - 3] || z !== places![at - 1]) {
        const cell = cellAt(grid, x, z);
        const end = endAt(grid, x, z);
        const key = end * grid.costs.length + cell;
        goal = found.get(key) ?? { cell, end, agents: 0 };
        found.set(key, goal);
        spend(AGENT_EFFORT / 2);
      }
      goal.agents++;
      spend(10);
      if (at % 1536 === 1533) yield;
    }
  }
  return [...found.values()];
}

export function roomForFields({ costs }: WalkingGrid): number {
  return Math.min(MOST_FIELDS, Math.floor(MOST_CELLS_IN_ALL / costs.length));
}

/** At most one for each cell, since that is how an agent finds its field. */
function goalsWorthFields(grid: WalkingGrid, wanted: readonly WantedGoal[], before: readonly GridGoal[]): GridGoal[] {
  const goals = byCell(wanted.filter(({ agents }) => wanted.length <= FEW_GOALS || agents >= MANY_AGENTS));
  const spare = before.filter(({ cell }) => !goals.has(cell)).slice(0, SPARE_FIELDS);
  return [...goals.values(), ...spare].slice(0, roomForFields(grid));
}

/** The goal that most agents have in each cell, the most wanted first. */
export function byCell(wanted: readonly WantedGoal[]): Map<number, GridGoal> {
  const goals = new Map<number, GridGoal>();
  for (const { cell, end } of wanted.toSorted((a, b) => b.agents - a.agents))
    if (!goals.has(cell)) goals.set(cell, { cell, end });
  return goals;
}

export function* searchField(grid: FlowGrid, end: number, isRepairable: boolean): Work<Field> {
  if (end === NO_CELL) return { aims: new Float32Array(grid.costs.length).fill(NO_CELL) };
  const { aims: cells, totals, next } = yield* flowTowards(grid, end);
  const aims = yield* mapCells(cells, 8, (aim, cell) =>
    aim !== NO_CELL && grid.costs[cell] === Infinity ? aim + 0.5 : aim,
  );
  return isRepairable ? { aims, totals: new Float32Array(totals), next } : { aims };
}

function* fieldsFor({ priced, crowding, fields }: Searched, goals: readonly GridGoal[]): Work<Field[]> {
  for (const kept of fields.keys()) if (!goals.some(({ end }) => end === kept)) fields.delete(kept);
  for (const { end } of goals) if (!fields.has(end)) fields.set(end, yield* searchField(priced, end, !crowding));
  return goals.map(({ end }) => fields.get(end)!);
}

export function islandsPage({ islands }: Survey): Work<Float32Array> {
  return mapCells(islands, 6, (island) => island);
}

/** `lag` is how far, in metres, an agent's goal may be from that of the field that it follows, if that is more than usual. */
export function pagesOf(
  grid: WalkingGrid,
  goals: readonly GridGoal[],
  fields: readonly Field[],
  islands: Float32Array | undefined,
  lag = 0,
): Float32Array[] {
  const { left, near, cell, across, down } = grid;
  const rowsEach = Math.ceil((across * down) / 4);
  const header = new Float32Array((HEADER_ROWS + goals.length) * 4);
  header.set([left, goals.length, near, cell, across, rowsEach, down, lag]);
  goals.forEach((goal, index) => {
    const [x, z] = middleOf(grid, goal.cell);
    header.set([x, goal.end, z], (HEADER_ROWS + index) * 4);
  });
  const restOfRow = new Float32Array(rowsEach * 4 - across * down);
  return [
    header,
    ...[...fields.map(({ aims }) => aims), islands ?? noIslands(across * down)].flatMap((page) => [page, restOfRow]),
  ];
}

let blank = new Float32Array(0);

/** Keeps their place, so that the first agent with a route of its own does not move all the other tables. */
function noIslands(cells: number): Float32Array {
  return blank.length === cells ? blank : (blank = new Float32Array(cells));
}

/** The field towards a goal's cell, as the table holds it. */
export function fieldTowards({ kept, goals }: FlowFields, goal: number): Float32Array | undefined {
  return kept?.fields[goals.findIndex(({ cell }) => cell === goal)]?.aims;
}
