import { fieldTowards } from '../../../nodes/shared/routes/flow-fields';
import type { Planner } from '../../../nodes/shared/routes/overlays';
import type { Triple } from '../../document/types';
import { cellAt, middleOf } from '../../geometry/lattice';
import { distanceBetween } from '../../geometry/vectors';
import type { AgentTable } from '../../ir/agent-table';
import { columnsWith, STATE, type Column } from '../../ir/columns';
import type { Look } from '../../ir/scene';
import type { SpeciesInfo } from '../../simulation/bound-graph';
import type { PickedAgent } from '../../worker/protocol';
import { onLevel } from './levels';

/** An agent that a planner leads. On the map, every point but its position has a y of 0. */
export interface Traveller {
  readonly look: Look;
  readonly isPicked: boolean;
  readonly isOnMap: boolean;
  readonly position: Triple;
  /** The furthest point of its route that it can see. */
  readonly waypoint: Triple;
  /** The way from its position to there, where that follows stairs. */
  readonly lead?: () => readonly Triple[];
  /** The rest of its route, from the waypoint on. It reads the table, and is valid for as long. */
  readonly route: () => readonly Triple[];
  readonly goal: Triple;
  /** Its own place at the goal. */
  readonly spot: Triple;
  readonly isStranded: boolean;
}

export interface RouteProgress {
  /** In order of id within each species. */
  readonly travellers: readonly Traveller[];
  /** Of all the agents, and not only those that are listed. */
  readonly stranded: number;
}

/** Of each species. The picked agent is listed besides. */
const MOST_TRAVELLERS = 500;
const MOST_TURNS = 512;

/** Reads what each agent last reported to its planner. `tables` has one for each species. */
export function readRouteProgress(
  planners: readonly Planner[],
  species: readonly SpeciesInfo[],
  tables: readonly AgentTable[],
  picked?: PickedAgent,
): RouteProgress {
  const travellers: Traveller[] = [];
  let stranded = 0;
  for (const planner of planners) {
    species.forEach(({ name, plan, look, count }, index) => {
      if (!plan.liveJobs.includes(planner.key)) return;
      const table = tables[index]!;
      const reports = columnsWith(table.schema, 'report').filter(({ job }) => job === planner.key);
      const reported = (wanted: string): Column => reports.find((column) => column.name === wanted)!;
      const isStranded = reported('isStranded');
      const pickedId = picked?.species === name ? picked.id : undefined;
      // Odd, so that goals and spawn regions that are dealt in turn by twos and fours all have some.
      const everyNth = Math.ceil(count / MOST_TRAVELLERS) | 1;
      for (const row of table.livingRowsById()) {
        const id = table.id(row);
        stranded += table.get(row, isStranded);
        if (id % everyNth !== 0 && id !== pickedId) continue;
        const traveller: Traveller = {
          look,
          isPicked: id === pickedId,
          isOnMap: !('roadmap' in planner) || planner.roadmap.space.isFlat,
          position: table.vector(row, STATE.position),
          waypoint: table.vector(row, reported('waypoint')),
          route: () =>
            'grid' in planner
              ? alongGrid(planner, { species: name, id }, traveller)
              : 'roadmap' in planner
                ? alongPlan(planner, { species: name, id }, table.get(row, reported('progress')), traveller)
                : [],
          goal: table.vector(row, reported('goal')),
          spot: table.vector(row, reported('spot')),
          isStranded: table.get(row, isStranded) > 0,
        };
        travellers.push(
          'floor' in planner ? { ...traveller, ...onLevel(planner, { species: name, id }, traveller) } : traveller,
        );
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

function alongGrid(
  { grid, fields }: Extract<Planner, { grid: unknown }>,
  { species, id }: PickedAgent,
  { waypoint, goal, spot }: Traveller,
): Triple[] {
  if (distanceBetween(waypoint, spot) < 1e-3) return [];
  const pointOf = (cell: number): Triple => {
    const [x, z] = middleOf(grid, cell);
    return [x, 0, z];
  };
  const stops = fields.routes.bySpecies.get(species)?.get(id)?.stops;
  if (stops) return [waypoint, ...stops.slice(stops.indexOf(cellAt(grid, waypoint[0], waypoint[2])) + 1).map(pointOf)];
  const aims = fieldTowards(fields, cellAt(grid, goal[0], goal[2]));
  if (!aims) return [];
  const route = [waypoint];
  for (let cell = cellAt(grid, waypoint[0], waypoint[2]); route.length < MOST_TURNS;) {
    const aim = Math.floor(aims[cell]!);
    if (aim < 0 || aim === cell) break;
    cell = aim;
    route.push(pointOf(cell));
  }
  return route;
}
