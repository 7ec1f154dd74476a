import { expect, test } from 'vitest';
import { loadFlock } from '../../../src/runtime';
import { graph, node, wire } from '../../support/graphs';

/** Walkers whom a planner leads past a wall. Their event `there` is the crowd rule's own Arrived. */
function village({ type = 'grid-planner', rule = 'pedestrian', plan, walk, more } = {}) {
  const nodes = {
    wall: node('wall', { line: [[0, -2], [0, 2]] }), // prettier-ignore
    goal: node('goal', { position: [3, 0, 0] }),
    plan: node(type, { goals: wire('goal'), obstacles: wire('wall'), ...plan }),
    walk: node(rule, { goal: wire('plan.waypoint'), obstacles: wire('wall'), ...walk }),
    there: node('event', { name: 'there', when: wire('walk.arrived') }),
    folk: node('species', { count: 1, movement: 'walk', size: 1.75, steering: wire('walk'), events: wire('there') }),
    ...more,
  };
  return loadFlock(graph(nodes, { timeStep: 0.05, world: { dimensions: 2, size: [12, 5, 12], edges: 'bounce' } }));
}

test.each(['pedestrian', 'least-effort'])('a %s that a planner leads has arrived only at the goal', async (rule) => {
  // So slow a planner keeps its waypoint nearer than the rule's "within".
  const flock = await village({ rule, plan: { speed: 0.4 } });
  const places = [];
  flock.on('there', ({ position }) => places.push(position));
  flock.move(0, [-3, 0, 0]);
  flock.setInput('goal', 'position', [100, 0, 0]);
  flock.step(20);
  expect(places).toEqual([]);
  flock.setInput('goal', 'position', [3, 0, 0]);
  flock.step(600);
  expect(places.map(([x, , z]) => Math.hypot(x - 3, z) < 1)).toEqual([true]);
});

test.each([
  [{ plan: { obstacles: { from: [] } } }, /planner has no obstacles/],
  [{ type: 'roadmap', plan: { obstacles: { from: [] } } }, /planner has no obstacles/],
  [{ walk: { goal: wire('plan.target') } }, /Wire in its waypoint/],
  [{ walk: { goal: wire('plan.velocity') } }, /carries a velocity/],
])('a planner that cannot lead walkers round their wall is warned of: %j', async (wiring, message) => {
  const { problems } = await village(wiring);
  expect(problems).toEqual([expect.objectContaining({ path: ['walk'], message: expect.stringMatching(message) })]);
});

test('a field is named by its id or its title, and is read at a place', async () => {
  const field = (title, start) => ({ ...node('field', { start, resolution: 4 }), title });
  const flock = await loadFlock(
    graph({ a: field('b', 1), b: field('Fear', 2), c: field('Mud', 3), d: field('Mud', 4) }),
  );
  expect(['a', 'b', 'Fear'].map((name) => flock.field(name).at(0, 0))).toEqual([1, 2, 2]);
  expect(() => flock.field('Mud')).toThrow('Several fields');
  expect(() => flock.field('Faer')).toThrow('Did you mean "Fear"');
  expect(() => flock.field().at([0, 0, 0])).toThrow('two finite numbers');
});

test('a graph of too many fields is refused at the first that is too many', async () => {
  const nodes = Object.fromEntries(Array.from({ length: 900 }, (_, at) => [`f${1000 + at}`, node('field')]));
  await expect(loadFlock(graph(nodes))).rejects.toMatchObject({ problems: [{ code: 'limit', path: ['f1256'] }] });
});
