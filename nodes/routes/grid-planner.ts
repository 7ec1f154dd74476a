import { bool, defineNode, input, procedure, self, vec3, world } from '../../src/sdk';
import type { Bool, BuildContext, Destination, Float, InputSpec, Rows, Vec3 } from '../../src/sdk';
import { flowFieldsJob } from '../shared/routes/grid-rounds';
import { IN_GAME } from '../shared/routes/in-game';
import { isOpenBetween, readField, type FieldReading } from '../shared/routes/read-field';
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
import { CENSUS_SECONDS } from '../shared/routes/census-table';
import { seesIf, type Sight } from '../shared/routes/sight';
import { onMap } from '../shared/solids/meshes';
import { forEachSolidNear } from '../shared/solids/solid-index';
import { walkingGridJob } from '../shared/routes/walking-grid';
import { keepFeetDry } from '../shared/routes/dry-feet';
import { outOfSolids } from '../shared/routes/goal-in-solid';
import { warnOfUpperFloors } from '../shared/routes/upper-floors';
import { PLANNERS } from '../shared/routes/overlays';

/** A goal that moves may be this far from that of its field, until the next census. */
const LAG_METRES = 3;
/** No spot, since every spot is at height 0. */
const NOWHERE = vec3(0, 1e9, 0);

function costInput(value: number, least: number, most: number, help: string): InputSpec<Float> {
  return input.float(value, { min: least, range: [least, most], rate: 'constant', help });
}

export default defineNode({
  type: 'grid-planner',
  role: 'navigator',
  title: 'Grid Planner',
  help: 'Leads walkers the cheapest way over the map, round obstacles, zones, water and cliffs. Many with one goal share one flow field, and others get a route each. With no way there they wait, and report "unreachable".',
  formula: 'a metre costs (1 + slopeCost × gradient) × waterCost × roadCost × zones × (1 + congestion × people a m²)',
  keywords: ['pathfinding', 'flow field', 'Dijkstra', 'navigate', 'route', 'crowd', 'maze', 'evacuate'],
  readsGround: true,
  hostValues: [IN_GAME],
  inputs: {
    ...PLANNER_INPUTS,
    zones: input.many('zone', { help: 'Zones to keep out of, or that cost more or less.' }),
    radius: radiusInput(0.3),
    cellSize: input.amount(0.5, 'm', [0.2, 5], {
      min: 0.01,
      rate: 'constant',
      help: 'A door has to be a cell wider than an agent, and at least two cells wide.',
    }),
    slopeCost: costInput(4, 0, 20, 'What a slope of 45° adds to the cost of a metre.'),
    steepest: input.amount(40, '°', [0, 90], { max: 90, rate: 'constant', help: 'No route crosses steeper ground.' }),
    waterCost: costInput(4, 0.01, 20, 'A metre of wading counts as this many.'),
    deepest: input.amount(0, 'm', [0, 2], { rate: 'constant', help: 'The deepest water to wade.' }),
    roadCost: costInput(0.5, 0.01, 2, 'A metre of road or street counts as this many.'),
    congestion: costInput(
      0,
      0,
      10,
      'What one of its own agents a square metre adds. Above 0, it plans again every 2 s.',
    ),
    ...TRAVEL_INPUTS,
  },
  outputs: PLANNER_OUTPUTS,
  build(inputs, context) {
    const { goals, zones, radius, cellSize, slopeCost, steepest, waterCost, deepest, roadCost } = inputs;
    if (goals.length === 0) return withNoGoal(context);
    const obstacles = onMap(inputs.obstacles, context);
    const ground = context.ground?.field;
    const land = { ground, slopeCost, steepest, waterCost, deepest, roadCost };
    const grid = context.job(walkingGridJob, {
      obstacles,
      zones,
      size: world.size,
      edges: context.edges,
      radius,
      cellSize,
      ...land,
    });
    const job = context.liveJob(
      flowFieldsJob,
      { grid, obstacles, isInGame: IN_GAME, congestion: inputs.congestion },
      CENSUS_SECONDS,
    );
    context.show(PLANNERS.of({ key: job.key, grid, fields: job }));

    keepFeetDry(deepest, inputs.solid, context);
    const solids = solidsInTheWay(inputs, obstacles, radius.max(cellSize), context);
    const chosen = chooseDestination(goals, ON_MAP, context);
    warnOfUpperFloors(inputs.obstacles, chosen, context);
    const destination = outOfSolids(chosen, solids, ON_MAP);
    const field = readField(job, destination.centre, context);
    const here = self.position.flat();
    const { aim, hasWay } = field.from(solids ? offWalls(solids.index, radius.max(field.cellSize.mul(0.75))) : here);
    const isWaiting = hasWay.not().or(field.miss.ge(field.cellSize.mul(2).max(LAG_METRES).max(field.lag)));
    const hasBarriers = zones.length > 0 || ground !== undefined;
    const { spot, isFinal } = lastLeg({ field, destination, isWaiting, hasBarriers }, { solids, radius }, context);
    const isCutOff = hasWay.not().and(field.miss.lt(field.cellSize.mul(0.25)));
    const unreachable = isCutOff.or(isOutsideWorld(destination.centre, context));
    const heading = { waypoint: isFinal.select(spot, aim), isFinal, isCorner: bool(false), isWaiting };
    return follow(
      { job, mask: ON_MAP, destination, spot, unreachable, lacksObstacles: !solids, ...heading },
      inputs,
      context,
    );
  },
});

interface Approach {
  readonly field: FieldReading;
  readonly destination: Destination;
  readonly isWaiting: Bool;
  /** Whether zones, water or cliffs may bar cells. A line of sight knows only of solids. */
  readonly hasBarriers: boolean;
}

/** The field leads to the goal, so each walker leaves it once its own spot is near, and the way there is open. */
function lastLeg(
  { field, destination, isWaiting, hasBarriers }: Approach,
  sight: Sight,
  context: BuildContext,
): { spot: Vec3; isFinal: Bool } {
  const here = self.position.flat();
  const wanted = destination.centre.add(destination.offset);
  const isOpen = field.isOpen(wanted);
  const isFit = hasBarriers ? isOpenBetween(field, field.end, wanted, isOpen) : isOpen;
  const spot = spotOf(destination, sight, context, isFit);
  const approach = spot.sub(field.end).length().add(destination.radius).add(field.cellSize.mul(2));
  const isNear = here.sub(destination.centre).length().min(here.sub(spot).length()).lt(approach);
  const isSeen = seesIf(isNear.and(isWaiting.not()), sight, here, spot);
  const isAtEnd = here.sub(field.end).length().lt(field.cellSize).and(isWaiting.not());
  if (!hasBarriers) return { spot, isFinal: isSeen.or(isAtEnd) };

  // Once it has set out it goes on, or one that grazed a barred cell would turn back and forth for ever.
  const setOutFor = context.remember('set out for', NOWHERE);
  const goesOn = setOutFor.value.sub(spot).length().lt(field.cellSize);
  const setsOut = isOpenBetween(field, here, field.isOpen(spot).select(spot, field.end), isSeen.and(goesOn.not()));
  const isFinal = isSeen.and(goesOn).or(setsOut).or(isAtEnd);
  setOutFor.keep(isFinal.select(spot, NOWHERE));
  return { spot, isFinal };
}

/** The agent's place, moved out from any wall until the cell there is on its own side of that wall. */
function offWalls(index: Rows, room: Float): Vec3 {
  return procedure((block) => {
    const point = block.variable(self.position);
    forEachSolidNear(block, index, self.position, (solid, { surfaceFrom }) => {
      const { distance, normal } = surfaceFrom(solid.get(point));
      solid.set(point, solid.get(point).add(normal.mul(room.sub(distance).max(0))));
    });
    return { point: block.get(point).flat() };
  }).point;
}
