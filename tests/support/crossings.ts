// Graphs that cross every node that takes obstacles with every motion node, kind of obstacle, edge and way of moving.
// Nodes are found by their ports, so a new one joins by itself.

import { library } from '../../nodes';
import { GAME_OBSTACLES } from '../../nodes/world/game-obstacles';
import { Simulation } from '../../src/simulation/simulation';
import { agentsOf, distance, graph, node, seeded, wire } from './graphs';
import { boxTriangles, meshFile } from './meshes';
import { heightOf, obstaclesOf } from './obstacles';

const typesWhere = (test) => [...library.values()].filter(test).map(({ type }) => type);
const gives = (...types) => typesWhere(({ outputs }) => Object.values(outputs).some((type) => types.includes(type)));

const AXES = {
  steering: typesWhere(
    ({ inputs, outputs }) =>
      Object.values(inputs).some(({ type }) => type === 'obstacle') && ('force' in outputs || 'normal' in outputs),
  ),
  motion: ['none', ...gives('motion')],
  obstacle: gives('obstacle', 'terrain'),
  edges: ['bounce', 'wrap', 'open'],
  body: ['flat', 'walks', 'flies'],
};

export const CROSSINGS = Object.entries(AXES)
  .reduce((all, [axis, values]) => all.flatMap((each) => values.map((value) => ({ ...each, [axis]: value }))), [{}])
  .map((crossing, index) => ({ ...crossing, seed: index + 1 }));

/** A seeded choice of crossings in which every pair of values of two axes comes at least once. */
export function pairwiseSample(seed) {
  const random = seeded(seed);
  const axes = Object.keys(AXES);
  const seen = new Set();
  const pairsOf = (crossing) =>
    axes.flatMap((a, at) => axes.slice(at + 1).map((b) => `${a} ${crossing[a]} ${b} ${crossing[b]}`));
  const shuffled = CROSSINGS.map((crossing) => [random(), crossing]).sort(([a], [b]) => a - b);
  const chosen = [];
  for (let wanted = pairsOf(CROSSINGS[0]).length; wanted > 0; wanted--)
    for (const [, crossing] of shuffled) {
      if (pairsOf(crossing).filter((pair) => !seen.has(pair)).length < wanted) continue;
      for (const pair of pairsOf(crossing)) seen.add(pair);
      chosen.push(crossing);
    }
  return chosen;
}

const SIZE = [40, 20, 40];
export const GOAL = [14, 4, 3];
const goalOf = ({ body }) => (body === 'flies' ? GOAL : GOAL.with(1, 0));
/** A Goal's own, and the furthest that an agent goes in a step. */
const WITHIN = 1;
const MOST_STRIDE = 0.4;

/** Each lies between the agents and their goal, and some meet an edge of the world or each other. */
// prettier-ignore
const PLACES = {
  sphere: [{ centre: [0, 4, 0], radius: 5 }, { centre: [3, 3, 5], radius: 3 }, { centre: [-19, 4, 6], radius: 3 }],
  column: [{ base: [0, 0, 0], radius: 4, height: 9 }, { base: [1, 0, 6], radius: 3 }, { base: [-19, 0, 6], radius: 3 }],
  box: [{ centre: [0, 4, 0], size: [5, 8, 9], turn: 25 }, { centre: [2, 10, 6], size: [0.05, 20, 8] }, { centre: [-19.9, 10, 0], size: [0.1, 20, 12] }],
  wall: [{ line: [[2, -20], [2, 0], [-1, 6]], thickness: 0.05, height: 20 }, { line: [[-19.8, 2], [-19.8, 14], [-16, 14]], height: 6 }],
  polygon: [{ outline: [[-5, -7], [5, -5], [6, 8], [2, 1], [-4, 7], [0, 0]], height: 6 }, { outline: [[-23, 5], [-17, 8], [-23, 14]], height: 20 }],
};
/** A Mesh is made of these, and judged as they would be. */
const MESH_BOXES = [[[-2.5, -1, -4.5], [2.5, 8, 4.5]], [[1.9, -1, 2], [2.1, 20, 10]]]; // prettier-ignore
PLACES.mesh = [{ file: meshFile(MESH_BOXES.flatMap(([low, high]) => boxTriangles(low, high))) }];
const GAME_SOLIDS = [
  { shape: 'box', centre: [0, 4, 0], half: [2, 4, 5], yaw: 0.4 },
  { shape: 'column', centre: [2, 5, 6], half: [2.5, 5, 2.5] },
];

/** `isRough` adds a second force, long steps and a start anywhere, inside the obstacles too. */
export function crossingGraph({ steering, motion, obstacle, edges, body, seed }, isRough) {
  const { inputs, outputs } = library.get(steering);
  const obstacles = Object.fromEntries(
    (PLACES[obstacle] ?? [{}]).map((place, at) => [`solid${at}`, node(obstacle, place)]),
  );
  const nodes = { ...obstacles };
  if (obstacle === 'terrain') {
    nodes.hill = node('mountain', { height: 5 });
    nodes.wood = node('forest', { outline: [[-5, -9], [5, -9], [5, 9], [-5, 9]] }); // prettier-ignore
    nodes.solid0 = node('terrain', { features: wire('hill', 'wood'), resolution: 33 });
  }
  const goal = goalOf({ body });
  nodes.rule = node(steering, { obstacles: wire(...Object.keys(obstacles)) });
  if ('movement' in inputs && body === 'walks') nodes.rule.inputs.movement = 'walk';
  if ('movement' in inputs && motion === 'swim' && obstacle === 'terrain') nodes.rule.inputs.movement = 'swim';
  if ('goals' in inputs) {
    nodes.goal = node('goal', { position: goal });
    nodes.rule.inputs.goals = wire('goal');
  } else if ('goal' in inputs) nodes.rule.inputs.goal = goal;
  // A sense steers nothing by itself.
  if (!('force' in outputs)) {
    nodes.sense = nodes.rule;
    nodes.rule = node('multiply', { a: wire('sense.normal'), b: -5 });
  }
  if (motion !== 'none') nodes.motion = node(motion);
  nodes.start = node(
    'spawn-box',
    isRough ? { centre: [-4, 5, 2], size: [30, 8, 20] } : { centre: [-12, 5, 0], size: [5, 4, 10] },
  );
  if (isRough) nodes.shove = node('gravity', { acceleration: [25, -2, 3] });
  nodes.flock = node('species', {
    count: isRough ? 24 : 6,
    steering: isRough ? wire('rule', 'shove') : wire('rule'),
    spawn: wire('start'),
    ...(motion !== 'none' && { motion: wire('motion') }),
    ...(body === 'walks' && { movement: 'walk', body: 'walker', size: 1.75 }),
    ...(isRough && { maxSpeed: seed % 2 === 0 ? 8 : 60 }),
  });
  return graph(nodes, {
    seed,
    timeStep: isRough ? 0.1 : 0.05,
    world: { size: SIZE, edges, dimensions: body === 'flat' ? 2 : 3 },
  });
}

function open(crossing, isRough, backend) {
  const simulation = new Simulation(crossingGraph(crossing, isRough), { backend });
  const isGame = crossing.obstacle === 'game-obstacles';
  if (isGame) simulation.setValues(new Map([[GAME_OBSTACLES.key, GAME_SOLIDS]]));
  const ids = Object.keys(simulation.document.nodes).filter((id) => id.startsWith('solid'));
  const asBox = ([low, high]) =>
    node('box', { centre: low.map((at, axis) => (at + high[axis]) / 2), size: high.map((at, axis) => at - low[axis]) });
  const boxes = { document: { nodes: MESH_BOXES.map(asBox) }, scene: () => ({}) };
  const isFlat = crossing.body !== 'flies' && !isOnLevels(crossing);
  const obstacles =
    crossing.obstacle === 'mesh'
      ? obstaclesOf(boxes, [...MESH_BOXES.keys()], isFlat)
      : obstaclesOf(simulation, ids, isFlat, GAME_SOLIDS);
  return { simulation, obstacles };
}

/** Such a walker may stand on an obstacle, so its knees are judged, and not its place on the map. */
const isOnLevels = ({ steering, body }) => steering === 'level-planner' && body === 'walks';
const KNEES = 0.5;

/** The first way in which a rough run breaks an invariant, if it does. */
export function faultIn(crossing, steps, backend) {
  const { simulation, obstacles } = open(crossing, true, backend);
  try {
    // A game's obstacles come after the agents, which have one step to get out.
    if (crossing.obstacle === 'game-obstacles') simulation.step();
    let before = agentsOf(simulation);
    for (let step = 0; step <= steps; step++) {
      const now = agentsOf(simulation);
      for (const [at, { id, p, v }] of now.entries()) {
        const from = before[at].p;
        const say = (what) => `agent ${id} ${what} on step ${step}, from ${from.join()} to ${p.join()}`;
        // A move over a wrapping edge is two: out of this side, and in at the other.
        const worlds = p.map((value, axis) =>
          crossing.edges === 'wrap' ? Math.round((value - from[axis]) / SIZE[axis]) * SIZE[axis] : 0,
        );
        if (![...p, ...v].every(Number.isFinite)) return say('is not finite');
        const judged = (place) => (isOnLevels(crossing) ? place.with(1, place[1] + KNEES) : place);
        if (obstacles.meet(judged(from.map((value, axis) => value + worlds[axis])), judged(p)))
          return say('is inside or across a solid');
        if (simulation.ground && p[1] < heightOf(simulation.ground, p) - 1e-3) return say('is under the ground');
        if (crossing.edges !== 'open' && Math.max(Math.abs(p[0]), Math.abs(p[2])) > SIZE[0] / 2)
          return say('is outside the world');
      }
      before = now;
      simulation.step();
    }
    return undefined;
  } finally {
    simulation.dispose();
  }
}

export const isPlanned = ({ steering }) => 'goals' in library.get(steering).inputs;

/** A planner with no choice of movement plans on the map, for fliers too. */
export const leavesHeightsAlone = ({ steering, body }) =>
  body === 'flies' && !('movement' in library.get(steering).inputs);

/** Those whom a planner has not brought to the goal within so many seconds, and what it says of that. */
export function stuckIn(crossing, seconds, backend) {
  const { simulation } = open(crossing, false, backend);
  let left = agentsOf(simulation).map(({ id }) => id);
  const goal = goalOf(crossing);
  const isOnMap = crossing.body !== 'flies' || leavesHeightsAlone(crossing);
  const isThere = ({ p }) => distance(isOnMap ? p.with(1, goal[1]) : p, goal) < WITHIN + MOST_STRIDE;
  while (left.length > 0 && simulation.time < seconds) {
    simulation.step();
    const agents = agentsOf(simulation);
    left = left.filter((id) => !isThere(agents[id]));
  }
  const stuck = agentsOf(simulation).filter(({ id }) => left.includes(id));
  const warnings = [...simulation.problems, ...simulation.warnings()].map(
    ({ path, message }) => `${path?.join()}: ${message}`,
  );
  simulation.dispose();
  return { stuck, warnings };
}
