import { spend } from '../../../src/geometry/effort';
import { FreeSpace } from '../../../src/geometry/free-space';
import { clamp } from '../../../src/geometry/clamp';
import { seededRandom } from '../../../src/geometry/random';
import { buildRoadmap, MOST_SAMPLES, type Roadmap } from '../../../src/geometry/roadmap';
import { searchFor, type RouteSearch } from '../../../src/geometry/route-search';
import type { LandSurface } from '../../../src/geometry/sight';
import { distanceBetween, tripleAt } from '../../../src/geometry/vectors';
import { FIELD_LANE, sampleField, surfaceAt } from '../../../src/sdk';
import type { BuildContext, Census, Field, JobDefinition, JobResult, Solids, Triple, Work } from '../../../src/sdk';
import type { ShapedMesh } from '../solids/meshes';
import { solidsOf } from '../solids/changed-solids';
import { censusTable, type SpeciesCensus } from './census-table';
import { checksumOf, settingsChecksum } from './checksum';
import { FinerRoadmap } from './finer-roadmap';
import type { Movement } from './movement';
import type { SideTask } from './pacing';
import { roadmapWarning } from './roadmap-warning';
import { SHALLOWS } from './sight';
import { countSolids, overlapOf } from '../solids/bulk';

export const MOST_LINKS = 64;
/** An agent's entry in the table: its id with the first row and the length of its route, and then its goal. */
export const PLAN_ROWS = 2;
const LEAST_GAP_SAMPLES = 256;
const SLICE = 16;
/** As a share of the depth where a swimmer is: the least on its way out of the shallows. The agent itself asks for less. */
const WAY_OUT_DEPTH = 0.75;

interface RoadmapInput {
  readonly obstacles: readonly Solids[];
  readonly meshes: readonly ShapedMesh[];
  readonly ground: Field | undefined;
  readonly size: Triple;
  readonly seed: number;
  readonly edges: BuildContext['edges'];
  readonly movement: Movement;
  readonly radius: number;
  readonly altitude: number;
  readonly samples: number;
  readonly neighbours: number;
  readonly narrowGaps: boolean;
}

export interface BuiltRoadmap extends Roadmap, JobResult {
  readonly movement: Movement;
  readonly checksum: number;
  /** For where this one misses a way. */
  readonly finer: FinerRoadmap | undefined;
  readonly layout: Layout;
  /** A checksum of all that it was made from but the obstacles. */
  readonly settings: number;
  /** What the same settings give with other obstacles. */
  readonly spaceAmong: (obstacles: readonly Solids[]) => FreeSpace;
  readonly build: (space: FreeSpace) => Work<Roadmap>;
  readonly finerAmong: (obstacles: readonly Solids[]) => FinerRoadmap;
}

/** Some obstacles as they once stood. It is plain data, by which to find what was made among them, or to make that again. */
export interface Layout {
  readonly obstacles: readonly Solids[];
}

export const roadmapsOf = new WeakMap<Layout, Roadmap>();
export const finerOf = new WeakMap<Layout, FinerRoadmap>();

export const roadmapJob: JobDefinition<RoadmapInput, BuiltRoadmap> = {
  name: 'roadmap',
  demand({ obstacles, size, radius, samples, neighbours, narrowGaps }) {
    const overlap = overlapOf(obstacles, size, radius * 2);
    const links = samples * neighbours;
    const effortASolid = narrowGaps ? 10_000 + overlap * 8000 : 3000;
    return {
      effort:
        samples * (10_000 + overlap * 500) + links * (1000 + overlap * 25) + countSolids(obstacles) * effortASolid,
      bytes: samples * 200 + links * 20 + countSolids(obstacles) * 300,
    };
  },
  lags: ['obstacles'],
  *run(input) {
    const { obstacles, ground, size, edges, seed, movement, radius, altitude, narrowGaps } = input;
    const land = ground && landOf(ground, movement === 'swim' ? radius : undefined);
    const samples = clamp(Math.round(input.samples), 1, MOST_SAMPLES);
    const neighbours = clamp(Math.round(input.neighbours), 1, MOST_LINKS);
    const gapSamples = narrowGaps ? Math.max(samples, LEAST_GAP_SAMPLES) : 0;
    const meshes = input.meshes.map(({ barrier }) => barrier);
    const surroundings = { meshes, size, isFlat: movement !== 'fly', radius, altitude, land };
    const spaceAmong: BuiltRoadmap['spaceAmong'] = (some) => new FreeSpace({ ...surroundings, solids: solidsOf(some) });
    const build: BuiltRoadmap['build'] = (space) =>
      buildRoadmap(space, { samples, neighbours, gapSamples, random: seededRandom(seed) });
    const finerAmong: BuiltRoadmap['finerAmong'] = (some) =>
      new FinerRoadmap({ ...surroundings, solids: solidsOf(some) }, edges, { samples, neighbours, seed });

    const roadmap = yield* build(spaceAmong(obstacles));
    const finer = narrowGaps ? finerAmong(obstacles) : undefined;
    const layout = { obstacles };
    roadmapsOf.set(layout, roadmap);
    if (finer) finerOf.set(layout, finer);
    const settings = settingsChecksum({ ...input, meshes: 0 }, ground, ...meshes.map(({ corners }) => corners));
    const shapes = solidsOf(obstacles).map(({ shape, centre, half, yaw = 0 }) => [
      shape.charCodeAt(0),
      ...centre,
      ...half,
      yaw,
    ]);
    const checksum = checksumOf(Float32Array.from([settings >>> 16, settings & 0xffff, ...shapes.flat()]));
    return { ...roadmap, movement, finer, checksum, layout, settings, spaceAmong, build, finerAmong };
  },
};

/** Swimmers, who have a `draught`, keep off shallower places just as walkers keep out of water. */
function landOf(field: Field, draught: number | undefined): LandSurface {
  const depthAt = (x: number, z: number): number => sampleField(field, x, z, FIELD_LANE.water);
  return {
    spacing: Math.min(field.size[0], field.size[2]) / (field.resolution - 1),
    surfaceAt: (x, z) => surfaceAt(field, x, z),
    isWet: (x, z) => (draught === undefined ? depthAt(x, z) > 0 : depthAt(x, z) <= draught),
    mayPass([fromX, , fromZ], x, z) {
      const here = depthAt(fromX, fromZ);
      // A walker at the very edge is on land for its own sight, and may not go further in.
      if (draught === undefined) return here > SHALLOWS || depthAt(x, z) <= SHALLOWS;
      return depthAt(x, z) >= Math.min(here, draught) * WAY_OUT_DEPTH;
    },
  };
}

export interface RoutePlan {
  readonly start: Triple;
  readonly goal: Triple;
  /** Empty where there is no way. */
  readonly route: readonly Triple[];
  /** What the finer roadmap said, where the first had no way. While that is `awaited`, nothing is known. */
  readonly secondLook?: 'found' | 'failed' | 'skipped' | 'awaited';
  /** The `version` of the roadmaps that it was made on, if that is not 0. */
  readonly version?: number;
  /** Whether an obstacle has come into its way. */
  readonly isBlocked?: boolean;
}

/** Searches by their goal, which the agents of one census share. */
export interface Searches {
  readonly first: Map<string, RouteSearch>;
  /** Left out where the finer roadmap is not to be tried. */
  readonly finer: Map<string, RouteSearch> | undefined;
}

export interface RoutePlans extends JobResult {
  /** That of the roadmap that the plans were made on. */
  readonly checksum: number;
  /** By species and id. */
  readonly plans: ReadonlyMap<string, ReadonlyMap<number, RoutePlan>>;
  /** What a repair starts from. A saved game leaves it out. */
  readonly kept?: KeptRoadmap;
}

export interface KeptRoadmap {
  /** Those of the roadmap's job. */
  readonly settings: number;
  /** That which the roadmap was built among, with the time of that, and that of the last census. */
  readonly built: Layout;
  readonly builtAt: number;
  readonly latest: Layout;
  /** That of the finer roadmap, once it has been built. */
  readonly finer: Layout | undefined;
  readonly building?: SideTask<Layout> | undefined;
  readonly refining?: SideTask<Layout> | undefined;
  /** How many times either has been built again, and how many times when the routes were last renewed. */
  readonly version: number;
  readonly oldest: number;
}

export interface RoutesInput {
  readonly roadmap: BuiltRoadmap;
  readonly obstacles: readonly Solids[];
}

/** Plans for each agent that has no route, has a new goal, or sees no point of its route. */
export function* planRoutes(
  { roadmap }: RoutesInput,
  census: Census | undefined,
  before: RoutePlans | undefined,
): Work<RoutePlans> {
  const { checksum, settings, layout } = roadmap;
  const all = census?.species ?? [];
  // While obstacles move, a finer roadmap for each of their places would only say again that a door is shut.
  const isInVain = before !== undefined && before.checksum !== checksum && hasLookedInVain(before);
  const searches: Searches = { first: new Map(), finer: isInVain ? undefined : new Map() };
  const plans = new Map<string, ReadonlyMap<number, RoutePlan>>();
  for (const species of all) {
    const old = before?.checksum === checksum ? before.plans.get(species.name) : undefined;
    plans.set(species.name, yield* planSpecies(roadmap, species, old, searches));
  }
  const warning = roadmapWarning(roadmap.space, roadmap.movement, census);
  const hasFiner = searches.finer?.size || (before?.checksum === checksum && before.kept?.finer);
  const finer = hasFiner ? layout : undefined;
  const kept = { settings, built: layout, builtAt: census?.time ?? 0, latest: layout, finer, version: 0, oldest: 0 };
  return { checksum, plans, warning, table: yield* tableOf(all, plans, before), kept };
}

function hasLookedInVain({ plans }: RoutePlans): boolean {
  const looks = [...plans.values()].flatMap((own) => [...own.values()].flatMap(({ secondLook }) => secondLook ?? []));
  return looks.length > 0 && !looks.includes('found');
}

/** Gives `old` back if nothing has changed. */
function* planSpecies(
  roadmap: BuiltRoadmap,
  species: SpeciesCensus,
  old: ReadonlyMap<number, RoutePlan> | undefined,
  searches: Searches,
): Work<ReadonlyMap<number, RoutePlan>> {
  const plans = new Map<number, RoutePlan>();
  let planned = 0;
  for (const [agent, id] of species.ids.entries()) {
    const plan = old?.get(id);
    const { start, goal, isServed } = journeyOf(roadmap.space, species, agent, plan);
    if (plan && isServed && plan.secondLook !== 'skipped' && plan.secondLook !== 'awaited') {
      plans.set(id, plan);
      continue;
    }
    plans.set(id, yield* planRoute(roadmap, start, goal, searches));
    if (++planned % SLICE === 0) yield;
  }
  return planned === 0 && old?.size === plans.size ? old : plans;
}

/** An agent is served by its plan unless it has a new goal, or has lost its way. */
export function journeyOf(
  { isFlat, radius }: FreeSpace,
  { positions, reports }: SpeciesCensus,
  agent: number,
  plan: RoutePlan | undefined,
): { start: Triple; goal: Triple; isServed: boolean } {
  const [x, y, z] = tripleAt(positions, agent * 3);
  const start: Triple = [x, isFlat ? 0 : y, z];
  const goal = tripleAt(reports.goal!, agent * 3);
  const isLost = plan?.route.length === 0 ? distanceBetween(plan.start, start) > radius : reports.progress![agent]! < 0;
  return { start, goal, isServed: plan !== undefined && !isLost && distanceBetween(plan.goal, goal) <= radius };
}

export function* planRoute(
  roadmap: Roadmap & Pick<BuiltRoadmap, 'finer'>,
  start: Triple,
  goal: Triple,
  searches: Searches,
): Work<RoutePlan> {
  const route = yield* searchFor(roadmap, goal, searches.first).routeFrom(start);
  const { space, finer } = roadmap;
  // No number of samples gets to a goal in a solid or in water.
  if (route || !finer || !space.sees(goal, goal)) return { start, goal, route: route ?? [] };
  if (!searches.finer) return { start, goal, route: [], secondLook: 'skipped' };
  const second = yield* finer.route(start, goal, searches.finer);
  return { start, goal, route: second ?? [], secondLook: second ? 'found' : 'failed' };
}

export function* tableOf(
  all: readonly SpeciesCensus[],
  plans: RoutePlans['plans'],
  before: RoutePlans | undefined,
): Work<Float32Array> {
  if (before?.plans.size === plans.size && [...plans].every(([name, own]) => before.plans.get(name) === own))
    return before.table!;
  const firstRows = new Map<readonly Triple[], number>();
  const stops: number[] = [];
  const pages = [];
  for (const species of all) {
    const entries: number[] = [];
    for (const [id, { goal, route, secondLook }] of plans.get(species.name)!) {
      if (secondLook === 'awaited') continue;
      if (!firstRows.has(route)) {
        firstRows.set(route, stops.length / 4);
        for (const point of route) stops.push(point[0], point[1], point[2], 0);
        spend(route.length * 60);
      }
      spend(300);
      if (entries.push(id, firstRows.get(route)!, route.length, 0, goal[0], goal[1], goal[2], 0) % 1024 === 0) yield;
    }
    pages.push({ species, entries });
  }
  return censusTable(pages, PLAN_ROWS, stops);
}
