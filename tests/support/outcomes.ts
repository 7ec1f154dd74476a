import { parseDocument } from '../../src/document/parse';
import { STATE } from '../../src/ir/columns';
import { agentsOf, distance, graph, node, simulate, wire } from './graphs';

const files = import.meta.glob('../../graphs/*.json', { eager: true, query: '?raw', import: 'default' });

export const EXAMPLE_NAMES = Object.keys(files).map((path) => path.match(/([^/]+)\.json$/)[1]);
export const OPEN = { world: { edges: 'open' } };
export const FLAT = { world: { edges: 'open', dimensions: 2 } };

/** A document with some inputs changed, given as `{ nodeId: { input: value } }`. */
export function changed(document, changes) {
  const nodes = { ...document.nodes };
  for (const [id, inputs] of Object.entries(changes))
    nodes[id] = { ...nodes[id], inputs: { ...nodes[id].inputs, ...inputs } };
  return { ...document, nodes };
}

/** The same, given as `{ nodeType: (inputs) => changes }`. */
export function changedByType(document, changes) {
  const entries = Object.entries(document.nodes).map(([id, { type, inputs }]) => [id, changes[type]?.(inputs ?? {})]);
  return changed(document, Object.fromEntries(entries));
}

/** Changes by type that make any example quick to run. */
export const SMALL = {
  species: ({ count = 40 }) => ({ count: count.from ? 40 : Math.min(count, 40) }),
  terrain: () => ({ resolution: 33 }),
};

export const example = (name, changes = {}) => changed(parseDocument(files[`../../graphs/${name}.json`]), changes);

/** A species `flock` that is steered by the node `rule`, started from some agents or else spawned. */
export function steered(nodes, agents, species = {}, settings = OPEN) {
  const flock = node('species', { ...('rule' in nodes && { steering: wire('rule') }), ...species });
  return simulate(graph({ ...nodes, flock }, settings), undefined, Array.isArray(agents) ? { flock: agents } : agents);
}

/** Steps for some seconds, and gives a species' agents after each step. */
export function record(simulation, seconds, name = 'flock') {
  return Array.from({ length: Math.round(seconds / simulation.settings.timeStep) }, () => {
    simulation.step();
    return agentsOf(simulation, name);
  });
}

/** The agents of a species after some more seconds. */
export function after(simulation, seconds, name = 'flock') {
  simulation.step(Math.round(seconds / simulation.settings.timeStep));
  return agentsOf(simulation, name);
}

/** What an output comes to for each agent on the next step, read off a velocity that is set to it. */
export function probe(nodes, output, agents = [{ p: [0, 0, 0] }], settings = OPEN) {
  const reader = {
    widened: node('add', { a: wire(output), b: [0, 0, 0] }),
    rule: node('set-velocity', { velocity: wire('widened') }),
  };
  const simulation = steered({ ...nodes, ...reader }, agents, { maxSpeed: 1e9 }, { timeStep: 1 / 64, ...settings });
  return (steps = 1) => {
    simulation.step(steps);
    return agentsOf(simulation, 'flock').map(({ v }) => v);
  };
}

// These throw on an empty list, where an infinity would pass any bound.
export const least = (values) => values.reduce((a, b) => Math.min(a, b));
export const most = (values) => values.reduce((a, b) => Math.max(a, b));

export const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
export const share = (items, test) => items.filter(test).length / items.length;
export const centreOf = (agents) => [0, 1, 2].map((axis) => mean(agents.map(({ p }) => p[axis])));
export const spreadOf = (agents, centre = centreOf(agents)) => mean(agents.map(({ p }) => distance(p, centre)));
export const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
export const degreesBetween = (a, b) =>
  (Math.acos(Math.min(1, dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)))) * 180) / Math.PI;

export function nearestTo(agent, others) {
  const gaps = others.map((other) => (other === agent ? Infinity : distance(other.p, agent.p)));
  return others[gaps.indexOf(least(gaps))];
}

export function distanceToLine(point, points) {
  return least(
    points.slice(1).map((end, index) => {
      const start = points[index];
      const edge = end.map((value, axis) => value - start[axis]);
      const along = Math.min(
        1,
        Math.max(
          0,
          dot(
            point.map((value, axis) => value - start[axis]),
            edge,
          ) / dot(edge, edge),
        ),
      );
      return distance(
        point,
        start.map((value, axis) => value + along * edge[axis]),
      );
    }),
  );
}

/** How far outside a solid of the scene a point is: negative inside. On the map, heights do not count. */
export function gapTo({ shape, centre, half }, point, onMap = false) {
  const [x, y, z] = point.map((value, axis) => (onMap && axis === 1 ? 0 : Math.abs(value - centre[axis])));
  if (shape === 'sphere') return Math.hypot(x, y, z) - half[0];
  return Math.max(y - half[1], ...(shape === 'column' ? [Math.hypot(x, z) - half[0]] : [x - half[0], z - half[2]]));
}

export const solidsOf = (simulation) => simulation.scene().scenery.flatMap((item) => item.solid ?? []);

/** The way that each model of a species faces, by id. */
export function facingsOf(simulation, index = 0) {
  const table = simulation.table(index);
  return Array.from(table.rowsById(), (row) => [table.get(row, STATE.facingX), 0, table.get(row, STATE.facingZ)]);
}

/** In degrees: the most that any model turns one way, back and that way again on three successive steps. */
export function worstFlip(simulation, steps) {
  const frames = Array.from(
    { length: steps },
    () => (simulation.step(), simulation.species.flatMap((_, index) => facingsOf(simulation, index))),
  );
  const turns = frames.slice(1).map((all, step) =>
    all.map((now, id) => {
      const before = frames[step][id];
      return (Math.atan2(before[0] * now[2] - before[2] * now[0], dot(before, now)) * 180) / Math.PI;
    }),
  );
  return most(
    turns.slice(2).flatMap((all, step) =>
      all.map((third, id) => {
        const first = turns[step][id];
        const second = turns[step + 1][id];
        return first * second < 0 && second * third < 0 ? least([first, second, third].map(Math.abs)) : 0;
      }),
    ),
  );
}
