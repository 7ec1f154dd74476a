import { bool, defineNode, self, vec3, type LiveJobDefinition } from '../../src/sdk';
import { aimPastBends } from '../shared/floors/follow-bends';
import { FLOOR_CODE, FLOOR_INPUTS, layFloor, LEVEL_INPUT } from '../shared/floors/lay-floor';
import { COURSE, ROUTE_ROWS } from '../shared/floors/layout';
import type { Floor } from '../shared/floors/level';
import type { LevelRoutes } from '../shared/floors/plan-routes';
import { ON_MAP } from '../shared/maths/outline-distance';
import { CENSUS_SECONDS, findEntry } from '../shared/routes/census-table';
import { PLANNERS } from '../shared/routes/overlays';
import { chooseDestination, follow, withNoGoal } from '../shared/routes/planner';
import { PLANNER_INPUTS, PLANNER_OUTPUTS, TRAVEL_INPUTS } from '../shared/routes/planner-ports';

/** A goal may move by a walker's size, or by this share of the way to it, before its route has to wait for a census. */
const LAG_SHARE = 0.3;

const routesJob: LiveJobDefinition<{ floor: Floor }, LevelRoutes> = {
  name: 'level routes',
  run: ({ floor }, census, before) => FLOOR_CODE.code.planRoutes(floor, census, before),
};

export default defineNode({
  type: 'level-planner',
  role: 'navigator',
  title: 'Level Planner',
  help: 'Leads walkers the shortest way through a level with stairs, ramps, bridges and several floors, and keeps them on those. A goal is on the floor nearest its height. With no way there they wait, and report "unreachable".',
  keywords: ['pathfinding', 'navmesh', 'navigation mesh', 'recast', 'floor', 'stairs', 'mesh', 'building', 'route'],
  readsGround: true,
  laysFloor: true,
  fetches: [FLOOR_CODE],
  inputs: {
    goals: PLANNER_INPUTS.goals,
    ...LEVEL_INPUT,
    ...FLOOR_INPUTS,
    speed: TRAVEL_INPUTS.speed,
    weight: TRAVEL_INPUTS.weight,
  },
  outputs: PLANNER_OUTPUTS,
  build(inputs, context) {
    const { floor, rule } = layFloor(inputs, context);
    context.impose(rule);
    if (inputs.goals.length === 0) return withNoGoal(context);
    const job = context.liveJob(routesJob, { floor }, CENSUS_SECONDS);
    context.show(PLANNERS.of({ key: job.key, floor, routes: job }));

    const destination = chooseDestination(inputs.goals, vec3(1), context);
    const isOptional = destination.isOptional.toFloat();
    context.report(job, 'spread', destination.offset, destination.offset);
    context.report(job, 'within', destination.radius, destination.radius);
    context.report(job, 'isOptional', isOptional, isOptional);

    const { row, isFound } = findEntry(job, self.id, ROUTE_ROWS, context);
    const course = job.row(row).y;
    const shift = destination.centre.sub(job.row(row.add(1)).xyz);
    const target = job.row(row.add(2)).xyz.add(shift.flat());
    const spot = target.flat();
    const lag = spot.sub(self.position.flat()).length().mul(LAG_SHARE).max(self.size);
    const isPlanned = isFound.and(shift.flat().length().le(lag)).and(shift.y.abs().le(self.size.mul(0.5)));
    const isFinal = isPlanned.and(course.eq(COURSE.straight));
    const guidance = {
      job,
      mask: ON_MAP,
      destination,
      spot,
      waypoint: isFinal.select(spot, aimPastBends(job, row)),
      isFinal,
      isCorner: bool(false),
      isWaiting: isPlanned.not(),
      unreachable: isPlanned.and(course.eq(COURSE.stranded)),
    };
    return { ...follow(guidance, inputs, context), target: isPlanned.select(target, destination.centre) };
  },
});
