import { expect, test } from 'vitest';
import { stepWalker, walkerNear } from '../../../src/simulation/walker';
import { agentsOf, graph, node, simulate, wire } from '../../support/graphs';
import { steered } from '../../support/outcomes';

test('of eaters at the same distance, in two species and with the same ids, exactly one gets a piece', () => {
  const eater = node('species', { events: wire('food.ate') });
  const simulation = simulate(
    graph({
      food: node('food', { food: wire('crumbs'), eaters: wire('ants', 'beetles'), reach: 2 }),
      crumbs: node('species', { life: wire('food.life') }),
      ants: eater,
      beetles: eater,
    }),
    undefined,
    {
      crumbs: [{ p: [0, 5, 0] }, { p: [20, 5, 0] }],
      ants: [{ p: [1, 5, 0] }, { p: [0, 5, 1] }],
      beetles: [{ p: [-1, 5, 0] }],
    },
  );
  simulation.step(5);
  expect(simulation.events().reduce((sum, { name, count }) => sum + (name === 'ate' ? count : 0), 0)).toBe(1);
  expect(agentsOf(simulation, 'crumbs').map(({ id }) => id)).toEqual([1]);
});

test('a graph sees a key for as long as it is held, and a tap between two steps for one', () => {
  const nodes = {
    key: node('key', { key: 'e' }),
    both: node('combine', { x: wire('key.held'), z: wire('key.pressed') }),
    rule: node('set-velocity', { velocity: wire('both') }),
  };
  const simulation = steered(nodes, [{ p: [0, 0, 0] }]);
  const next = (...changes) => {
    for (const [key, isDown] of changes) simulation.controls.setKey(key, isDown);
    simulation.step();
    const [held, , pressed] = agentsOf(simulation)[0].v.map((part) => Math.abs(Math.round(part)));
    return [held, pressed].join('');
  };
  expect([next(['w', true]), next(['e', true]), next(['e', true]), next(['e', false])]).toEqual([
    '00',
    '11',
    '10',
    '00',
  ]);
  expect([next(['e', true], ['e', false]), next()]).toEqual(['11', '00']);
});

test('the player on foot stays on a steep slope, inside the world, and before a thin wall', () => {
  const size = [40, 100, 40];
  const resolution = 2;
  // It rises by three metres for each one towards −z.
  const ground = {
    size,
    resolution,
    table: Float32Array.from([120, 120, 0, 0].flatMap((height) => [height, 0, 0, 0])),
  };
  const wall = { kind: 'solid', solid: { shape: 'box', centre: [5, 0, 0], half: [0.01, 500, 30] } };
  const scene = { world: { size }, ground, scenery: [wall] };
  let walker = walkerNear([0, 0, 10], 0, scene);
  for (let step = 0; step < 100; step++) {
    walker = stepWalker(walker, { ahead: 1, right: 1, isRunning: true, yaw: 0 }, 0.1, scene);
    expect(walker.position[1]).toBeCloseTo((20 - walker.position[2]) * 3, 3);
    expect(walker.position[0]).toBeLessThan(5);
  }
  expect(walker.position).toEqual([expect.closeTo(4.6, 0), 120, -20]);
});
