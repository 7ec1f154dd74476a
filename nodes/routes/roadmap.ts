import { bool, defineNode, float, input, int, procedure, self, world } from '../../src/sdk';
import type { Block, Bool, BuildContext, Errand, Float, Int, Vec3 } from '../../src/sdk';
import {
  chooseErrand,
  follow,
  isOutsideWorld,
  radiusInput,
  solidsInTheWay,
  spotQuestion,
  withNoGoal,
} from '../shared/routes/planner';
import { PLANNER_INPUTS, PLANNER_OUTPUTS, TRAVEL_INPUTS } from '../shared/routes/planner';
import { ON_MAP } from '../shared/region';
import { MOST_NEIGHBOURS, MOST_SAMPLES, PLAN_ROWS, roadmapJob, routesJob } from '../shared/routes/roadmap-jobs';
import { CENSUS_SECONDS, findEntry } from '../shared/routes/census-table';
import { lookInTurn, type Question, type Sight } from '../shared/routes/sight';

/** A power of two. On the steps between, an agent looks only one point further than it saw before. */
const STEPS_PER_SURVEY = 8;

export default defineNode({
  type: 'roadmap',
  title: 'Roadmap',
  help: 'Finds a route among obstacles, in the air or on the ground. Each agent heads for the furthest point of its route that it can see, and plans again when it sees none. With no way there it waits, and reports "unreachable".',
  formula:
    'weight × (velocity − v), where velocity points at the furthest visible point of an A* route over random free points',
  keywords: ['pathfinding', 'planner', 'PRM', 'probabilistic', 'A*', 'maze', 'navigate', 'route'],
  readsGround: true,
  inputs: {
    ...PLANNER_INPUTS,
    movement: input.choice(['fly', 'walk'], { help: "As its Species' is. Walkers go round water." }),
    radius: radiusInput(0.5),
    clearance: input.float(2, {
      unit: 'm',
      min: 0,
      range: [0, 30],
      rate: 'constant',
      help: 'The height that fliers keep above the terrain.',
    }),
    samples: input.float(600, {
      integer: true,
      min: 1,
      max: MOST_SAMPLES,
      range: [50, 3000],
      rate: 'constant',
      help: 'How many random free points to join. More give shorter routes.',
    }),
    links: input.float(10, {
      integer: true,
      min: 1,
      max: MOST_NEIGHBOURS,
      range: [3, 20],
      rate: 'constant',
      help: 'How many of its nearest each point tries to join.',
    }),
    narrowGaps: input.bool(true, { rate: 'constant', help: 'Also puts points in gaps that random ones would miss.' }),
    ...TRAVEL_INPUTS,
  },
  outputs: PLANNER_OUTPUTS,
  build(inputs, context) {
    const { goals, obstacles, radius, clearance: altitude, samples, links, narrowGaps } = inputs;
    if (goals.length === 0) return withNoGoal(context);
    const isFlat = inputs.movement === 'walk' || context.dimensions === 2;
    const mask = isFlat ? ON_MAP : self.freedom;
    const ground = context.ground && { field: context.ground.field };
    const { size, seed } = world;
    const surroundings = { obstacles, ground, size, isFlat, radius, altitude };
    const roadmap = context.job(roadmapJob, { ...surroundings, seed, samples, neighbours: links, narrowGaps });
    const job = context.liveJob(routesJob, { roadmap }, CENSUS_SECONDS);
    context.show({ kind: 'overlay', name: 'planner', data: { key: job.key, roadmap, routes: job } });

    const land = ground && { ...ground, altitude: isFlat ? undefined : altitude.max(radius) };
    const sight = { solids: solidsInTheWay(inputs, radius, context), radius, land };
    const errand = chooseErrand(goals, mask, context);
    const { row, isFound, appendix } = findEntry(job, self.id, PLAN_ROWS, context);
    const count = isFound.select(job.row(row).z, 0).toInt();
    const isForThisGoal = isFound.and(job.row(row.add(1)).xyz.sub(errand.centre).length().le(radius.add(0.011)));

    const before = context.remember('progress', float(-1));
    const surveys = world.step
      .bitAnd(STEPS_PER_SURVEY - 1)
      .eq(0)
      .or(before.value.lt(0));
    const route: Route = {
      count,
      pointAt: (index) => job.row(appendix.add(job.row(row).y.toInt()).add(index)).xyz,
      furthest: surveys.select(count, before.value.toInt().add(1).min(count)),
    };
    const { spot, progress, waypoint } = lookAlong(route, self.position.mul(mask), errand, sight, context);
    before.keep(progress);
    context.tell(job, 'progress', progress);
    context.tell(job, 'flies', self.freedom.y, self.freedom.y);

    const isFinal = progress.toInt().eq(count);
    const unreachable = isForThisGoal.and(count.eq(0)).or(isOutsideWorld(errand.centre, context));
    const heading = { waypoint, isFinal, isCorner: isFinal.not(), isWaiting: progress.lt(0) };
    return follow({ job, mask, errand, spot, unreachable, ...heading }, inputs, context);
  },
});

interface Route {
  readonly count: Int;
  readonly pointAt: (index: Int) => Vec3;
  /** The last stop to look for on this step. The agent's own spot is the stop after the route's points. */
  readonly furthest: Int;
}

/** `progress` is the index of the last stop that is in sight, or -1. */
function lookAlong(
  { count, pointAt, furthest }: Route,
  from: Vec3,
  errand: Errand,
  sight: Sight,
  context: BuildContext,
): { spot: Vec3; progress: Float; waypoint: Vec3 } {
  return procedure((block) => {
    const own = spotQuestion(block, errand, context);
    const [index, waypoint] = [block.variable(furthest), block.variable(from)];
    const stop = (at: Block, after = 0): Vec3 => {
      const wanted = at.get(index).add(after);
      return wanted.lt(count).select(pointAt(wanted), at.get(own.spot));
    };
    const lastSeen: Question = {
      ask: (at) => ({ from, to: stop(at), matters: bool(true) }),
      hear(at, isSeen) {
        at.set(index, at.get(index).sub(isSeen.select(int(0), 1)));
        return isSeen.not().and(at.get(index).ge(0));
      },
    };
    // Unless those near the next stretch went on along it, a crowd could ring the stop before a narrow gap.
    const beyond: Question = {
      ask(at) {
        const { ahead, isNear } = littleWayAlong(from, stop(at), stop(at, 1), sight.radius.mul(2).max(self.size));
        at.set(waypoint, ahead);
        return { from, to: ahead, matters: isNear.and(at.get(index).ge(0)).and(at.get(index).lt(count)) };
      },
      hear: (at, isSeen) => at.set(waypoint, isSeen.select(at.get(waypoint), stop(at))),
    };
    lookInTurn(block, sight, [own, lastSeen, beyond]);
    return { spot: block.get(own.spot), progress: block.get(index).toFloat(), waypoint: block.get(waypoint) };
  });
}

/** The point of a stretch that is an agent's width ahead of it, and whether the agent is near that stretch. */
function littleWayAlong(from: Vec3, start: Vec3, end: Vec3, width: Float): { ahead: Vec3; isNear: Bool } {
  const [direction, length] = [end.sub(start).unit(), end.sub(start).length()];
  const gone = from.sub(start).dot(direction).clamp(0, length);
  return {
    ahead: start.add(direction.mul(gone.add(width).min(length))),
    isNear: start.add(direction.mul(gone)).sub(from).length().lt(width.mul(2)),
  };
}
