import { describe, expect, test } from 'vitest';
import { agentsOf, distance, length, minus, node, polarisation, wire } from '../../support/graphs';
import {
  after,
  degreesBetween,
  distanceToLine,
  dot,
  FLAT,
  least,
  mean,
  most,
  nearestTo,
  OPEN,
  record,
  share,
  spreadOf,
  steered,
} from '../../support/outcomes';
import { SEEDS } from '../../support/seeds';

/** A second species that coasts, and `other`, the nearest of it. */
const OTHERS = {
  others: node('species'),
  seen: node('neighbours', { radius: 500, species: wire('others') }),
  other: node('nearest', { neighbours: wire('seen') }),
};
const crowd = (count, gap = 2) =>
  Array.from({ length: count }, (_, index) => ({ p: [(index % 4) * gap, 0, Math.floor(index / 4) * gap] }));

test.each([
  [8, 1],
  [30, 1],
  [8, 5],
])('Arrive stops on its target without passing it, at %i m/s and %i kg', (maxSpeed, mass) => {
  const track = record(steered({ rule: node('arrive') }, [{ p: [-40, 15, 0] }], { maxSpeed, mass }), 40).flat();
  expect(most(track.map(({ p }) => p[0]))).toBeLessThan(0.01);
  expect(distance(track.at(-1).p, [0, 15, 0])).toBeLessThan(0.01);
  expect(length(track.at(-1).v)).toBeLessThan(0.01);
});

test('Flee pushes by its formula until it leaves its radius, and ignores those outside it', () => {
  const simulation = steered({ rule: node('flee') }, [{ p: [0, 15, 3] }, { p: [16, 15, 0] }]);
  expect(after(simulation, 0.02)[0].v[2]).toBeCloseTo(4 * (1 - 3 / 15) * 8 * 0.02, 5);
  const [near, far] = after(simulation, 3);
  expect(near.p[2]).toBeGreaterThan(15);
  expect(far.p).toEqual([16, 15, 0]);
});

test('Pursue catches a crossing quarry sooner than seeking where it is', () => {
  const secondsToCatch = (rule) => {
    const nodes = { ...OTHERS, where: node('track', { mover: wire('other') }), rule };
    const simulation = steered(nodes, { flock: [{ p: [0, 15, 0] }], others: [{ p: [30, 15, -20], v: [0, 0, 6] }] });
    while (simulation.time < 60 && distance(after(simulation, 0.02)[0].p, agentsOf(simulation, 'others')[0].p) > 1);
    return simulation.time;
  };
  const seeking = secondsToCatch(node('seek', { target: wire('where.position'), weight: 3 }));
  expect(seeking).toBeLessThan(60);
  expect(secondsToCatch(node('pursue', { quarry: wire('other') }))).toBeLessThan(seeking * 0.9);
});

test('Pursue goes for the player or a point, and does nothing while its quarry is absent', () => {
  const coasting = [{ p: [0, 15, 0], v: [1, 0, 0] }];
  const simulation = steered({ rule: node('pursue') }, coasting);
  expect(after(simulation, 1)[0].v).toEqual([1, 0, 0]);
  simulation.setPlayer([1, 15, 90]);
  expect(degreesBetween(after(simulation, 3)[0].v, [0, 0, 1])).toBeLessThan(1);
  const point = {
    spot: node('target', { position: [0, 15, -90] }),
    rule: node('pursue', { quarry: wire('spot.mover') }),
  };
  expect(degreesBetween(after(steered(point, coasting), 3)[0].v, [0, 0, -1])).toBeLessThan(1);
  const nobody = steered({ ...OTHERS, rule: node('pursue', { quarry: wire('other') }) }, coasting);
  expect(after(nobody, 1)[0].v).toEqual([1, 0, 0]);
});

test('Evade keeps clear of a threat that would have run it over', () => {
  const simulation = steered(
    { ...OTHERS, rule: node('evade', { threat: wire('other') }) },
    { flock: [{ p: [0, 15, 0.5] }], others: [{ p: [-30, 15, 0], v: [7, 0, 0] }] },
  );
  const gaps = Array.from({ length: 100 }, () =>
    distance(after(simulation, 0.1)[0].p, agentsOf(simulation, 'others')[0].p),
  );
  expect(least(gaps)).toBeGreaterThan(8);
});

test('Evade runs from where the threat will be', () => {
  const simulation = steered(
    { ...OTHERS, rule: node('evade', { threat: wire('other'), lookAhead: 0.5 }) },
    { flock: [{ p: [0, 15, 0] }], others: [{ p: [-6, 15, 0], v: [0, 0, 8] }] },
  );
  expect(degreesBetween(after(simulation, 0.02)[0].v, [6, 0, -4])).toBeLessThan(0.1);
});

test('Interpose does nothing while one of its two is absent', () => {
  const nodes = { goal: node('target'), rule: node('interpose', { second: wire('goal.mover') }) };
  expect(after(steered(nodes, [{ p: [9, 0, 0], v: [1, 0, 0] }]), 1)[0].v).toEqual([1, 0, 0]);
});

describe('with a leader that goes along z', () => {
  const led = (nodes, flock, species) => {
    const simulation = steered(
      { ...OTHERS, ...nodes },
      { flock, others: [{ p: [3, 0, -25], v: [0, 0, 4] }] },
      species,
      FLAT,
    );
    const frames = Array.from({ length: 200 }, () =>
      after(simulation, 0.1).map(({ p }) => minus(p, agentsOf(simulation, 'others')[0].p)),
    );
    return { frames, last: frames.at(-1) };
  };

  test('followers get out of its way and fall in behind', () => {
    const nodes = { follow: node('follow-leader', { leader: wire('other') }), apart: node('separation') };
    const { frames, last } = led(nodes, crowd(8), { steering: wire('follow', 'apart') });
    expect(most(last.map(([, , z]) => z))).toBeLessThan(-2);
    expect(most(last.map(length))).toBeLessThan(9);
    expect(least(frames.flat().map(length))).toBeGreaterThan(1.5);
  });

  // Looking along z with y up, the right hand points along −x.
  test.each([
    [
      'wedge',
      [
        [-3, -3],
        [3, -3],
        [-6, -6],
        [6, -6],
      ],
    ],
    [
      'line',
      [
        [-3, 0],
        [3, 0],
        [-6, 0],
        [6, 0],
      ],
    ],
    [
      'column',
      [
        [0, -3],
        [0, -6],
        [0, -9],
        [0, -12],
      ],
    ],
    [
      'grid',
      [
        [4.5, -3],
        [1.5, -3],
        [-1.5, -3],
        [-4.5, -3],
        [4.5, -6],
      ],
    ],
    [
      'ring',
      [
        [0, 3],
        [-3, 0],
        [0, -3],
        [3, 0],
        [0, 6],
      ],
    ],
  ])('a %s forms up', (shape, places) => {
    const nodes = {
      slot: node('formation', { shape, across: 4 }),
      rule: node('offset-pursuit', { leader: wire('other'), offset: wire('slot') }),
    };
    const { last } = led(nodes, crowd(places.length));
    expect(most(last.map(([x, , z], id) => distance([x, z], places[id])))).toBeLessThan(0.05);
  });

  test('Interpose stays midway between it and a point', () => {
    const nodes = {
      goal: node('target', { position: [23, 0, 0] }),
      rule: node('interpose', { first: wire('other'), second: wire('goal.mover') }),
    };
    expect(distance(led(nodes, crowd(1)).last[0], [10, 0, -27.5])).toBeLessThan(0.1);
  });
});

test('Hide puts the nearer obstacle between itself and the player, and runs when there is none', () => {
  const nodes = {
    near: node('column', { base: [10, 0, 0] }),
    far: node('box', { centre: [-25, 0, 0] }),
    rule: node('hide', { obstacles: wire('far', 'near') }),
  };
  const simulation = steered(nodes, [{ p: [8, 0, 9] }, { p: [0, 0, 90] }, { p: [-20, 0, 9] }], {}, FLAT);
  simulation.setPlayer([0, 0, 0]);
  const [hidden, exposed, behindBox] = after(simulation, 12);
  expect(behindBox.p[0]).toBeLessThan(-25);
  expect(distance(hidden.p, [15, 0, 0])).toBeLessThan(0.1);
  expect(distanceToLine([10, 0, 0], [[0, 0, 0], hidden.p])).toBeLessThan(3);
  expect(exposed.p[2]).toBeGreaterThan(150);
});

test('Queue stops fast agents from running through a slow one', () => {
  const overtakes = (weight) => {
    const nodes = {
      me: node('self'),
      first: node('equal', { a: wire('me.id') }),
      top: node('select', { condition: wire('first'), yes: 1, no: 5 }),
      onward: node('head-for'),
      wait: node('queue', { weight }),
    };
    const line = [0, 1, 2, 3].map((index) => ({ p: [-6 * index, 0, 0] }));
    const frames = record(steered(nodes, line, { steering: wire('onward', 'wait'), maxSpeed: wire('top') }, FLAT), 20);
    return least(frames.flatMap((agents) => agents.slice(1).map(({ p }, index) => agents[index].p[0] - p[0])));
  };
  expect(overtakes(0)).toBeLessThan(0);
  expect(overtakes(undefined)).toBeGreaterThan(1.5);
});

test.each([
  ['head on', [20, 0, 0], [-5, 0, 0]],
  ['crossing', [0, 0, 20], [0, 0, -5]],
])('Avoid Agents passes %s without touching', (_, p, v) => {
  const nodes = { near: node('neighbours', { radius: 10 }), rule: node('avoid-agents', { neighbours: wire('near') }) };
  const frames = record(
    steered(
      nodes,
      [
        { p: [-20, 0, 0], v: [5, 0, 0] },
        { p, v },
      ],
      {},
      FLAT,
    ),
    8,
  );
  expect(least(frames.map(([a, b]) => distance(a.p, b.p)))).toBeGreaterThan(1.5);
  expect(degreesBetween(frames.at(-1)[0].v, [1, 0, 0])).toBeLessThan(45);
});

for (const shape of ['box', 'sphere'])
  test.each(SEEDS)(
    `Containment keeps agents that cannot slow down within half a body of a ${shape}, on seed %i`,
    (seed) => {
      const nodes = {
        start: node('spawn-sphere', { radius: 3, speed: 8, scatter: 1 }),
        rule: node('containment', { shape, size: [40, 40, 40] }),
      };
      const headOn = steered(nodes, [{ p: [0, 15, 0], v: [8, 0, 0] }], { minSpeed: 8 });
      const scattered = steered(nodes, undefined, { spawn: wire('start'), count: 100, minSpeed: 8 }, { ...OPEN, seed });
      const reach = ({ p }) => (shape === 'box' ? most(minus(p, [0, 15, 0]).map(Math.abs)) : distance(p, [0, 15, 0]));
      const furthest = most([...record(headOn, 15).flat(), ...record(scattered, 15).flat()].map(reach));
      expect(furthest).toBeLessThan(20.5);
      expect(furthest).toBeGreaterThan(14);
    },
  );

test('Hold Altitude settles at its height above a plateau', () => {
  const nodes = {
    mesa: node('plateau'),
    land: node('terrain', { features: wire('mesa'), resolution: 33 }),
    rule: node('hold-altitude'),
  };
  const agents = after(steered(nodes, [{ p: [0, 6, 0] }, { p: [28, 29, 28] }]), 12);
  expect(agents.map(({ p }) => p[1])).toEqual([expect.closeTo(17, 2), expect.closeTo(12, 2)]);
});

test('Cruise reaches its speed from above and below without turning', () => {
  const agents = after(
    steered({ rule: node('cruise') }, [
      { p: [0, 0, 0], v: [0, 0, 8] },
      { p: [0, 0, 0], v: [0.3, 0.4, 0] },
    ]),
    8,
  );
  expect(distance(agents[0].v, [0, 0, 5]) + distance(agents[1].v, [3, 4, 0])).toBeLessThan(0.01);
});

test('Gravity and Drag reach the terminal speed m g / weight', () => {
  const nodes = { fall: node('gravity'), air: node('drag', { weight: 4 }) };
  expect(after(steered(nodes, [{ p: [0, 0, 0] }], { steering: wire('fall', 'air'), mass: 2 }), 8)[0].v[1]).toBeCloseTo(
    -4.905,
    3,
  );
});

test('an Attractor pulls by its formula, and pushes with a negative strength', () => {
  const speeds = (strength) =>
    after(
      steered(
        { rule: node('attractor', { strength }) },
        [10, 31].map((x) => ({ p: [x, 15, 0] })),
      ),
      0.02,
    ).map(({ v }) => v[0]);
  expect(speeds(15)).toEqual([expect.closeTo(-0.2, 5), 0]);
  expect(speeds(-30)[0]).toBeCloseTo(0.4, 5);
});

test('a Vortex draws a scatter into an anticlockwise ring', () => {
  for (const {
    p: [x, , z],
    v,
  } of after(steered({ rule: node('vortex') }, undefined, { count: 30 }), 20)) {
    expect(Math.hypot(x, z)).toBeCloseTo(12, 0);
    expect(degreesBetween(v, [z, 0, -x])).toBeLessThan(3);
  }
});

test.each(SEEDS)(
  'in a Flow Field near agents go the same way and far ones do not, and none bunch up, on seed %i',
  (seed) => {
    const simulation = steered(
      { rule: node('flow-field', { weight: 6 }) },
      undefined,
      { count: 900, maxSpeed: 3 },
      { seed, world: { dimensions: 2, size: [150, 1, 150] } },
    );
    const agents = after(simulation, 4);
    const pairs = agents.map((agent) => [agent, nearestTo(agent, agents)]);
    // Unrelated headings are 90° apart, and one wind for all would give a polarisation of 1.
    expect(mean(pairs.map(([a, b]) => degreesBetween(a.v, b.v)))).toBeLessThan(30);
    expect(polarisation(agents)).toBeLessThan(0.2);
    // An even scatter of this density has a mean gap of 2.5 m.
    expect(mean(pairs.map(([a, b]) => distance(a.p, b.p)))).toBeGreaterThan(2);
    const drawn = steered({ rule: node('flow-field', { flow: [0, 0, 1], swirl: 0 }) }, crowd(4));
    expect(share(after(drawn, 5), ({ v }) => dot(v, [0, 0, 1]) > 7.99)).toBe(1);
  },
);

test('Flock is the three rules', () => {
  const inputs = { radius: 4, viewAngle: 360, separation: 8, alignment: 2, cohesion: 1, wander: 0 };
  const rules = { apart: node('separation'), align: node('alignment'), gather: node('cohesion') };
  const [whole, parts] = [
    steered({ rule: node('flock', inputs) }, crowd(12, 1)),
    steered(rules, crowd(12, 1), { steering: wire('apart', 'align', 'gather') }),
  ].map((simulation) => after(simulation, 0.5));
  expect(most(whole.map(({ p }, id) => distance(p, parts[id].p)))).toBeLessThan(1e-4);
  expect(spreadOf(whole)).toBeGreaterThan(spreadOf(crowd(12, 1)));
});
