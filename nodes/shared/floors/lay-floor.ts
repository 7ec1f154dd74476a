import { bool, float, input, OnDemand, radians, sampleGround, self, vec3, world } from '../../../src/sdk';
import type { Bool, BuildContext, BuiltInputs, Float, FloorRule, Job, JobDefinition } from '../../../src/sdk';
import type { JobResult, Motion, MotionRule, Vec3 } from '../../../src/sdk';
import { cellRow } from '../maths/cell-lists';
import { MESHES } from '../solids/meshes';
import type { Floor, Level } from './level';
import { sortSolids } from './loose-solids';
import { factsOf, footing, type FloorTables } from './on-floor';
import { FLOORS } from './overlays';

export const FLOOR_CODE = new OnDemand(() => import('./heavy'));

/** How far a walker that cannot stop turns away from a wall that it meets, as a tangent. */
const GLANCING = 0.05;
/** As a gradient. */
const LEAST_OUTLOOK = 0.3;
/** For a place near a floor: those of one agent, and about those of a whole species. */
const TRIES_BEFORE_FALLING = 64;
const TRIES_IN_ALL = 50_000;

function fitted(help: string, most: number): ReturnType<typeof input.amount> {
  return input.amount(0, 'm', [0, most], { max: 1000, rate: 'constant', help });
}

export const LEVEL_INPUT = {
  obstacles: input.many('obstacle', {
    isNeeded: true,
    help: 'All that the level is made of: Meshes, Boxes, Columns and Walls. Their tops are floors, and their sides are walls.',
  }),
};

export const FLOOR_INPUTS = {
  ground: input.bool(true, {
    rate: 'constant',
    help: "The Terrain, or else the world's flat floor, is walked on too.",
  }),
  step: fitted("The highest step that it climbs. At 0 it is a quarter of the species' size.", 1),
  steepest: input.amount(45, '°', [0, 80], { max: 80, rate: 'constant', help: 'The steepest ramp that it walks on.' }),
  radius: fitted("How far its middle stays from walls and drops. At 0 it is the species' radius.", 2),
  headroom: fitted("The lowest ceiling that it passes under. At 0 it is the species' size.", 4),
  cellSize: fitted('How finely the level is measured. At 0 it suits the radius and the size of the world.', 1),
};

const floorJob: JobDefinition<Omit<Level, 'obstacles'> & { fixed: JobResult & Pick<Level, 'obstacles'> }, Floor> = {
  name: 'floor',
  demand: ({ fixed, ...level }) => FLOOR_CODE.code.floorDemand({ ...level, ...fixed }),
  run: ({ fixed, ...level }) => FLOOR_CODE.code.buildFloor({ ...level, ...fixed }),
};

const partJob: JobDefinition<{ floor: Floor; part: 'heights' | 'edges' | 'spots' }> = {
  name: 'floor table',
  run: ({ floor, part }) => ({ table: floor[part] }),
};

/** The floor of a level, and the rule that keeps a species on it. */
export function layFloor(
  {
    obstacles,
    ground,
    step,
    steepest,
    radius,
    headroom,
    cellSize,
  }: BuiltInputs<typeof LEVEL_INPUT & typeof FLOOR_INPUTS>,
  context: BuildContext,
): { floor: Job<Floor>; rule: MotionRule } {
  // Each species that takes the rule adds its own, after this node is built and before the job is planned.
  const bodies: { radius: Float; size: Float }[] = [];
  const terrain = context.ground?.field;
  const { fixed, loose } = sortSolids(obstacles, context);
  const floor = context.job(floorJob, {
    fixed,
    shaped: obstacles.flatMap((obstacle) => MESHES.get(obstacle)?.shaped ?? []),
    terrain,
    hasGround: ground,
    size: world.size,
    isOpen: context.edges === 'open',
    bodies,
    asked: { radius, headroom, step, steepest, cellSize },
  });
  context.show(FLOORS.of(floor));
  const part = (name: 'heights' | 'edges' | 'spots'): Job => context.job(partJob, { floor, part: name });
  const tables = { triangles: floor, heights: part('heights'), terrain, hasGround: ground };
  const spots = part('spots');
  const rule: FloorRule = {
    edges: part('edges'),
    storey: storeyOf(tables),
    // Where no floor lies over another, a walker sees up and down any slope that it could walk.
    outlook: cellRow(floor, self.position)
      .z.gt(0)
      .select(0, radians(steepest).sin().div(radians(steepest).cos()).max(LEAST_OUTLOOK)),
    take(body) {
      if (body.isFlier) context.warn('A species that it serves flies. Set that one\'s "movement" to "walk".');
      else bodies.push({ radius: body.radius, size: body.size });
      if (body.hasOtherLevel)
        context.warn(
          'Another node gives the same species another level, and a species walks on one. Wire the same obstacles into both.',
        );
    },
    anywhere(random) {
      const spot = spots.row(random.uniform().mul(spots.rowCount.toFloat()).toInt());
      return spot.xyz.add(random.fork(4).inCube().flat().mul(spot.w.mul(0.5)));
    },
    land: (point) => landed(tables, point),
    move: (from, to) => moved(tables, from, to, context),
  };
  return { floor, rule: { floor: rule, walksOn: obstacles, loose } };
}

function storeyOf({ triangles, terrain }: FloorTables): Vec3 {
  const { headroom } = factsOf(triangles);
  if (!terrain) return vec3(0, headroom, 0);
  const { normal } = sampleGround(terrain, self.position);
  return vec3(normal.x.div(normal.y).neg(), headroom, normal.z.div(normal.y).neg());
}

function aboveTerrain({ terrain, hasGround }: FloorTables, point: Vec3): Vec3 {
  if (!terrain) return point;
  return vec3(point.x, hasGround.select(point.y.max(sampleGround(terrain, point).height), point.y), point.z);
}

function landed(tables: FloorTables, given: Vec3): { position: Vec3; isClear: Bool } {
  const { headroom, lowest } = factsOf(tables.triangles);
  const point = aboveTerrain(tables, given);
  const { position, push, isHome } = footing(tables, point, vec3(0));
  const rise = position.y.sub(point.y.max(lowest));
  // While places are drawn the step counts the attempts. A floor inside the spawn region comes before one far below it.
  const tries = float(TRIES_IN_ALL).div(self.id.add(1)).min(TRIES_BEFORE_FALLING);
  const mayFall = world.step.toFloat().ge(isHome.select(tries, tries.mul(2)));
  const isMeant = rise
    .lt(headroom)
    .and(mayFall.or(rise.neg().lt(headroom)))
    .or(world.step.toFloat().ge(tries.mul(3)));
  return { position, isClear: push.length().eq(0).and(isMeant) };
}

function moved(tables: FloorTables, from: Vec3, to: Motion, { edges }: BuildContext): Motion {
  const { stride, headroom } = factsOf(tables.triangles);
  const move = to.position.sub(from).flat();
  const wraps =
    edges === 'wrap'
      ? move.x
          .abs()
          .gt(world.size.x.mul(0.5))
          .or(move.z.abs().gt(world.size.z.mul(0.5)))
      : bool(false);
  const start = wraps.select(vec3(to.position.x, from.y, to.position.z), from);
  const { position, push } = footing(tables, aboveTerrain(tables, start), wraps.select(vec3(0), move));
  // The far edge may have a wall or no floor.
  const isTurnedBack = wraps.and(
    push
      .length()
      .gt(stride)
      .or(position.y.sub(from.y).abs().gt(headroom).and(bool(!tables.terrain))),
  );
  const away = push.unit();
  const sliding = to.velocity.sub(away.mul(to.velocity.dot(away).min(0)));
  const direction = sliding
    .unit()
    .add(away.mul(self.minSpeed.gt(0).select(GLANCING, 0)))
    .unit();
  const velocity = push
    .length()
    .gt(0)
    .select(direction.mul(sliding.length().max(self.minSpeed)), to.velocity);
  return { position: isTurnedBack.select(from, position), velocity: isTurnedBack.select(to.velocity.neg(), velocity) };
}
