import { FreeSpace } from '../../../src/geometry/free-space';
import { clamp } from '../../../src/geometry/clamp';
import { seededRandom } from '../../../src/geometry/random';
import { buildRoadmap, MOST_SAMPLES, type Roadmap } from '../../../src/geometry/roadmap';
import { searchFor, type RouteSearch } from '../../../src/geometry/route-search';
import type { LandSurface } from '../../../src/geometry/sight';
import { distanceBetween, tripleAt } from '../../../src/geometry/vectors';
import { FIELD_LANE, sampleField, surfaceAt } from '../../../src/sdk';
import type {
  BuildContext,
  Field,
  JobDefinition,
  JobResult,
  LiveJobDefinition,
  Solids,
  Triple,
  Work,
} from '../../../src/sdk';
import type { ShapedMesh } from '../solids/meshes';
import { censusTable, type SpeciesCensus } from './census-table';
import { checksumOf } from './checksum';
import { FinerRoadmap } from './finer-roadmap';
import type { Movement } from './movement';
import { roadmapWarning } from './planner-warnings';
import { SHALLOWS } from './sight';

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
}

export const roadmapJob: JobDefinition<RoadmapInput, BuiltRoadmap> = {
  name: 'roadmap',
  *run({ obstacles, meshes: shaped, ground, size, edges, seed, movement, radius, altitude, narrowGaps, ...counts }) {
    const isFlat = movement !== 'fly';
    const land = ground && landOf(ground, movement === 'swim' ? radius : undefined);
    const solids = obstacles.flatMap((obstacle) => obstacle.solids);
    const samples = clamp(Math.round(counts.samples), 1, MOST_SAMPLES);
    const meshes = shaped.map(({ barrier }) => barrier);
    const surroundings = { solids, meshes, size, isFlat, radius, altitude, land };
    const space = new FreeSpace(surroundings);
    const neighbours = clamp(Math.round(counts.neighbours), 1, MOST_LINKS);
    const gapSamples = narrowGaps ? Math.max(samples, LEAST_GAP_SAMPLES) : 0;
    const roadmap = yield* buildRoadmap(space, { samples, neighbours, gapSamples, random: seededRandom(seed) });
    const sampling = [samples, counts.neighbours, +narrowGaps, edges.charCodeAt(0)];
    const settings = Float32Array.of(
      ...size,
      seed >>> 16,
      seed & 0xffff,
      movement.charCodeAt(0),
      radius,
      altitude,
      ...sampling,
    );
    const shapes = solids.map(({ shape, centre, half, yaw = 0 }) => [shape.charCodeAt(0), ...centre, ...half, yaw]);
    return {
      ...roadmap,
      movement,
      finer: narrowGaps ? new FinerRoadmap(surroundings, edges, { samples, neighbours, seed }) : undefined,
      checksum: checksumOf(
        settings,
        Float32Array.from(shapes.flat()),
        ...meshes.map(({ corners }) => corners),
        ...(ground ? [ground.table] : []),
      ),
    };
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

interface RoutePlan {
  readonly start: Triple;
  readonly goal: Triple;
  /** Empty where there is no way. */
  readonly route: readonly Triple[];
  /** What the finer roadmap said, where the first had no way. */
  readonly secondLook?: 'found' | 'failed' | 'skipped';
}

/** Searches by their goal, which the agents of one census share. */
interface Searches {
  readonly first: Map<string, RouteSearch>;
  /** Left out where the finer roadmap is not to be tried. */
  readonly finer: Map<string, RouteSearch> | undefined;
}

export interface RoutePlans extends JobResult {
  /** That of the roadmap that the plans were made on. */
  readonly checksum: number;
  /** By species and id. */
  readonly plans: ReadonlyMap<string, ReadonlyMap<number, RoutePlan>>;
}

/** Plans for each agent that has no route, has a new goal, or sees no point of its route. */
export const routesJob: LiveJobDefinition<{ roadmap: BuiltRoadmap }, RoutePlans> = {
  name: 'routes',
  *run({ roadmap }, census, before) {
    const { checksum } = roadmap;
    const all = census?.species ?? [];
    // While obstacles move, a finer roadmap for each of their places would only say again that a door is shut.
    const isInVain = before !== undefined && before.checksum !== checksum && hasLookedInVain(before);
    const searches: Searches = { first: new Map(), finer: isInVain ? undefined : new Map() };
    const plans = new Map<string, ReadonlyMap<number, RoutePlan>>();
    for (const species of all) {
      const old = before?.checksum === checksum ? before.plans.get(species.name) : undefined;
      plans.set(species.name, yield* planSpecies(roadmap, species, old, searches));
    }
    const isSame =
      before?.plans.size === plans.size && [...plans].every(([name, own]) => before.plans.get(name) === own);
    const warning = roadmapWarning(roadmap.space, roadmap.movement, census);
    return { checksum, plans, warning, table: isSame ? before.table : tableOf(all, plans) };
  },
};

function hasLookedInVain({ plans }: RoutePlans): boolean {
  const looks = [...plans.values()].flatMap((own) => [...own.values()].flatMap(({ secondLook }) => secondLook ?? []));
  return looks.length > 0 && !looks.includes('found');
}

/** Gives `old` back if nothing has changed. */
function* planSpecies(
  roadmap: BuiltRoadmap,
  { ids, positions, reports }: SpeciesCensus,
  old: ReadonlyMap<number, RoutePlan> | undefined,
  searches: Searches,
): Work<ReadonlyMap<number, RoutePlan>> {
  const { isFlat, radius } = roadmap.space;
  const plans = new Map<number, RoutePlan>();
  let planned = 0;
  for (const [agent, id] of ids.entries()) {
    const [x, y, z] = tripleAt(positions, agent * 3);
    const start: Triple = [x, isFlat ? 0 : y, z];
    const goal = tripleAt(reports.goal!, agent * 3);
    const plan = old?.get(id);
    const isLost =
      plan?.route.length === 0 ? distanceBetween(plan.start, start) > radius : reports.progress![agent]! < 0;
    if (plan && !isLost && plan.secondLook !== 'skipped' && distanceBetween(plan.goal, goal) <= radius) {
      plans.set(id, plan);
      continue;
    }
    plans.set(id, yield* planRoute(roadmap, start, goal, searches));
    if (++planned % SLICE === 0) yield;
  }
  return planned === 0 && old?.size === plans.size ? old : plans;
}

function* planRoute(roadmap: BuiltRoadmap, start: Triple, goal: Triple, searches: Searches): Work<RoutePlan> {
  const route = yield* searchFor(roadmap, goal, searches.first).routeFrom(start);
  const { space, finer } = roadmap;
  // No number of samples gets to a goal in a solid or in water.
  if (route || !finer || !space.sees(goal, goal)) return { start, goal, route: route ?? [] };
  if (!searches.finer) return { start, goal, route: [], secondLook: 'skipped' };
  const second = yield* finer.route(start, goal, searches.finer);
  return { start, goal, route: second ?? [], secondLook: second ? 'found' : 'failed' };
}

function tableOf(all: readonly SpeciesCensus[], plans: RoutePlans['plans']): Float32Array {
  const firstRows = new Map<readonly Triple[], number>();
  const stops: number[] = [];
  const pages = all.map((species) => {
    const entries: number[] = [];
    for (const [id, { goal, route }] of plans.get(species.name)!) {
      if (!firstRows.has(route)) {
        firstRows.set(route, stops.length / 4);
        for (const point of route) stops.push(...point, 0);
      }
      entries.push(id, firstRows.get(route)!, route.length, 0, ...goal, 0);
    }
    return { species, entries };
  });
  return censusTable(pages, PLAN_ROWS, stops);
}
