import { flowTowards, type FlowGrid } from '../../../src/geometry/flow-field';
import type { GridRouter } from '../../../src/geometry/grid-router';
import { NO_CELL } from '../../../src/geometry/grid-search';
import { cellAt, middleOf } from '../../../src/geometry/lattice';
import type { Census, JobDefinition, JobResult, LiveJobDefinition, Work } from '../../../src/sdk';
import { crowdingOf, withCrowds, type Crowding } from './crowding';
import { gridWarning } from './planner-warnings';
import { NO_ROUTES, ownRoutes, routerOver, someGoOverEdges, type OwnRoutes } from './own-routes';
import { endAt, mapCells, type WalkingGrid } from './walking-grid';

// The table is two rows of header, a row for each field (its goal's x, the cell that it ends in, and its goal's z), and
// then the fields, four cells to a row. A cell holds the cell to aim at, plus a half if it is barred, or else -1. While
// some agents have routes of their own, each cell's island follows, laid out as one more field.

export const HEADER_ROWS = 2;
export const MOST_FIELDS = 256;
const MOST_CELLS_IN_ALL = 2 ** 23;
/** Up to this many goals all get a field. Among more, only one that many agents share is worth a search of every cell. */
const FEW_GOALS = 12;
const MANY_AGENTS = 64;
/** Goals that nobody has now, such as the other stops of a round, keep their fields in case somebody comes back. */
const SPARE_FIELDS = 8;

/** The cell of a goal, and the open one from which it is reached. */
interface GridGoal {
  readonly cell: number;
  readonly end: number;
}

export interface FlowFields extends JobResult {
  readonly table: Float32Array;
  /** That of each field. */
  readonly goals: readonly GridGoal[];
  /** For the agents with other goals. */
  readonly routes: OwnRoutes;
  readonly crowding: Crowding | undefined;
  readonly congestion: number;
  /** Of the grid that the fields were searched over. */
  readonly checksum: number;
  readonly cellCount: number;
}

interface Searched {
  readonly crowding: Crowding | undefined;
  readonly congestion: number;
  readonly priced: FlowGrid;
  /** By the cell that they end in. */
  readonly aims: Map<number, Float32Array>;
}

/** A field follows from its costs and its goal alone, so keeping it changes no result. */
const searched = new WeakMap<WalkingGrid, Searched>();

/** One field for each goal that is worth it, however many agents have it, and a route for each of the other agents. */
export const flowFieldsJob: LiveJobDefinition<{ grid: WalkingGrid; congestion: number }, FlowFields> = {
  name: 'flow fields',
  *run({ grid, congestion }, census, before) {
    const crowding = congestion > 0 && census ? crowdingOf(grid, census, before?.crowding) : undefined;
    let known = searched.get(grid);
    if (!known || known.crowding !== crowding || known.congestion !== congestion) {
      known = {
        crowding,
        congestion,
        priced: crowding ? yield* withCrowds(grid, crowding, congestion) : grid,
        aims: new Map(),
      };
      searched.set(grid, known);
    }
    const isSameMap =
      before?.checksum === grid.checksum && before.crowding === crowding && before.congestion === congestion;
    const last = isSameMap ? before : undefined;

    const wanted = goalsIn(grid, census);
    const goals = goalsWorthFields(grid, wanted, crowding ? [] : (last?.goals ?? []));
    const ends = new Map(goals.map(({ cell, end }) => [cell, end]));
    const hasField = (cell: number, end: number): boolean => ends.get(cell) === end;
    const haveFields = wanted.every(({ cell, end }) => hasField(cell, end)) && !someGoOverEdges(grid, census);
    const router = haveFields ? undefined : yield* routerOver(grid);
    const planning = router && { grid, priced: known.priced, router, hasField };
    const routes = planning ? yield* ownRoutes(planning, census!, last?.routes) : NO_ROUTES;
    const warning = gridWarning(grid, census);
    const isSame = last?.goals.length === goals.length && last.routes.bySpecies.size > 0 === (router !== undefined);
    if (isSame && last.goals.every(({ cell, end }) => hasField(cell, end))) return { ...last, routes, warning };

    const table = yield* tableOf(grid, known, goals, router);
    const searchedOver = { crowding, congestion, checksum: grid.checksum, cellCount: grid.costs.length };
    return { table, goals, routes, ...searchedOver, warning };
  },
};

/** The routes change at each census, and the fields seldom, so each has a table of its own. */
export const routeTableJob: JobDefinition<{ fields: FlowFields }> = {
  name: 'own routes',
  run: ({ fields }) => ({ table: fields.routes.table }),
};

/** With how many agents have each. */
function goalsIn(grid: WalkingGrid, census: Census | undefined): (GridGoal & { agents: number })[] {
  const found = new Map<number, GridGoal & { agents: number }>();
  for (const { goal: places } of census?.species.map(({ reports }) => reports) ?? []) {
    let goal: (GridGoal & { agents: number }) | undefined;
    for (let at = 0; at < places!.length; at += 3) {
      const x = places![at]!;
      const z = places![at + 2]!;
      if (!goal || x !== places![at - 3] || z !== places![at - 1]) {
        const cell = cellAt(grid, x, z);
        const end = endAt(grid, x, z);
        const key = end * grid.costs.length + cell;
        goal = found.get(key) ?? { cell, end, agents: 0 };
        found.set(key, goal);
      }
      goal.agents++;
    }
  }
  return [...found.values()];
}

/** At most one for each cell, since that is how an agent finds its field. */
function goalsWorthFields(
  grid: WalkingGrid,
  wanted: readonly (GridGoal & { agents: number })[],
  before: readonly GridGoal[],
): GridGoal[] {
  const shared = wanted.filter(({ agents }) => wanted.length <= FEW_GOALS || agents >= MANY_AGENTS);
  const goals = new Map<number, GridGoal>();
  for (const { cell, end } of shared.toSorted((a, b) => b.agents - a.agents))
    if (!goals.has(cell)) goals.set(cell, { cell, end });
  const spare = before.filter(({ cell }) => !goals.has(cell)).slice(0, SPARE_FIELDS);
  const room = Math.min(MOST_FIELDS, Math.floor(MOST_CELLS_IN_ALL / grid.costs.length));
  return [...goals.values(), ...spare].slice(0, room);
}

function* aimsTowards(grid: FlowGrid, end: number): Work<Float32Array> {
  if (end === NO_CELL) return new Float32Array(grid.costs.length).fill(NO_CELL);
  const { aims } = yield* flowTowards(grid, end);
  return yield* mapCells(aims, (aim, cell) => (aim !== NO_CELL && grid.costs[cell] === Infinity ? aim + 0.5 : aim));
}

function* tableOf(
  grid: WalkingGrid,
  { priced, aims }: Searched,
  goals: readonly GridGoal[],
  router: GridRouter | undefined,
): Work<Float32Array> {
  for (const kept of aims.keys()) if (!goals.some(({ end }) => end === kept)) aims.delete(kept);
  const fields: ArrayLike<number>[] = [];
  for (const { end } of goals) {
    const field = aims.get(end) ?? (yield* aimsTowards(priced, end));
    aims.set(end, field);
    fields.push(field);
  }
  if (router) fields.push(router.survey.islands);

  const { left, near, cell, across, down } = grid;
  const rowsEach = Math.ceil((across * down) / 4);
  const table = new Float32Array((HEADER_ROWS + goals.length + fields.length * rowsEach) * 4);
  table.set([left, goals.length, near, cell, across, rowsEach, down]);
  goals.forEach((goal, index) => {
    const [x, z] = middleOf(grid, goal.cell);
    table.set([x, goal.end, z], (HEADER_ROWS + index) * 4);
  });
  fields.forEach((field, index) => table.set(field, (HEADER_ROWS + goals.length + index * rowsEach) * 4));
  return table;
}

/** The field towards a goal's cell, as the table holds it. */
export function fieldTowards({ table, goals, cellCount }: FlowFields, goal: number): Float32Array | undefined {
  const index = goals.findIndex(({ cell }) => cell === goal);
  const start = (HEADER_ROWS + goals.length + index * Math.ceil(cellCount / 4)) * 4;
  return index < 0 ? undefined : table.subarray(start, start + cellCount);
}
