import { input, procedure, radians, Random, self, world } from '../../../src/sdk';
import type { Bool, BuildContext, BuiltInputs, Vec3 } from '../../../src/sdk';
import { lacksRoomAmong } from '../agents/room';
import { heed, solidInput } from '../solids/heeded-solids';
import { onMap } from '../solids/meshes';
import { drift, isDrifting, lessDrift, overGround } from './drift';
import { edgeTreeJob } from './edge-tree-job';
import { bestVelocity, HalfPlanes, type Aim } from './half-planes';
import { capacityFor, WIRED_NEAREST } from '../neighbours/nearest';
import { keepOffAgents, MOST_NEIGHBOURS } from './orca-agents';
import { keepOffEdges, MOST_EDGES, shortOfEdges } from './orca-edges';
import { keepOffFloorEdges, MOST_FLOOR_EDGES } from './orca-floor';
import { backAwayFromMoving, leaveLanes, MOST_MOVING } from './orca-moving';
import type { Gait, Remembered } from './gait';
import { lanesJob } from './lanes';
import { MOVED_SOLIDS } from './moved-solids';
import { Planar } from './planar';
import { withinRange } from './range';
import { takeTurns } from './turns';

// Optimal reciprocal collision avoidance: van den Berg, Guy, Lin and Manocha, "Reciprocal n-body collision avoidance", 2011.

export const ORCA_INPUTS = {
  obstacles: input.many('obstacle', { help: 'Only their footprints count. A Terrain brings its trees and buildings.' }),
  species: input.many('species', {
    starter: 'all',
    help: 'Whom to avoid. Unwired, the agent\'s own species. In a file, "all" means every species.',
  }),
  horizon: input.amount(1.5, 's', [0.2, 10], {
    rate: 'agent',
    help: 'How far ahead it avoids other agents. Longer is more polite, and jams sooner.',
  }),
  obstacleHorizon: input.amount(0.5, 's', [0.1, 5], {
    rate: 'agent',
    help: 'How far ahead it avoids obstacles. Longer keeps further from walls, and slows at doors.',
  }),
  range: input.amount(4, 'm', [0, 15], {
    rate: 'agent',
    help: 'How far it looks for others. It looks further where bodies are larger or faster than people.',
  }),
  nearest: input.count(10, [0, 24], {
    max: MOST_NEIGHBOURS,
    rate: 'agent',
    help: `How many of the nearest it avoids. When wired, at most ${WIRED_NEAREST}.`,
    variant: (count) => Math.max(16, 2 ** Math.ceil(Math.log2(count))),
  }),
  sway: input.amount(3, '°', [0, 20], {
    max: 45,
    rate: 'agent',
    help: 'Turns the way it wants to go slowly to and fro by up to this, so that mirror images do not block each other for good.',
  }),
  patience: input.amount(1, 's', [0, 10], {
    rate: 'agent',
    help: 'Held up for this long, it claims the way, and those who have waited less back off. At 0 nobody takes turns.',
  }),
  solid: solidInput(),
};

/** In seconds. Each agent sways in its own time, up to twice as fast. */
const SLOWEST_SWAY = 8;

type OrcaInputs = BuiltInputs<typeof ORCA_INPUTS>;

/** `level` is over the ground. */
export function swayed(level: Planar, { sway }: Pick<OrcaInputs, 'sway'>, context: BuildContext): Planar {
  const random = Random.byAgent(context.key);
  const swings = random.fork(1).uniform().add(1).mul(world.time.div(SLOWEST_SWAY)).add(random.uniform());
  const angle = radians(sway).mul(swings.mul(2 * Math.PI).sin());
  return level.mul(angle.cos()).add(level.left().mul(angle.sin()));
}

/** The velocity nearest to one that is wanted. */
export function nearestTo(wanted: Planar): Aim {
  return { ideal: wanted.limit(self.maxSpeed), bestAlong: ({ normal }) => wanted.dot(normal.right()) };
}

function either(condition: Bool, first: Aim, second: Aim): Aim {
  return {
    ideal: Planar.select(condition, first.ideal, second.ideal),
    bestAlong: (border) => condition.select(first.bestAlong(border), second.bestAlong(border)),
  };
}

/** The best level velocity that meets nothing within the horizons, and the force that reaches it in one step. */
export function avoidCollisions<Memory extends Remembered>(
  gait: Gait<Memory>,
  climb: Vec3,
  { obstacles, species, horizon, obstacleHorizon, range, nearest, patience, solid }: OrcaInputs,
  context: BuildContext,
): { force: Vec3; velocity: Vec3; jammed: Bool } {
  const capacity = capacityFor(nearest, context);
  // A horizon under one step would let the step itself collide.
  const ahead = horizon.max(world.timeStep);
  const speed = self.speed.max(gait.alone.length());
  const set = withinRange(species.length > 0 ? species : 'own', { range, horizon: gait.sightOfOthers(ahead), speed });
  const turns = takeTurns(overGround(gait.alone), patience, ahead, context, gait);
  const moving = { obstacles: onMap(obstacles, context), moved: MOVED_SOLIDS };
  const tree = obstacles.length > 0 ? context.job(edgeTreeJob, moving) : undefined;
  const wallsAhead = obstacleHorizon.max(world.timeStep);
  const { sight, braking } = gait.atWalls(wallsAhead);
  context.impose({ mayStop: true, lacksRoom: lacksRoomAmong(set.species) });
  const step = procedure((block) => {
    const planes = new HalfPlanes(
      block,
      capacity + (tree ? MOST_EDGES + 2 * MOST_MOVING : 0) + (context.hasFloors ? MOST_FLOOR_EDGES : 0),
    );
    const edges = tree && keepOffEdges(block, planes, tree, braking, sight);
    const isInDoor = context.hasFloors ? keepOffFloorEdges(block, planes, wallsAhead) : undefined;
    const hard = planes.count(block);
    const lanes = edges && context.job(lanesJob, moving);
    if (lanes) block.when(lanes.rowCount.gt(0), (anyMoves) => backAwayFromMoving(anyMoves, planes, edges, wallsAhead));
    const firm = planes.count(block);
    if (lanes) leaveLanes(block, planes, lanes);
    if (edges) block.when(isDrifting, (windy) => planes.shift(windy, drift.neg()));
    const others = { set, capacity, nearest: nearest.toInt().clamp(0, capacity) };
    const claims = turns.listen(block, set);
    const stride = gait.begin(block, { set, edges, planes, walls: hard });
    const eachDisc = keepOffAgents(block, planes, others, ahead, (visit) => {
      claims.hear(visit);
      stride.hear(visit);
    });
    const chosen = stride.choose();
    const retreat = nearestTo(lessDrift(turns.retreat));
    const aim = either(turns.givesWay, retreat, chosen.aim);
    const best = bestVelocity(block, planes, { hard, firm }, aim, gait.topSpeed);
    const clear = stride.finish(best.velocity, eachDisc);
    const level = edges ? lessDrift(shortOfEdges(block, edges, overGround(clear))) : clear;
    const isHemmedIn = stride.isInNarrows(turns.hasClaim);
    return {
      velocity: level.atHeight(climb.y.mul(self.freedom.y)),
      jammed: best.isJammed,
      ...chosen.memory,
      isInNarrows: isInDoor?.and(turns.hasClaim).or(isHemmedIn) ?? isHemmedIn,
      ...claims.heard(),
    };
  });
  const { velocity, jammed, isInNarrows } = step;
  heed(obstacles, solid, context, velocity);
  gait.keep(step);
  turns.keep(overGround(Planar.of(velocity)), isInNarrows, step);
  return { force: velocity.sub(self.velocity).mul(self.mass.div(world.timeStep)), velocity, jammed };
}
