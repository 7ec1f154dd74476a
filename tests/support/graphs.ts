import { Simulation } from '../../src/simulation/simulation';

/** `wire('a', 'b')` is `{ from: ['a', 'b'] }`. */
export const wire = (...sources) => ({ from: sources.length === 1 ? sources[0] : sources });
export const node = (type, inputs = {}) => ({ type, inputs });
export const graph = (nodes, rest = {}) => ({ flockwright: 1, nodes, ...rest });

export const rosterOf = (agents) => Object.fromEntries(agents.entries());

/** The contract's example, with any of its inputs changed. */
export function threeRules({ near = {}, apart = {}, align = {}, gather = {}, birds = {}, ...rest } = {}) {
  const neighbours = wire('near');
  return graph(
    {
      near: node('neighbours', { radius: 4, ...near }),
      apart: node('separation', { neighbours, distance: 2, weight: 6, ...apart }),
      align: node('alignment', { neighbours, weight: 2, ...align }),
      gather: node('cohesion', { neighbours, weight: 1, ...gather }),
      birds: node('species', { count: 500, maxSpeed: 8, steering: wire('apart', 'align', 'gather'), ...birds }),
    },
    rest,
  );
}

/** A flock whose agents differ in size, colour and events. Within a second some are born and some die. */
export function variedFlock() {
  const birds = {
    count: 90,
    tint: wire('shade'),
    individuals: wire('each'),
    life: wire('source'),
    events: wire('met'),
  };
  const nodes = {
    ...threeRules({ birds }).nodes,
    me: node('self'),
    place: node('split', { vector: wire('me.position') }),
    shade: node('ramp', { value: wire('place.x'), start: -6, end: 6 }),
    each: node('individuals', { sizeSpread: 0.3, colourSpread: 0.5, roster: { 2: { size: 3, colour: '#123456' } } }),
    isEast: node('greater-than', { a: wire('place.x'), b: 3 }),
    source: node('emitter', { rate: 80, death: wire('isEast') }),
    isCrowded: node('greater-than', { a: wire('near.count'), b: 4 }),
    met: node('event', { name: 'met', when: wire('isCrowded') }),
  };
  return graph(nodes, { timeStep: 0.1, world: { size: [12, 8, 12] } });
}

/** Start agents from `[{ p: [x, y, z], v: [x, y, z] }]`. */
export function startOf(agents) {
  return {
    ids: Uint32Array.from(agents, (_, index) => index),
    positions: Float32Array.from(agents.flatMap(({ p }) => p)),
    velocities: Float32Array.from(agents.flatMap(({ v = [0, 0, 0] }) => v)),
  };
}

/** A simulation, optionally from `{ speciesId: [{ p, v }] }`. */
export function simulate(document, backend, agents) {
  const start = agents && new Map(Object.entries(agents).map(([name, list]) => [name, startOf(list)]));
  return new Simulation(document, { backend, start });
}

/** The agents of a species as `[{ id, p, v }]`. */
export function agentsOf(simulation, name) {
  const index = name === undefined ? 0 : simulation.species.findIndex((species) => species.name === name);
  const { ids, positions, velocities } = simulation.agents(index);
  const triple = (values, row) => [values[row * 3], values[row * 3 + 1], values[row * 3 + 2]];
  return [...ids].map((id, row) => ({ id, p: triple(positions, row), v: triple(velocities, row) }));
}

/** A small seeded generator that owes nothing to the product's. */
export function seeded(seed) {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

export const length = (a) => Math.hypot(...a);
export const minus = (a, b) => a.map((value, axis) => value - b[axis]);

export function distance(a, b) {
  let squared = 0;
  for (let axis = 0; axis < a.length; axis++) squared += (a[axis] - b[axis]) ** 2;
  return Math.sqrt(squared);
}

export function polarisation(agents) {
  const sum = [0, 1, 2].map((axis) => agents.reduce((total, { v }) => total + v[axis] / (length(v) || 1), 0));
  return length(sum) / agents.length;
}
