import { fieldTowards, type FlowFields } from '../../../nodes/shared/routes/flow-fields';
import type { BuiltRoadmap, RoutePlans } from '../../../nodes/shared/routes/roadmap-jobs';
import { cellAt, middleOf, type WalkingGrid } from '../../../nodes/shared/routes/walking-grid';
import { toldPrefix } from '../../compiler/context';
import type { Triple } from '../../document/types';
import { distanceBetween } from '../../geometry/vectors';
import { COLUMN } from '../../ir/plan';
import type { Look } from '../../ir/scene';
import { rowWidth } from '../../simulation/agents';
import type { SpeciesInfo } from '../../simulation/binding';
import type { Scene } from '../../simulation/simulation';
import type { PickedAgent } from '../../worker/protocol';

/** What a planner node shows of itself. `key` is that of its live job. */
export type Planner =
  | { readonly key: string; readonly roadmap: BuiltRoadmap; readonly routes: RoutePlans }
  | { readonly key: string; readonly grid: WalkingGrid; readonly fields: FlowFields };

/** An agent that a planner leads. On the map, every point but its position has a y of 0. */
export interface Traveller {
  readonly look: Look;
  readonly isPicked: boolean;
  readonly isOnMap: boolean;
  readonly position: Triple;
  /** The furthest point of its route that it can see. */
  readonly waypoint: Triple;
  /** The rest of its route, from the waypoint on. */
  readonly route: () => readonly Triple[];
  readonly goal: Triple;
  /** Its own place at the goal. */
  readonly spot: Triple;
  readonly isStranded: boolean;
}

export interface Survey {
  /** In order of id within each species. */
  readonly travellers: readonly Traveller[];
  /** Of all the agents, and not only those that are listed. */
  readonly stranded: number;
}

/** Of each species. The picked agent is listed besides. */
const MOST_TRAVELLERS = 500;
const MOST_TURNS = 512;

export function plannersIn({ scenery }: Scene): Planner[] {
  return scenery.flatMap((item) => (item.kind === 'overlay' && item.name === 'planner' ? [item.data as Planner] : []));
}

/** Reads what each agent last told its planner. `rows` has those of each species. */
export function survey(
  planners: readonly Planner[],
  species: readonly SpeciesInfo[],
  rows: readonly Float32Array[],
  picked?: PickedAgent,
): Survey {
  const travellers: Traveller[] = [];
  let stranded = 0;
  for (const planner of planners) {
    species.forEach(({ name, plan, look, count }, index) => {
      if (!plan.liveJobs.includes(planner.key)) return;
      const own = rows[index]!;
      const width = rowWidth(plan);
      const columnOf = (told: string): number =>
        plan.memory.find(({ key }) => key === toldPrefix(planner.key) + told)?.column ?? NaN;
      const goal = columnOf('goal');
      const spot = columnOf('spot');
      const waypoint = columnOf('waypoint');
      const isStranded = columnOf('isStranded');
      const progress = columnOf('progress');
      const pickedId = picked?.species === name ? picked.id : undefined;
      // Odd, so that goals and spawn regions that are dealt in turn by twos and fours all have some.
      const everyNth = Math.ceil(count / MOST_TRAVELLERS) | 1;
      const listed: number[] = [];
      for (let row = 0; row < own.length; row += width) {
        const id = own[row + COLUMN.id]!;
        if (id < 0) continue;
        stranded += own[row + isStranded]!;
        if (id % everyNth === 0 || id === pickedId) listed.push(row);
      }
      for (const row of listed.sort((a, b) => own[a + COLUMN.id]! - own[b + COLUMN.id]!)) {
        const pointIn = (column: number): Triple => [
          own[row + column]!,
          own[row + column + 1]!,
          own[row + column + 2]!,
        ];
        const id = own[row + COLUMN.id]!;
        const passed = own[row + progress]!;
        const traveller: Traveller = {
          look,
          isPicked: id === pickedId,
          isOnMap: 'grid' in planner || planner.roadmap.space.isFlat,
          position: pointIn(COLUMN.position),
          waypoint: pointIn(waypoint),
          route: () =>
            'grid' in planner
              ? alongField(planner, traveller)
              : alongPlan(planner, { species: name, id }, passed, traveller),
          goal: pointIn(goal),
          spot: pointIn(spot),
          isStranded: own[row + isStranded]! > 0,
        };
        travellers.push(traveller);
      }
    });
  }
  return { travellers, stranded };
}

function alongPlan(
  { roadmap, routes }: Extract<Planner, { roadmap: unknown }>,
  { species, id }: PickedAgent,
  passed: number,
  { waypoint, goal }: Traveller,
): Triple[] {
  const plan = routes.plans.get(species)?.get(id);
  if (!plan || passed < 0 || distanceBetween(plan.goal, goal) > roadmap.space.radius) return [];
  return [waypoint, ...plan.route.slice(passed + 1)];
}

function alongField(
  { grid, fields }: Extract<Planner, { grid: unknown }>,
  { waypoint, goal, spot }: Traveller,
): Triple[] {
  const aims = fieldTowards(fields, cellAt(grid, goal[0], goal[2]));
  if (!aims || distanceBetween(waypoint, spot) < 1e-3) return [];
  const route = [waypoint];
  for (let cell = cellAt(grid, waypoint[0], waypoint[2]); route.length < MOST_TURNS;) {
    const aim = Math.floor(aims[cell]!);
    if (aim < 0 || aim === cell) break;
    const [x, z] = middleOf(grid, (cell = aim));
    route.push([x, 0, z]);
  }
  return route;
}
