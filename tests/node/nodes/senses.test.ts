import { describe, expect, test } from 'vitest';
import { Simulation } from '../../../src/simulation/simulation';
import { distance, graph, node, seeded, wire } from '../../support/graphs';
import { heightOf, obstaclesOf } from '../../support/obstacles';
import { OPEN, probe, steered } from '../../support/outcomes';

const BOUNCE = { world: { edges: 'bounce', size: [60, 30, 60] } };
const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));
const sensing = (type, solid, inputs = {}) => ({
  ...(solid && { solid }),
  sense: node(type, { ...(solid && { obstacles: wire('solid'), solid: false }), ...inputs }),
});
const read = (nodes, output, p, settings = OPEN, v = [1, 0, 0]) =>
  probe(nodes, `sense.${output}`, [{ p, v }], settings)()[0];

const BALL = node('sphere', { centre: [10, 5, 0], radius: 2 });
const NOTCHED = node('polygon', { outline: [[4, -6], [12, -6], [12, 6], [4, 6], [8, 0]], height: 8 }); // prettier-ignore

describe('Nearest Obstacle', () => {
  test.each([
    ['a sphere', BALL, [7, 9, 0], 3, [-0.6, 0.8, 0]],
    ['the inside of a sphere', BALL, [10, 5, 0.5], -1.5, [0, 0, 1]],
    ['the top of a column', node('column', { base: [0, 0, 0], radius: 2, height: 4 }), [1, 6, 0], 2, [0, 1, 0]],
    ['the corner of a box', node('box', { centre: [0, 5, 0], size: [2, 4, 2] }), [4, 5, 5], 5, [0.6, 0, 0.8]],
    ['a wall', node('wall', { line: [[3, -9], [3, 9]], thickness: 0.4 }), [0, 1, 2], 2.8, [-1, 0, 0]], // prettier-ignore
    ['a polygon', NOTCHED, [15, 1, 1], 3, [1, 0, 0]],
  ])('measures to %s', (_, solid, p, gap, normal) => {
    const nodes = sensing('nearest-obstacle', solid);
    expect(read(nodes, 'distance', p)[0]).toBeCloseTo(gap, 1.9);
    expect(read(nodes, 'normal', p)).toEqual(near(normal));
    expect(read(nodes, 'direction', p)).toEqual(near(normal.map((part) => -part * Math.sign(gap))));
    expect(read(nodes, 'point', p)).toEqual(
      near(
        p.map((part, axis) => part - normal[axis] * gap),
        1.9,
      ),
    );
  });

  test('out of range it gives the range, and no direction', () => {
    const nodes = sensing('nearest-obstacle', BALL, { range: 7.9 });
    const outputs = ['distance', 'normal'].map((output) => read(nodes, output, [0, 5, 0]));
    expect(outputs).toEqual([near([7.9, 7.9, 7.9]), near([0, 0, 0])]);
  });

  test("the world's walls count when asked, and in 2D its floor does not", () => {
    const nodes = sensing('nearest-obstacle', undefined, { edges: true });
    expect(read(nodes, 'normal', [0, 2, 27], BOUNCE)).toEqual(near([0, 1, 0]));
    expect(read(nodes, 'normal', [0, 0, 27], { world: { ...BOUNCE.world, dimensions: 2 } })).toEqual(near([0, 0, -1]));
  });
});

describe('Feeler', () => {
  test.each([
    [{}, [1, 0, 0]],
    [{ turn: 90 }, [0, 0, 1]],
    [{ pitch: 30 }, [Math.sqrt(0.75), 0.5, 0]],
    [{ ahead: [0, 0, -3], turn: 90 }, [1, 0, 0]],
  ])('with %j it points along %j', (inputs, direction) => {
    expect(read(sensing('feeler', BALL, inputs), 'direction', [0, 5, 0])).toEqual(near(direction));
  });

  test('it meets the near side of a sphere, and nothing beyond its length or behind it', () => {
    const at = (p, length) => read(sensing('feeler', BALL, { length }), 'distance', p)[0];
    expect([
      at([0, 5, 1.2], 10),
      at([0, 5, 1.2], 8),
      at([0, 5, 2.01], 15),
      at([13, 5, 0], 9),
      at([-400, 5, 0], 900),
    ]).toEqual(near([8.4, 8, 15, 9, 408]));
    expect(read(sensing('feeler', BALL), 'normal', [0, 5, 1.2])).toEqual(near([-0.8, 0, 0.6]));
  });

  test('random rays stop where separately written geometry says, among every kind of obstacle', () => {
    const solids = {
      BALL,
      NOTCHED,
      post: node('column', { base: [-6, 0, 5], radius: 2, height: 6 }),
      crate: node('box', { centre: [-5, 4, -6], size: [5, 3, 2], turn: 35 }),
      fence: node('wall', { line: [[0, -10], [-2, 10]], thickness: 0.05, height: 7 }), // prettier-ignore
    };
    const random = seeded(4);
    const { meet, hold } = obstaclesOf(new Simulation(graph(solids, OPEN)), Object.keys(solids), false);
    const agents = Array.from({ length: 300 }, () => ({
      p: [random() * 30 - 15, random() * 8 + 0.5, random() * 24 - 12],
      v: [random() - 0.5, (random() - 0.5) / 3, random() - 0.5],
    })).filter(({ p }) => !hold(p));
    const nodes = {
      ...solids,
      sense: node('feeler', { obstacles: wire(...Object.keys(solids)), length: 20, solid: false }),
    };
    const distances = probe(nodes, 'sense.distance', agents)().map(([each]) => each);
    for (const [index, { p, v }] of agents.entries()) {
      const along = (far) => p.map((part, axis) => part + (v[axis] / Math.hypot(...v)) * far);
      const far = distances[index];
      expect(meet(p, along(Math.max(0, far - 0.01))), `before ${index}`).toBe(false);
      if (far > 19.99) continue;
      const nudged = (axis) => [-0.012, 0.012].map((step) => along(far).with(axis, along(far)[axis] + step));
      expect([0, 1, 2].flatMap(nudged).some(hold), `at ${index}`).toBe(true);
    }
    expect(distances.filter((each) => each < 19.99).length).toBeGreaterThan(50);
  });

  test('it meets the floor of a closed world, and the side of a hill', () => {
    expect(read(sensing('feeler', undefined, { pitch: -30 }), 'distance', [0, 4, 0], BOUNCE)[0]).toBeCloseTo(8, 2);
    const land = {
      hill: node('mountain', { height: 20, radius: 20 }),
      land: node('terrain', { features: wire('hill') }),
    };
    const nodes = { ...land, ...sensing('feeler', undefined, { length: 40 }) };
    const point = read(nodes, 'point', [-28, 9, 1], BOUNCE);
    const ground = new Simulation(graph(land, BOUNCE)).scene().ground;
    expect(heightOf(ground, point)).toBeCloseTo(9, 1.5);
    for (let x = -28; x < point[0] - 0.05; x += 0.1) expect(heightOf(ground, [x, 0, 1])).toBeLessThan(9);
    expect(distance(point, [-28, 9, 1])).toBeLessThan(28);
  });
});

test.each(['nearest-obstacle', 'feeler'])('%s warns when it has nothing to sense, and only then', (type) => {
  const warnings = (solid, inputs, settings) => {
    const nodes = { ...sensing(type, solid, inputs), rule: node('multiply', { a: wire('sense.normal') }) };
    return steered(nodes, [{ p: [0, 5, 0] }], {}, settings)
      .advice()
      .map(({ path, input }) => `${path.join()}.${input}`);
  };
  expect(warnings(undefined, {}, OPEN)).toContain('sense.obstacles');
  expect(warnings(BALL, { edges: true }, OPEN)).toEqual(['sense.edges']);
  expect([warnings(BALL, {}, OPEN), warnings(undefined, { edges: true }, BOUNCE)]).toEqual([[], []]);
});
