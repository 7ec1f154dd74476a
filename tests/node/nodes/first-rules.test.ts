import { describe, expect, test } from 'vitest';
import { sampleField } from '../../../src/ir/scene';
import { agentsOf, distance, length, minus, node, polarisation, seeded, wire } from '../../support/graphs';
import {
  after,
  degreesBetween,
  distanceToLine,
  facingsOf,
  FLAT,
  gapTo,
  least,
  mean,
  most,
  nearestTo,
  OPEN,
  record,
  share,
  solidsOf,
  steered,
  worstFlip,
} from '../../support/outcomes';
import { SEEDS } from '../../support/seeds';

test.each(SEEDS)('the three rules at their defaults turn a scatter into flocks, on seed %i', (seed) => {
  const rules = { apart: node('separation'), align: node('alignment'), gather: node('cohesion') };
  const simulation = steered(rules, undefined, { steering: wire('apart', 'align', 'gather'), minSpeed: 4 }, { seed });
  // 500 unrelated headings have a polarisation of about 1 / √500, and are 90° apart.
  expect(polarisation(agentsOf(simulation))).toBeLessThan(0.15);
  const birds = after(simulation, 20);
  const pairs = birds.map((bird) => [bird, nearestTo(bird, birds)]);
  expect(mean(pairs.map(([a, b]) => degreesBetween(a.v, b.v)))).toBeLessThan(15);
  expect(share(pairs, ([a, b]) => distance(a.p, b.p) > 0.5 && distance(a.p, b.p) < 3)).toBeGreaterThan(0.9);
});

test('Seek reaches its target from a start that points away, and stays about it', () => {
  const gaps = record(steered({ rule: node('seek') }, [{ p: [-20, 5, 10], v: [-8, 0, 0] }]), 30).map(([{ p }]) =>
    distance(p, [0, 15, 0]),
  );
  expect(least(gaps)).toBeLessThan(0.5);
  expect(most(gaps.slice(-500))).toBeLessThan(5);
});

describe('Avoid', () => {
  const SOLIDS = {
    sphere: node('sphere'),
    column: node('column'),
    box: node('box', { centre: [0, 15, 0] }),
  };
  const volley = Array.from({ length: 81 }, (_, index) => ({
    p: [-25, 11 + (index % 9), Math.floor(index / 9) - 4],
    v: [8, 0, 0],
  }));
  const course = (solid, inputs) => ({
    solid,
    dodge: node('avoid', { obstacles: wire('solid'), ...inputs }),
    onward: node('head-for', { weight: 0.5 }),
  });
  const steering = wire('dodge', 'onward');

  describe.each(['swerve', 'reflect'])('by %s alone', (method) => {
    test.each(Object.keys(SOLIDS))('nobody enters a %s, in 3D or in 2D', (shape) => {
      for (const settings of [OPEN, FLAT]) {
        const simulation = steered(
          course(SOLIDS[shape], { method, solid: false }),
          volley,
          { steering, minSpeed: 4 },
          settings,
        );
        const [solid] = solidsOf(simulation);
        const frames = record(simulation, 12);
        expect(least(frames.flat().map(({ p }) => gapTo(solid, p, settings === FLAT)))).toBeGreaterThan(0.25);
        if (method === 'swerve') expect(share(frames.at(-1), ({ p }) => p[0] > 6)).toBe(1);
      }
    });
  });

  test('it leaves alone an agent that will miss', () => {
    const nodes = { ball: SOLIDS.sphere, rule: node('avoid', { obstacles: wire('ball') }) };
    expect(after(steered(nodes, [{ p: [-25, 15, 8], v: [8, 0, 0] }]), 6)[0].v).toEqual([8, 0, 0]);
  });

  test('reflection steers for the mirror image of the velocity', () => {
    const nodes = {
      wall: node('box', { centre: [5, 15, 0], size: [2, 100, 100] }),
      rule: node('avoid', { obstacles: wire('wall'), method: 'reflect' }),
    };
    const [{ v }] = after(steered(nodes, [{ p: [0, 15, 0], v: [4, 0, 4] }]), 0.02);
    expect(degreesBetween([v[0] - 4, v[1], v[2] - 4], [-1, 0, 0])).toBeLessThan(6);
  });

  test.each([8, 100, 5000])('at %i m/s, pulled by a weight of 1e6, nobody passes a wall 1 cm thick', (maxSpeed) => {
    const nodes = {
      ...course(node('box', { centre: [0, 15, 0], size: [0.01, 1e6, 1e6] })),
      onward: node('head-for', { weight: 1e6 }),
    };
    const frames = record(
      steered(
        nodes,
        volley.map(({ p }) => ({ p, v: [maxSpeed, 0, 0] })),
        { steering, maxSpeed },
      ),
      5,
    );
    expect(most(frames.flat().map(({ p }) => p[0]))).toBeLessThan(0);
    expect(most(frames.flat().map(({ p }) => p[0]))).toBeGreaterThan(-1);
  });

  test('nobody is squeezed through where two walls meet a column', () => {
    const nodes = {
      wall: node('box', { centre: [0, 0, 0], size: [0.01, 10, 400] }),
      side: node('box', { centre: [0, 0, 8], size: [400, 10, 0.01] }),
      post: node('column', { base: [-2, 0, 9], radius: 3 }),
      dodge: node('avoid', { obstacles: wire('wall', 'side', 'post') }),
      onward: node('head-for', { direction: [1, 0, 1], weight: 40 }),
    };
    const simulation = steered(nodes, volley, { steering, maxSpeed: 60 }, FLAT);
    const seen = record(simulation, 3).flat();
    expect(share(seen, ({ p }) => p[0] < 0 && p[2] < 8 && gapTo(solidsOf(simulation)[0], p, true) > 0)).toBe(1);
  });

  test('nobody starts inside an obstacle, and a weight of 0 lets them through', () => {
    const nodes = (weight) => ({
      post: node('column', { radius: 12 }),
      rule: node('avoid', { obstacles: wire('post'), weight }),
    });
    const inside = (weight) =>
      share(agentsOf(steered(nodes(weight), undefined, {}, {})), ({ p }) => Math.hypot(p[0], p[2]) < 12);
    expect(inside(6)).toBe(0);
    expect(inside(0)).toBeGreaterThan(0.08);
  });
});

describe('over terrain', () => {
  const land = {
    peak: node('mountain', { height: 22 }),
    land: node('terrain', { features: wire('peak'), resolution: 65 }),
  };
  const altitudes = (simulation, seconds) => {
    const { ground } = simulation.scene();
    return [agentsOf(simulation), ...record(simulation, seconds)]
      .flat()
      .map(({ p }) => p[1] - sampleField(ground, p[0], p[2], 0));
  };

  test('Avoid lifts fliers over a mountain without touching it', () => {
    const line = Array.from({ length: 21 }, (_, index) => ({ p: [-35, 6, index - 10], v: [8, 0, 0] }));
    const simulation = steered({ ...land, dodge: node('avoid'), onward: node('head-for') }, line, {
      steering: wire('dodge', 'onward'),
    });
    expect(least(altitudes(simulation, 12))).toBeGreaterThan(1.5);
    expect(least(agentsOf(simulation).map(({ p }) => p[0]))).toBeGreaterThan(15);
  });

  test('fast fliers that dive at the ground never go under it', () => {
    const simulation = steered(
      { ...land, rule: node('seek', { target: [0, -20, 0], weight: 50 }) },
      undefined,
      { count: 100, maxSpeed: 200 },
      {},
    );
    expect(least(altitudes(simulation, 2))).toBeCloseTo(0.5, 2);
  });

  test('walkers stand on a steep slope', () => {
    const simulation = steered(
      { ...land, rule: node('seek', { weight: 5 }) },
      undefined,
      { count: 100, movement: 'walk' },
      {},
    );
    expect(most(altitudes(simulation, 6).map(Math.abs))).toBeLessThan(1e-3);
    expect(mean(agentsOf(simulation).map(({ p }) => p[1]))).toBeGreaterThan(10);
  });
});

describe('Path Follow', () => {
  const following = (path) => ({ route: node('path', path), rule: node('path-follow', { path: wire('route') }) });
  const L = [
    [-20, 10, -20],
    [20, 10, -20],
    [20, 10, 20],
  ];

  test.each([
    [6, 8, OPEN],
    [2, 8, OPEN],
    [6, 20, OPEN],
    [1, 1.4, FLAT],
    [6, 8, FLAT],
  ])(
    'on an open L %d m wide at %d m/s, it stays in the corridor, stops at the end and reports it once',
    (width, maxSpeed, settings) => {
      const points = settings === FLAT ? L.map(([x, , z]) => [x, 0, z]) : L;
      const simulation = steered(following({ points, width }), [{ p: points[0] }], { maxSpeed }, settings);
      const track = record(simulation, 15 + 100 / maxSpeed).flat();
      expect(most(track.map(({ p }) => distanceToLine(p, points)))).toBeLessThan(width / 2);
      expect(distance(track.at(-1).p, points[2])).toBeLessThan(1);
      expect(length(track.at(-1).v)).toBeLessThan(0.01);
      expect(simulation.events()).toEqual([{ name: 'arrived', species: 'flock', path: ['rule'], count: 1 }]);
    },
  );

  test('a scattered flock joins a closed loop and laps it for good', () => {
    const points = [...L, [-20, 20, 20]];
    const simulation = steered(following({ points, closed: true }), undefined, { count: 30 }, {});
    after(simulation, 8);
    const frames = record(simulation, 45);
    expect(most(frames.flat().map(({ p }) => distanceToLine(p, [...points, points[0]])))).toBeLessThan(3);
    for (const corner of points) expect(least(frames.map(([{ p }]) => distance(p, corner)))).toBeLessThan(5);
    expect(simulation.events()[0].count).toBe(0);
  });
});

test('Player Flee pushes straight away, harder the nearer, and not at all beyond its radius or with no player', () => {
  const agents = [2, 10, 18, 21].map((x) => ({ p: [x, 10, 0] }));
  const simulation = steered({ rule: node('player-flee') }, agents);
  expect(after(simulation, 0.02).map(({ v }) => length(v))).toEqual([0, 0, 0, 0]);
  simulation.setPlayer([0, 10, 0]);
  after(simulation, 0.02).forEach(({ v }, index) => {
    expect(v[0]).toBeCloseTo(0.02 * 8 * 8 * [0.9, 0.5, 0.1, 0][index], 4);
    expect(Math.hypot(v[1], v[2])).toBe(0);
  });
});

test.each(SEEDS)('Wander sends agents that start alike their own ways, in smooth curves, on seed %i', (seed) => {
  const alike = Array.from({ length: 100 }, () => ({ p: [0, 15, 0], v: [6, 0, 0] }));
  const frames = record(steered({ rule: node('wander') }, alike, { minSpeed: 4 }, { ...OPEN, seed }), 20);
  // They start at a polarisation of 1, and 100 unrelated headings have about 1 / √100.
  expect(polarisation(frames[0].map(({ v }) => ({ v: minus(v, [6, 0, 0]) })))).toBeLessThan(0.3);
  expect(polarisation(frames.at(-1))).toBeLessThan(0.3);
  const turns = frames.slice(1).map((agents, step) => degreesBetween(agents[0].v, frames[step][0].v));
  // All of its 3 N, square on to the least speed, turns it by 0.86° in a step.
  expect(most(turns)).toBeLessThan(0.87);
  expect(mean(turns)).toBeGreaterThan(0.086);
});

describe('spawning', () => {
  const spawned = (start, settings = OPEN) =>
    agentsOf(steered({ start }, undefined, { spawn: wire('start'), count: 4000 }, settings));

  test('a box is filled evenly, at the speed asked for', () => {
    const agents = spawned(
      node('spawn-box', { centre: [5, 10, -5], size: [8, 4, 2], speed: 3, scatter: 0, direction: [0, 0, 2] }),
    );
    expect(
      most(agents.map(({ p }) => gapTo({ shape: 'box', centre: [5, 10, -5], half: [4, 2, 1] }, p))),
    ).toBeLessThanOrEqual(0);
    expect(share(agents, ({ p }) => p[0] > 7 && p[1] > 10)).toBeCloseTo(1 / 8, 1.5);
    expect(most(agents.map(({ v }) => distance(v, [0, 0, 3])))).toBeLessThan(1e-5);
  });

  test.each([
    [OPEN, 15, 1 / 8],
    [FLAT, 0, 1 / 4],
  ])('a sphere is filled evenly', (settings, y, withinHalf) => {
    const agents = spawned(node('spawn-sphere'), settings);
    expect(most(agents.map(({ p }) => distance(p, [0, y, 0])))).toBeLessThan(10.001);
    expect(share(agents, ({ p }) => distance(p, [0, y, 0]) < 5)).toBeCloseTo(withinHalf, 1.5);
    expect(polarisation(agents)).toBeLessThan(0.05);
  });

  test('a grid fills rows, then layers', () => {
    const agents = spawned(node('spawn-grid', { corner: [1, 2, 3], across: 3 }));
    expect([0, 2, 4, 10].map((id) => agents[id].p)).toEqual([
      [1, 2, 3],
      [5, 2, 3],
      [3, 2, 5],
      [3, 4, 3],
    ]);
  });

  test('two regions share the agents equally', () => {
    const regions = {
      west: node('spawn-box', { centre: [-20, 15, 0] }),
      east: node('spawn-sphere', { centre: [20, 15, 0] }),
    };
    expect(share(agentsOf(steered(regions, undefined, { spawn: wire('west', 'east') })), ({ p }) => p[0] < 0)).toBe(
      0.5,
    );
  });
});

describe('headings', () => {
  test.each([0, 4])('40 settled agents with a least speed of %i do not flip left and right', (minSpeed) => {
    const random = seeded(7);
    const agents = Array.from({ length: 40 }, () => ({
      p: [random() * 8, 10 + random() * 4, random() * 8],
      v: [minSpeed, 0, 0],
    }));
    const rules = { apart: node('separation'), align: node('alignment'), gather: node('cohesion') };
    const simulation = steered(rules, agents, { steering: wire('apart', 'align', 'gather'), minSpeed });
    after(simulation, 30);
    expect(worstFlip(simulation, 200)).toBeLessThan(1);
  });

  test('a model that comes to rest keeps the heading that it came with', () => {
    const simulation = steered({ rule: node('arrive', { target: [-20, 15, 20] }) }, [{ p: [0, 15, 0] }]);
    expect(length(after(simulation, 60)[0].v)).toBeLessThan(1e-3);
    expect(degreesBetween(facingsOf(simulation)[0], [-1, 0, 1])).toBeLessThan(1);
  });

  test('a model that sets off straight backwards turns round', () => {
    const simulation = steered({ rule: node('head-for', { direction: [-1, 0, 0] }) }, [{ p: [0, 15, 0] }]);
    after(simulation, 0.3);
    expect(degreesBetween(facingsOf(simulation)[0], [-1, 0, 0])).toBeLessThan(1);
  });
});
