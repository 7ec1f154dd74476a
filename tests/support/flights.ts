// Graphs that cross Flight with every node that steers, at its defaults, and with goals, ground, edges and other motion.
// Nodes are found by their ports, so a new one joins by itself.

import { library } from '../../nodes';
import { agentsOf, distance, graph, length, node, seeded, simulate, wire } from './graphs';
import { heightOf } from './obstacles';
import { least, mean, most } from './outcomes';

const typesWhere = (test) => [...library.values()].filter(test).map(({ type }) => type);

/** Flight's defaults: the floor, and √(gravity / lift). */
export const FLOOR = 2;
export const STALL = Math.sqrt(9.81 / 0.6);

const GOALS = {
  level: [-20, 12, -15],
  high: [10, 29.5, 5],
  low: [10, 2.5, 5],
  ground: [10, 0, 5],
  above: [0, 27, 0],
  below: [0, 0, 0],
  behind: [-20, 15, 0],
};
/** These take the goal and must end near it. The others that take a place only have to stay up. */
const HOMING = ['seek', 'arrive', 'walk-to', 'least-effort', 'pedestrian', 'pursue'];

export const AXES = {
  steering: typesWhere(({ outputs }) => outputs.force === 'vec3'),
  goal: Object.keys(GOALS),
  land: ['none', 'plain', 'hill', 'peak'],
  edges: ['bounce', 'wrap', 'open'],
  // Swim keeps a species in the water, and a shape takes Flight's place.
  motion: [
    'none',
    ...typesWhere(
      ({ type, outputs, inputs }) => outputs.motion && !inputs.shapes && !['flight', 'swim'].includes(type),
    ),
  ],
};

/** So many flights for each steering node, in which the values of every other axis take turns in a seeded order. */
export function flightsOf(each, seed) {
  const random = seeded(seed * 7919);
  const { steering: types, ...others } = AXES;
  const decks = Object.fromEntries(Object.keys(others).map((axis) => [axis, []]));
  const draw = (axis) => {
    if (decks[axis].length === 0) decks[axis] = [...others[axis]];
    return decks[axis].splice(Math.floor(random() * decks[axis].length), 1)[0];
  };
  return types.flatMap((steering) =>
    Array.from({ length: each }, (_, turn) => ({
      steering,
      ...Object.fromEntries(Object.keys(others).map((axis) => [axis, draw(axis)])),
      seed: seed + turn,
    })),
  );
}

const LANDS = {
  hill: { centre: [10, 0, 0], radius: 30, height: 12 },
  peak: { centre: [16, 0, -14], radius: 16, height: 24 },
};

export function flightGraph({ steering, goal, land, edges, motion, seed }) {
  const nodes = { rule: node(steering), wings: node('flight') };
  for (const [name, { type }] of Object.entries(library.get(steering).inputs)) {
    const source = { goal: 'goal', mover: 'target' }[type];
    if (source) nodes[name] = node(source, { position: GOALS[goal] });
    if (type === 'path' || type === 'region') nodes[name] = node(type);
    if (name in nodes) nodes.rule.inputs[name] = wire(type === 'mover' ? `${name}.mover` : name);
    else if (type === 'vec3' && ['target', 'goal'].includes(name)) nodes.rule.inputs[name] = GOALS[goal];
  }
  if (land in LANDS) nodes.mount = node('mountain', LANDS[land]);
  if (land !== 'none')
    nodes.land = node('terrain', { resolution: 33, ...(nodes.mount && { features: wire('mount') }) });
  if (motion !== 'none') nodes.other = node(motion);
  // Half start anywhere, and half in line with the goals above, below and behind, where nothing says which way to turn.
  nodes.anywhere = node('spawn-box', { centre: [0, 15, 0], size: [70, 28, 70] });
  nodes.inLine = node('spawn-box', { centre: [0, 15, 0], size: [0, 0, 0], scatter: 0 });
  nodes.birds = node('species', {
    count: 8,
    steering: wire('rule.force'),
    motion: nodes.other ? wire('wings', 'other') : wire('wings'),
    spawn: wire('anywhere', 'anywhere', 'anywhere', 'inLine'),
  });
  return graph(nodes, { seed, world: { size: [80, 30, 80], edges } });
}

/** How a flight goes wrong once it has had 15 s to settle, if it does. */
export function faultInFlight(flight) {
  const simulation = simulate(flightGraph(flight));
  const { ground } = simulation;
  simulation.step(750);
  const frames = Array.from({ length: 40 }, () => (simulation.step(25), agentsOf(simulation)));
  simulation.dispose();
  const seen = frames.flat();
  const slowest = least(seen.map(({ v }) => length(v)));
  const lowest = least(seen.map(({ p }) => p[1]));
  if (!(slowest > STALL)) return `one stalls, at ${slowest} m/s`;
  if (!(lowest > FLOOR + 0.1)) return `one is on the floor, at ${lowest} m`;
  // The ground itself holds a bird half its length up.
  const clearance = ground ? least(seen.map(({ p }) => p[1] - heightOf(ground, p))) : Infinity;
  if (!(clearance > 0.55)) return `one is on the ground, at ${clearance} m`;

  const isHoming = HOMING.includes(flight.steering) || 'goals' in library.get(flight.steering).inputs;
  const onMap = (point) => point.with(1, 0);
  const away = most(
    frames[0].map(({ id }) => mean(frames.map((all) => distance(onMap(all[id].p), onMap(GOALS[flight.goal]))))),
  );
  // With no goal the furthest would average some 40 m. Seek's weak pull, in a wind, gives the widest circles.
  return isHoming && !(away < 25) ? `one stays ${away} m from the goal` : undefined;
}
