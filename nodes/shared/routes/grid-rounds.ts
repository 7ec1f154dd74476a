import { spend, uncounted } from '../../../src/geometry/effort';
import { flowGridOf, type FlowGrid } from '../../../src/geometry/flow-field';
import { repairField, type GridChange } from '../../../src/geometry/flow-repair';
import {
  cellsBetween,
  cheapestOf,
  GridRouter,
  islandsOf,
  surveyGrid,
  type Survey,
} from '../../../src/geometry/grid-router';
import type { Census, LiveJobDefinition, Work } from '../../../src/sdk';
import { crowdingOf, withCrowds } from './crowding';
import { byCell, FEW_GOALS, fieldFinder, goalsIn, islandsPage, MANY_AGENTS, pagesOf, planFields } from './flow-fields';
import { roomForFields, searchField, SPARE_FIELDS } from './flow-fields';
import type { Field, FieldsInput, FlowFields, GridGoal, KeptFields, WantedGoal } from './flow-fields';
import { movedGrid } from './moved-grid';
import { isBehind, NO_ROUTES, ownRoutes, someGoOverEdges, type OwnRoutes } from './own-routes';
import { searchAllowance, workAside } from './pacing';
import { gridWarning } from './grid-warning';
import { readyGrid, type GridMap, type WalkingGrid } from './walking-grid';

// The Grid Planner in a world that a game changes. Each round repairs the map and the fields where obstacles have moved,
// and searches for as many new fields and routes as it can afford.

/** A round searches new fields until they come to this many cells. On a larger map a field is only for a goal of many. */
const CELLS_A_ROUND = 2 ** 15;
/** In metres: agents follow the field of where their goal was, while a new one is searched. */
const LAG = 30;

export const flowFieldsJob: LiveJobDefinition<FieldsInput, FlowFields> = {
  name: 'flow fields',
  run: planFields,
  lags: ['obstacles', 'congestion'],
  repair: ({ grid }, before) => (before.kept?.settings === grid.settings ? before : undefined),
  *round(input, census, before) {
    const { congestion } = input;
    const kept = before.kept!;
    const { grid, change, isNew, isWide } = yield* mapFor(input, census, kept);
    const crowding = congestion > 0 ? crowdingOf(grid, census, isNew ? undefined : before.crowding) : undefined;
    const isRepriced = isNew || crowding !== before.crowding || (crowding && congestion !== before.congestion);
    const crowded = crowding && (isRepriced || change ? yield* withCrowds(grid, crowding, congestion) : kept.priced);
    const priced = crowded ?? grid;

    const wanted = yield* goalsIn(grid, census);
    const held = isNew ? [] : before.goals.map((goal, at) => ({ ...goal, field: kept.fields[at] }));
    const shared = goalsToShare(grid, wanted, held);
    const chosen = chooseFields(grid, shared, held, !change && !isRepriced);
    const fields: Field[] = [];
    for (const { end, field } of chosen)
      fields.push(yield* broughtUpToDate(priced, end, isRepriced ? undefined : field, change, !crowding));

    const hasField = fieldFinder(shared);
    const needsRoutes = wanted.some(({ cell, end }) => !hasField(cell, end)) || (yield* someGoOverEdges(grid, census));
    const version = kept.version + (change || isNew ? 1 : 0);
    const { landmarks, surveying }: Partial<KeptFields> = isNew ? {} : kept;
    const none = { routes: NO_ROUTES, survey: undefined, islands: undefined, surveying: undefined };
    let own: OwnPart = { ...none, landmarks, oldest: landmarks?.version ?? version };
    if (needsRoutes) {
      const survey = (version === kept.version && kept.survey) || (yield* surveyWith(grid, landmarks?.costs));
      const islands = survey === kept.survey ? kept.islands : yield* islandsPage(survey);
      const { oldest } = kept;
      // A route is only as new as the landmarks that guided its search.
      const pace = {
        hasEffort: searchAllowance(),
        changes: change?.boxes ?? [],
        version: landmarks?.version ?? version,
        oldest,
      };
      const planning = { grid, priced, router: routerFor(survey), hasField, pace };
      const routes = yield* ownRoutes(planning, census, isRepriced ? undefined : before.routes);
      own = yield* renewing({ routes, survey, islands, landmarks, oldest, surveying }, grid, version);
    }
    const { routes, ...ofRoutes } = own;
    const goals = chosen.map(({ cell, end }) => ({ cell, end }));
    const ofFields = grid.map === kept.map ? yield* smoothed(grid.map, goals, fields, kept.smoothing) : { fields };
    return {
      pages: pagesOf(grid, goals, ofFields.fields, own.islands, LAG),
      goals,
      routes,
      crowding,
      congestion,
      checksum: grid.checksum,
      warning: gridWarning(grid, census),
      kept: { settings: kept.settings, map: grid.map, priced: crowded, version, isWide, ...ofFields, ...ofRoutes },
    };
  },
};

/** A map `isNew` if it has other cells, which an open world needs when agents are shut in by what reaches out of it. */
function* mapFor(
  { grid: built, obstacles }: FieldsInput,
  census: Census,
  { map, isWide }: KeptFields,
): Work<{ grid: WalkingGrid; change?: GridChange; isNew?: true; isWide: boolean }> {
  const last = uncounted(readyGrid(map));
  const moved = yield* movedGrid(last, obstacles);
  const areStranded = census.species.some(({ reports }) => reports.isStranded!.includes(1));
  if (moved.change || isWide || !areStranded) return { ...moved, isWide: isWide && !moved.change };
  const widening = built.widenedFor(obstacles, last);
  return widening ? { grid: yield* widening, isNew: true, isWide: true } : { ...moved, isWide: true };
}

type HeldField = GridGoal & { readonly field?: Field | undefined };

/** Those that fields are to serve, now or in a later round. */
function goalsToShare(grid: WalkingGrid, wanted: readonly WantedGoal[], held: readonly HeldField[]): GridGoal[] {
  const areCheap = wanted.length <= FEW_GOALS && grid.costs.length <= CELLS_A_ROUND;
  const isHeld = fieldFinder(held);
  const shared = wanted.filter(({ cell, end, agents }) => areCheap || agents >= MANY_AGENTS || isHeld(cell, end));
  spend(wanted.length * 30);
  return [...byCell(shared).values()].slice(0, roomForFields(grid));
}

/**
 * The fields to hold, with none yet for the new. Each stays in its place, so that it is not uploaded again. Of those that
 * nobody wants, one stands in for each goal that has moved and must wait, and the rest are spare.
 */
function chooseFields(
  grid: WalkingGrid,
  shared: readonly GridGoal[],
  held: readonly HeldField[],
  keepsSpares: boolean,
): HeldField[] {
  const isShared = fieldFinder(shared);
  const isHeld = fieldFinder(held);
  const unwanted = new Set(held.filter(({ cell, end }) => !isShared(cell, end)));
  const missing = shared
    .filter(({ cell, end }) => !isHeld(cell, end))
    .map((goal) => {
      const metresTo = (other?: GridGoal): number =>
        other ? cellsBetween(grid, goal.cell, other.cell) * grid.cell : 1e9;
      const nearest = [...unwanted].sort((a, b) => metresTo(a) - metresTo(b))[0];
      const standIn = metresTo(nearest) < LAG ? nearest : undefined;
      if (standIn) unwanted.delete(standIn);
      return { goal, standIn, miss: metresTo(standIn) };
    })
    .sort((a, b) => b.miss - a.miss);
  const searched = missing.slice(0, Math.max(1, Math.floor(CELLS_A_ROUND / grid.costs.length)));
  const added = searched.flatMap(({ goal, standIn }) => (standIn ? [] : goal));
  const room = keepsSpares ? Math.min(SPARE_FIELDS, roomForFields(grid) - shared.length) : 0;
  const spares = [...unwanted].filter(({ cell }) => !shared.some((goal) => goal.cell === cell)).slice(0, room);
  const stayed = held.flatMap((each): HeldField | HeldField[] => {
    if (unwanted.has(each)) return spares.includes(each) ? each : added.splice(0, 1);
    return searched.find(({ standIn }) => standIn === each)?.goal ?? each;
  });
  return [...stayed, ...added];
}

function* broughtUpToDate(
  grid: FlowGrid,
  end: number,
  field: Field | undefined,
  change: GridChange | undefined,
  isRepairable: boolean,
): Work<Field> {
  if (field && !change) return field;
  const canRepair = field && 'totals' in field && !change!.cells.includes(end);
  if (!canRepair) return yield* searchField(grid, end, isRepairable);
  return { ...(yield* repairField(grid, field, change!)), isRepaired: true };
}

/** A field that has been repaired many times has small bends where obstacles once stood, so each is searched afresh. */
function* smoothed(
  map: GridMap,
  goals: readonly GridGoal[],
  fields: readonly Field[],
  begun: KeptFields['smoothing'],
): Work<Pick<KeptFields, 'fields' | 'smoothing'>> {
  const at = fields.findIndex(({ isRepaired }) => isRepaired);
  if (at < 0) return { fields };
  const { end } = goals[at]!;
  const smoothing = begun?.from.end === end ? begun : { from: { map, end }, allowed: 0 };
  const { task, result } = yield* workAside(smoothing, function* ({ map: { across, down, costs, nearestOpen } }) {
    return yield* searchField(yield* flowGridOf({ across, down, costs }, nearestOpen), end, true);
  });
  return result ? { fields: fields.with(at, result) } : { fields, smoothing: task };
}

function* surveyWith(grid: WalkingGrid, fromLandmarks: Float32Array | undefined): Work<Survey> {
  return {
    fromLandmarks,
    islands: grid.overEdges?.islands ?? (yield* islandsOf(grid)).islands,
    cheapest: yield* cheapestOf(grid),
  };
}

const routers = new WeakMap<Survey, GridRouter>();

function routerFor(survey: Survey): GridRouter {
  return routers.get(survey) ?? routers.set(survey, new GridRouter(survey)).get(survey)!;
}

type OwnPart = Pick<KeptFields, 'survey' | 'islands' | 'landmarks' | 'oldest' | 'surveying'> & {
  readonly routes: OwnRoutes;
};

/**
 * A way may have opened, so once no route is left from before the last renewal, all that are older than the map are due
 * for the next. Old landmarks would hide such a way, and many searches are slow with none, so those are found first.
 */
function* renewing(own: OwnPart, { map }: WalkingGrid, version: number): Work<OwnPart> {
  const routes = [...own.routes.bySpecies.values()].flatMap((each) => [...each.values()]);
  const isDue =
    !routes.some((route) => isBehind(route, own.oldest)) && routes.some((route) => isBehind(route, version));
  if (!own.surveying && !isDue) return own;
  if (!own.surveying && !own.landmarks && routes.length < MANY_AGENTS) return { ...own, oldest: version };
  const surveying = own.surveying ?? { from: { map, version }, allowed: 0 };
  const { task, result } = yield* workAside(surveying, (from) => surveyGrid(from.map));
  if (!result) return { ...own, surveying: task };
  const survey = { ...own.survey!, fromLandmarks: result.fromLandmarks };
  const landmarks = { costs: result.fromLandmarks, version: surveying.from.version };
  return { ...own, survey, landmarks, surveying: undefined, oldest: landmarks.version };
}
