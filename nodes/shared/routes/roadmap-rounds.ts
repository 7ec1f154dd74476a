import { spend, uncounted } from '../../../src/geometry/effort';
import type { FreeSpace, SolidChanges } from '../../../src/geometry/free-space';
import type { Bounds } from '../../../src/geometry/polygon';
import { mayMeet, withoutBarredLinks, type Roadmap } from '../../../src/geometry/roadmap';
import { shapeOf } from '../../../src/geometry/solids';
import type { Census, LiveJobDefinition, Triple, Work } from '../../../src/sdk';
import { changedSolids, solidsOf } from '../solids/changed-solids';
import type { SpeciesCensus } from './census-table';
import type { FinerRoadmap } from './finer-roadmap';
import { CHANGED_MAP, inTurn, searchAllowance, workAside } from './pacing';
import { roadmapWarning } from './roadmap-warning';
import { finerOf, journeyOf, planRoute, planRoutes, roadmapsOf, tableOf } from './roadmap-jobs';
import type { BuiltRoadmap, KeptRoadmap, Layout, RoutePlan, RoutePlans, RoutesInput, Searches } from './roadmap-jobs';

// The Roadmap in a world that a game changes. Each round cuts the links that obstacles have come across, and plans for
// as many agents as it can afford. Ways that have opened are found by a new roadmap, which is built on the side.

/** The seconds between new roadmaps, for as long as obstacles keep moving. */
const REBUILT_EVERY = 2;
const SLICE = 32;

export const routesJob: LiveJobDefinition<RoutesInput, RoutePlans> = {
  name: 'routes',
  run: planRoutes,
  lags: ['obstacles'],
  repair: ({ roadmap }, before) => (before.kept?.settings === roadmap.settings ? before : undefined),
  *round({ roadmap: maker, obstacles }, census, before) {
    const kept = before.kept!;
    const changes = changedSolids(kept.latest.obstacles, obstacles);
    const latest = changes ? { obstacles } : kept.latest;
    const built = uncounted(builtAmong(maker, kept.built));
    const roadmap = changes
      ? yield* cutAmong(latest, built, kept.built)
      : uncounted(cutAmong(latest, built, kept.built));
    const finer = kept.finer && uncounted(finerAmong(maker, kept.finer).prepare());
    const planning: Planning = {
      roadmap: { ...roadmap, finer: finer ?? maker.finer },
      searches: { first: new Map(), finer: finer && new Map() },
      isFinerOld: !kept.finer || changedSolids(kept.finer.obstacles, obstacles) !== undefined,
      barred: boundsOf(changes, roadmap.space),
      hasEffort: searchAllowance(),
      kept,
      step: census.step,
    };
    const plans = new Map<string, ReadonlyMap<number, RoutePlan>>();
    for (const species of census.species)
      plans.set(species.name, yield* planSome(planning, species, before.plans.get(species.name)));
    const table = yield* tableOf(census.species, plans, before);
    yield;
    const all = ([] as RoutePlan[]).concat(...[...plans.values()].map((own) => [...own.values()]));
    const needsFiner = all.some(({ secondLook }) => secondLook === 'awaited' || secondLook === 'skipped');
    const oldest = all.some(({ version = 0 }) => version < kept.oldest) ? kept.oldest : kept.version;
    spend(all.length * 60);
    return {
      checksum: changes ? CHANGED_MAP : before.checksum,
      plans,
      table,
      warning: roadmapWarning(roadmap.space, maker.movement, census),
      kept: yield* buildAside(maker, { ...kept, latest, oldest }, census, !changes, needsFiner && planning.isFinerOld),
    };
  },
};

function* builtAmong(maker: BuiltRoadmap, layout: Layout): Work<Roadmap> {
  if (!roadmapsOf.has(layout)) roadmapsOf.set(layout, yield* maker.build(maker.spaceAmong(layout.obstacles)));
  return roadmapsOf.get(layout)!;
}

function finerAmong(maker: BuiltRoadmap, layout: Layout): FinerRoadmap {
  return finerOf.get(layout) ?? finerOf.set(layout, maker.finerAmong(layout.obstacles)).get(layout)!;
}

/** By the layout that they were cut to. */
const cuts = new WeakMap<Layout, { readonly from: Roadmap; readonly roadmap: Roadmap }>();

function* cutAmong(layout: Layout, from: Roadmap, built: Layout): Work<Roadmap> {
  if (cuts.get(layout)?.from === from) return cuts.get(layout)!.roadmap;
  const changes = changedSolids(built.obstacles, layout.obstacles);
  if (!changes) return from;
  const space = from.space.changedTo(solidsOf(layout.obstacles), changes);
  const roadmap = yield* withoutBarredLinks(from, space, boundsOf(changes, space));
  cuts.set(layout, { from, roadmap });
  return roadmap;
}

function boundsOf(changes: SolidChanges | undefined, { radius }: FreeSpace): Bounds[] {
  return changes?.added.map((solid) => shapeOf(solid, true).bounds(radius)) ?? [];
}

/** Goes on with a new roadmap where the obstacles have changed, and with a finer one where that is needed. */
function* buildAside(
  maker: BuiltRoadmap,
  kept: KeptRoadmap,
  { time }: Census,
  isAtRest: boolean,
  needsFiner: boolean,
): Work<KeptRoadmap> {
  const begun = { from: { obstacles: kept.latest.obstacles }, allowed: 0 };
  const mayBegin = isAtRest || time >= kept.builtAt + REBUILT_EVERY;
  const building = kept.building ?? (mayBegin && changedSolids(kept.built.obstacles, kept.latest.obstacles) && begun);
  let next = kept;
  if (building) {
    const { space } = uncounted(builtAmong(maker, kept.built));
    const { task, result } = yield* workAside(building, ({ obstacles }) => {
      const changes = changedSolids(kept.built.obstacles, obstacles)!;
      return maker.build(space.changedTo(solidsOf(obstacles), changes));
    });
    next = { ...next, building: task };
    if (result) {
      roadmapsOf.set(building.from, result);
      next = { ...next, built: building.from, builtAt: time, latest: { ...next.latest }, version: next.version + 1 };
      // Here it is done in slices, and the next round finds it ready.
      yield* cutAmong(next.latest, result, next.built);
    }
  }
  const refining = kept.refining ?? (needsFiner && { ...begun, from: { ...begun.from } });
  if (!refining) return next;
  const { task, result } = yield* workAside(refining, ({ obstacles }) => maker.finerAmong(obstacles).prepare());
  if (!result) return { ...next, refining: task };
  finerOf.set(refining.from, result);
  return { ...next, refining: task, finer: refining.from, version: next.version + 1 };
}

interface Planning {
  readonly roadmap: Roadmap & Pick<BuiltRoadmap, 'finer'>;
  readonly searches: Searches;
  readonly isFinerOld: boolean;
  /** Round the solids that have come since the last round. */
  readonly barred: readonly Bounds[];
  readonly hasEffort: () => boolean;
  readonly kept: KeptRoadmap;
  readonly step: number;
}

/** Those who need a route come first. The others keep their old ones until their turn. It gives `old` back if nothing has changed. */
function* planSome(
  planning: Planning,
  species: SpeciesCensus,
  old: ReadonlyMap<number, RoutePlan> | undefined,
): Work<ReadonlyMap<number, RoutePlan>> {
  const { roadmap, kept } = planning;
  const { ids, reports } = species;
  const plans: (RoutePlan | undefined)[] = [];
  const needy: number[] = [];
  const behind: number[] = [];
  const lastCuts = new Map<readonly Triple[], number>();
  for (const [agent, id] of ids.entries()) {
    let plan = old?.get(id);
    if (plan && planning.barred.length > 0) {
      if (!lastCuts.has(plan.route)) lastCuts.set(plan.route, lastCutOf(plan.route, roadmap.space, planning.barred));
      if (lastCuts.get(plan.route)! > Math.max(reports.progress![agent]!, 0)) plan = { ...plan, isBlocked: true };
    }
    plans.push(plan);
    const { version = 0, route = [], isBlocked = false, secondLook } = plan ?? {};
    const mayHaveWay = (route.length === 0 || secondLook === 'skipped') && version < kept.version;
    if (isBlocked || mayHaveWay || !journeyOf(roadmap.space, species, agent, plan).isServed) needy.push(agent);
    else if (version < kept.oldest) behind.push(agent);
    spend(400);
    if (agent % SLICE === 0) yield;
  }
  for (const agent of [...inTurn(needy, planning.step), ...behind]) {
    if (!planning.hasEffort()) break;
    const { start, goal } = journeyOf(roadmap.space, species, agent, undefined);
    plans[agent] = { ...(yield* planOne(planning, start, goal)), version: kept.version };
    spend(2000);
    yield;
  }
  spend(ids.length * 100);
  if (old?.size === ids.length && plans.every((plan, agent) => plan && plan === old.get(ids[agent]!))) return old;
  const byId = new Map<number, RoutePlan>();
  plans.forEach((plan, agent) => plan && byId.set(ids[agent]!, plan));
  return byId;
}

/** The index of the last point of a route that cannot be seen from the one before, or -1. */
function lastCutOf(route: readonly Triple[], space: FreeSpace, barred: readonly Bounds[]): number {
  return route.findLastIndex(
    (to, at) => at > 0 && mayMeet(barred, route[at - 1]!, to) && !space.sees(route[at - 1]!, to),
  );
}

/** What an old finer roadmap says stands for now. Unless it still holds, a new one is asked for. */
function* planOne({ roadmap, searches, isFinerOld }: Planning, start: Triple, goal: Triple): Work<RoutePlan> {
  const plan = yield* planRoute(roadmap, start, goal, searches);
  if (!plan.secondLook || !isFinerOld) return plan;
  if (!searches.finer) return { ...plan, secondLook: 'awaited' };
  const holds =
    plan.route.length > 0 && plan.route.every((to, at) => roadmap.space.sees(plan.route[at - 1] ?? start, to));
  return holds ? plan : { ...plan, secondLook: 'skipped' };
}
