import { expect, test } from 'vitest';
import { expectParity } from '../support/backends';
import { graph, node, wire } from '../support/graphs';

test('the senses agree on every back end, among obstacles and over a hill', () => {
  const obstacles = wire('ball', 'block', 'fence');
  const nodes = {
    ball: node('sphere', { centre: [8, 12, 0], radius: 7 }),
    block: node('polygon', { height: 20 }),
    fence: node('wall', { height: 20 }),
    hill: node('mountain', { centre: [-12, 0, 12], height: 18, radius: 16 }),
    land: node('terrain', { features: wire('hill'), resolution: 33 }),
    feel: node('feeler', { obstacles, length: 25, pitch: -10, solid: false }),
    wall: node('nearest-obstacle', { obstacles, solid: false }),
    shade: node('ramp', { value: wire('feel.distance'), start: 0, end: 25 }),
    birds: node('species', { count: 200, steering: wire('wall.normal', 'feel.normal'), tint: wire('shade') }),
  };
  const [{ measured }] = expectParity(graph(nodes, { world: { size: [50, 24, 50], edges: 'bounce' } }));
  expect(measured.tint.filter((part) => part > 0 && part < 1).length).toBeGreaterThan(40);
});
