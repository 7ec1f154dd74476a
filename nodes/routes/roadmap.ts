import { MOST_SAMPLES } from '../../src/geometry/roadmap';
import { defineNode, float, input, int, procedure, self, world } from '../../src/sdk';
import type { Bool, Float, Int, Vec3 } from '../../src/sdk';
import {
  chooseDestination,
  follow,
  isOutsideWorld,
  solidsInTheWay,
  spotOf,
  withNoGoal,
} from '../shared/routes/planner';
import { PLANNER_INPUTS, PLANNER_OUTPUTS, radiusInput, TRAVEL_INPUTS } from '../shared/routes/planner-ports';
import { ON_MAP } from '../shared/maths/outline-distance';
import { MOST_LINKS, PLAN_ROWS, roadmapJob } from '../shared/routes/roadmap-jobs';
import { routesJob } from '../shared/routes/roadmap-rounds';
import { CENSUS_SECONDS, findEntry } from '../shared/routes/census-table';
import { keepFeetDry } from '../shared/routes/dry-feet';
import { outOfSolids } from '../shared/routes/goal-in-solid';
import { sees, type Sight } from '../shared/routes/sight';
import { MOVEMENTS } from '../shared/routes/movement';
import { MESHES, onMap } from '../shared/solids/meshes';
import { warnOfUpperFloors } from '../shared/routes/upper-floors';
import { PLANNERS } from '../shared/routes/overlays';

const MOST_STOPS = 4096;
/** A power of two. On the steps between, an agent looks only one point further than it saw before. */
const STEPS_PER_SCAN = 8;

/** Each look along a stretch of the route is shorter than the last. */
const LOOKS_ALONG = 3;

export default defineNode({
  type: 'roadmap',
  role: 'navigator',
  title: 'Roadmap',
  help: 'Finds a route among obstacles, in the air, on the ground or in water. Each agent heads for the furthest point of its route that it can see, and plans again when it sees none. With no way there it waits, and reports "unreachable".',
  formula:
    'weight × mass × (velocity − v), where velocity points at the furthest visible point of an A* route over random free points',
  keywords: ['pathfinding', 'planner', 'PRM', 'probabilistic', 'A*', 'maze', 'navigate', 'route'],
  readsGround: true,
  inputs: {
    ...PLANNER_INPUTS,
    movement: input.choice(MOVEMENTS, {
      help: "As its Species' is, or swim where that has a Swim. Walkers go round water, and swimmers round land.",
    }),
    radius: radiusInput(0.5),
    clearance: input.amount(2, 'm', [0, 30], {
      rate: 'constant',
      help: 'The height that fliers keep above the terrain.',
    }),
    samples: input.count(600, [50, 3000], {
      min: 1,
      max: MOST_SAMPLES,
      rate: 'constant',
      help: 'How many random free points to join. More give shorter routes.',
    }),
    links: input.count(10, [3, 20], {
      min: 1,
      max: MOST_LINKS,
      rate: 'constant',
      help: 'How many of its nearest each point tries to join.',
    }),
    narrowGaps: input.bool(true, {
      rate: 'constant',
      help: 'Also puts points in gaps that random ones would miss, and looks again with more points where it finds no way.',
    }),
    ...TRAVEL_INPUTS,
  },
  outputs: PLANNER_OUTPUTS,
  build(inputs, context) {
    const { goals, radius, clearance: altitude, samples, links, narrowGaps } = inputs;
    if (goals.length === 0) return withNoGoal(context);
    const movement = inputs.movement === 'fly' && context.dimensions === 2 ? 'walk' : inputs.movement;
    const isFlat = movement !== 'fly';
    const swims = movement === 'swim';
    if (swims && !context.ground) context.fail('Swimmers need a Terrain with water.', 'movement');
    const mask = isFlat ? ON_MAP : self.freedom;
    const ground = swims ? context.ground?.land : context.ground?.field;
    const { size, seed } = world;
    const obstacles = isFlat ? onMap(inputs.obstacles, context) : inputs.obstacles;
    const meshes = obstacles.flatMap((obstacle) => MESHES.get(obstacle)?.shaped ?? []);
    const surroundings = { obstacles, meshes, ground, size, edges: context.edges, movement, radius, altitude };
    const roadmap = context.job(roadmapJob, { ...surroundings, seed, samples, neighbours: links, narrowGaps });
    const job = context.liveJob(routesJob, { roadmap, obstacles }, CENSUS_SECONDS);
    context.show(PLANNERS.of({ key: job.key, roadmap, routes: job }));

    const land = ground && {
      field: ground,
      altitude: isFlat ? undefined : altitude.max(radius),
      draught: swims ? radius : undefined,
    };
    if (movement === 'walk') keepFeetDry(float(0), inputs.solid, context);
    const sight = { solids: solidsInTheWay(inputs, obstacles, radius, context), radius, land };
    const chosen = chooseDestination(goals, mask, context);
    if (movement === 'walk') warnOfUpperFloors(inputs.obstacles, chosen, context);
    const destination = outOfSolids(chosen, sight.solids, mask);
    const spot = spotOf(destination, sight, context);
    const { row, isFound, appendix } = findEntry(job, self.id, PLAN_ROWS, context);
    const count = isFound.select(job.row(row).z, 0).toInt();
    const isForThisGoal = isFound.and(job.row(row.add(1)).xyz.sub(destination.centre).length().le(radius.add(0.011)));

    // The agent's own spot follows the last point of its route.
    const stop = (index: Int): Vec3 =>
      index.lt(count).select(job.row(appendix.add(job.row(row).y.toInt()).add(index)).xyz, spot);
    const before = context.remember('progress', float(-1));
    const isDue = world.step.bitAnd(STEPS_PER_SCAN - 1).eq(0);
    const scans = isDue.or(before.value.lt(0));
    const tried = scans.select(count, before.value.toInt().add(1).min(count));
    const progress = furthestVisible(sight, self.position.mul(mask), stop, tried);
    before.keep(progress);
    context.report(job, 'progress', progress);

    const isFinal = progress.toInt().eq(count);
    const last = stop(progress.toInt());
    const next = stop(progress.toInt().add(1));
    // A route that ends beyond a wrapping edge has no stretch after that.
    const goesOn = progress.ge(0).and(isFinal.or(isOutsideWorld(last, context)).not());
    const waypoint = furtherAlong(sight, self.position.mul(mask), last, next, goesOn);
    const unreachable = isForThisGoal.and(count.eq(0)).or(isOutsideWorld(destination.centre, context));
    const afterWaypoint = goesOn.select(next, waypoint);
    const heading = { waypoint, afterWaypoint, isFinal, isCorner: isFinal.not(), isWaiting: progress.lt(0) };
    return follow(
      { job, mask, destination, spot, unreachable, lacksObstacles: !sight.solids, ...heading },
      inputs,
      context,
    );
  },
});

/** The index of the last stop up to `furthest` that is in sight, or -1. */
function furthestVisible(sight: Sight, from: Vec3, stop: (index: Int) => Vec3, furthest: Int): Float {
  return procedure((block) => {
    const found = block.variable(int(-1));
    block.repeat(furthest.add(1), MOST_STOPS, (look, turn) => {
      const index = furthest.sub(turn);
      const isSeen = sees(look, sight, from, stop(index));
      look.set(found, isSeen.select(index, -1));
      look.breakIf(isSeen);
    });
    return { index: block.get(found).toFloat() };
  }).index;
}

/**
 * A point a little way along the next stretch of the route, once the agent is near that stretch and sees it. Otherwise a
 * crowd could ring the stop before a narrow gap, with nobody near enough to see through.
 */
function furtherAlong(sight: Sight, from: Vec3, stop: Vec3, next: Vec3, matters: Bool): Vec3 {
  const width = sight.radius.mul(2).max(self.size);
  const direction = next.sub(stop).unit();
  const length = next.sub(stop).length();
  const gone = from.sub(stop).dot(direction).clamp(0, length);
  const isNear = stop.add(direction.mul(gone)).sub(from).length().lt(width.mul(2));
  // Where a corner hides that point it tries a nearer one, since turning back to the stop would bring it into sight again.
  return procedure((block) => {
    const found = block.variable(stop);
    block.repeat(matters.and(isNear).select(int(LOOKS_ALONG), 0), LOOKS_ALONG, (look, turn) => {
      const lead = width.div(
        int(1)
          .add(turn.mul(turn.add(1)))
          .toFloat(),
      );
      const ahead = stop.add(direction.mul(gone.add(lead).min(length)));
      const isSeen = sees(look, sight, from, ahead);
      look.set(found, isSeen.select(ahead, stop));
      look.breakIf(isSeen);
    });
    return { point: block.get(found) };
  }).point;
}
