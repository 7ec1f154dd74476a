import { describe, expect, test } from 'vitest';
import { interpreterBackend } from '../../../src/backends/interpreter/interpreter';
import { loadFlock } from '../../../src/runtime';
import { Probe } from '../../../src/simulation/probe/probe';
import { Simulation } from '../../../src/simulation/simulation';
import {
  cellsOf,
  FLAT_WORLD,
  grazers,
  memoryOf,
  spotAt,
  spreadingSpot,
  totalOf,
  varianceOf,
} from '../../support/fields';
import { agentsOf, graph, node, seeded, simulate, startOf, wire } from '../../support/graphs';
import { changed, least, most, probe } from '../../support/outcomes';

const sum = (values) => values.reduce((a, b) => a + b, 0);
const valuesOf = (simulation, index) => cellsOf(simulation, index).map(({ value }) => value);
const flat = (nodes, world = {}) => graph(nodes, { world: { ...FLAT_WORLD, ...world } });
const expectWithin = (actual, expected, share) => expect(Math.abs(actual / expected - 1)).toBeLessThan(share);
const warningsOf = (simulation) =>
  [...simulation.advice(), ...simulation.warnings()].map(({ path, message }) => `${path}: ${message}`);

describe('against the closed forms', () => {
  test.each([
    [0.01, 0.02, 'bounce', [40, 10, 40]],
    [1, 0.02, 'wrap', [40, 10, 27.3]],
    [3, 0.5, 'open', [51, 10, 40]],
  ])(
    'spreading at %s m²/s in steps of %s s adds 2 D t to the variance and keeps the total (%s)',
    (spread, timeStep, edges, size) => {
      const simulation = spreadingSpot({ spread }, { timeStep, world: { dimensions: 2, edges, size } });
      const before = { x: varianceOf(simulation, 'x'), z: varianceOf(simulation, 'z'), total: totalOf(simulation) };
      simulation.step(2 / timeStep);
      for (const axis of ['x', 'z']) expectWithin(varianceOf(simulation, axis) - before[axis], 2 * spread * 2, 1e-3);
      expectWithin(totalOf(simulation), before.total, 1e-5);
      expect(least(valuesOf(simulation))).toBeGreaterThanOrEqual(0);
      expect(simulation.warnings()).toEqual([]);
    },
  );

  test.each([
    [0.001, 0.01, 20_000],
    [0.7, 0.02, 250],
    [8, 0.5, 2],
  ])('decay at %s a second, in steps of %s s, leaves e^−kt', (decay, timeStep, steps) => {
    const simulation = simulate(graph({ scent: node('field', { start: 3, decay, resolution: 2 }) }, { timeStep }));
    simulation.step(steps);
    expectWithin(valuesOf(simulation)[0], 3 * Math.exp(-decay * timeStep * steps), 1e-3);
  });

  test('regrowth is linear and stops at capacity, and a wired rule follows the logistic curve', () => {
    const simulation = simulate(
      flat({
        grass: node('field', { regrowth: 0.5, capacity: 1.5, resolution: 3 }),
        room: node('subtract', { a: 1, b: wire('moss.value') }),
        growth: node('multiply', { a: wire('room'), b: wire('moss.value') }),
        moss: node('field', { start: 0.1, change: wire('growth'), resolution: 3 }),
      }),
    );
    const indexOf = (name) => simulation.fields.findIndex((field) => field.name === name);
    simulation.step(100);
    expect(valuesOf(simulation, indexOf('grass'))[4]).toBeCloseTo(1, 4);
    expectWithin(valuesOf(simulation, indexOf('moss'))[4], 1 / (1 + 9 * Math.exp(-2)), 0.01);
    simulation.step(100);
    expect(valuesOf(simulation, indexOf('grass'))).toEqual(Array(9).fill(1.5));
  });

  test('two fields that feed each other both read the step before, whatever their cells', () => {
    const simulation = simulate(
      flat({
        a: node('field', { start: 1, next: wire('b.value'), resolution: 5 }),
        b: node('field', { start: 2, next: wire('a.value'), resolution: 9 }),
      }),
    );
    simulation.step(3);
    expect(simulation.fields.map(({ name }, index) => [name, [...new Set(valuesOf(simulation, index))]])).toEqual([
      ['a', [2]],
      ['b', [1]],
    ]);
  });

  test.each(['smooth', 'cell'])('the %s reading of x² + 3z has its gradient and Laplacian', (reading) => {
    const nodes = {
      place: node('map-position'),
      square: node('multiply', { a: wire('place.x'), b: wire('place.x') }),
      slope: node('multiply', { a: wire('place.z'), b: 3 }),
      height: node('add', { a: wire('square'), b: wire('slope') }),
      scent: node('field', { start: wire('height'), resolution: 30 }),
      read: node('read-field', { field: wire('scent'), reading }),
    };
    // Cells are 2 m wide. The first stands in the middle of one, and the second is off the map.
    const agents = [{ p: [5, 9, -7] }, { p: [31, 9, 0] }, { p: [5.5, 9, -6.5] }];
    const read = (output) => probe(nodes, `read.${output}`, agents)();
    expect(read('value').map(([value]) => value)).toEqual([4, 0, reading === 'cell' ? 4 : 25 + 24 / 4 - 19.5]);
    expect(read('gradient')).toEqual([
      [10, 0, 3],
      [0, 0, 0],
      [reading === 'cell' ? 10 : 11, 0, 3],
    ]);
    expect(read('laplacian')[0][0]).toBe(2);
  });
});

describe('edges and walls', () => {
  test.each([
    ['wrap', true],
    ['bounce', false],
  ])('in a world that has %s edges, reaching the far side is %s', (edges, crosses) => {
    const simulation = spreadingSpot({ spread: 2 }, { world: { ...FLAT_WORLD, edges } }, undefined, [19, 0, -19]);
    const total = totalOf(simulation);
    simulation.step(50);
    const far = cellsOf(simulation).filter(({ x, z }) => x < 0 && z > 0);
    expect(sum(far.map(({ amount }) => amount)) > total * 0.01).toBe(crosses);
    expectWithin(totalOf(simulation), total, 1e-5);
  });

  test('nothing spreads through a slanting wall that is far thinner than a cell', () => {
    const nodes = {
      ...spotAt([-5, 0, 0], 2),
      wall: node('wall', {
        line: [
          [-9, -21],
          [9, 21],
        ],
        thickness: 0.05,
      }),
      scent: node('field', { start: wire('spot'), spread: 20, resolution: 32, obstacles: wire('wall') }),
    };
    const simulation = simulate(flat(nodes));
    const total = totalOf(simulation);
    simulation.step(100);
    const isBeyond = ({ x, z }) => x > (z * 9) / 21;
    expect(
      most(
        cellsOf(simulation)
          .filter(isBeyond)
          .map(({ value }) => value),
      ),
    ).toBe(0);
    expect(cellsOf(simulation).find(({ x, z }) => x < -15 && z > 10).value).toBeGreaterThan(0);
    expectWithin(totalOf(simulation), total, 1e-5);
  });
});

describe('agents', () => {
  const random = seeded(5);
  const heap = Array.from({ length: 500 }, () => ({ p: [random() * 6 - 3, 0, random() * 4 - 2] }));

  test.each([16, 100])(
    'add their amount a second, at %s cells a side, but only the living of the named species',
    (resolution) => {
      const simulation = simulate(
        flat({
          scent: node('field', { resolution }),
          lay: node('add-to-field', { field: wire('scent'), species: wire('ants'), amount: 3 }),
          source: node('birth-and-death', { startWith: 7 }),
          ants: node('species', { count: 50, minSpeed: 4, life: wire('source') }),
          beetles: node('species', { count: 9 }),
        }),
      );
      simulation.step(100);
      expect(agentsOf(simulation, 'ants').length).toBe(7);
      expectWithin(totalOf(simulation), 7 * 3 * 2, 1e-5);
    },
  );

  test('of two species share a cell in proportion to what they ask for, and get no more than it has', () => {
    const together = [{ p: [1, 0, 1] }, { p: [0.5, 0, 1.5] }];
    const simulation = simulate(grazers({ start: 2 }, 1, ['sheep', 'goats']), undefined, {
      goats: together,
      sheep: [together[0], { p: [9, 0, 9] }],
    });
    // The shared cell holds 8, and is asked for 1 + 2 + 1 a step.
    simulation.step(2);
    expect([memoryOf(simulation, 'eaten', 0), memoryOf(simulation, 'eaten', 1)]).toEqual([
      [1, 2],
      [1, 2],
    ]);
    simulation.step(9);
    expect([memoryOf(simulation, 'eaten', 0), memoryOf(simulation, 'eaten', 1)]).toEqual([
      [2, 4],
      [2, 8],
    ]);
    expect(totalOf(simulation)).toBe(2 * 1600 - 16);
  });

  test('get the same bits in any order, and all that they get is what the field lost', () => {
    const run = (order) => {
      const start = { ...startOf(order.map((id) => heap[id])), ids: Uint32Array.from(order) };
      const simulation = new Simulation(grazers({ start: 7.3 }, 0.000137), { start: new Map([['sheep', start]]) });
      simulation.step(60);
      return {
        eaten: memoryOf(simulation, 'eaten'),
        cells: valuesOf(simulation),
        lost: Math.fround(7.3) * 1600 - totalOf(simulation),
      };
    };
    const ids = [...heap.keys()];
    const forwards = run(ids);
    expect(run(ids.map((id) => (id * 137) % 500))).toEqual(forwards);
    expect(least(forwards.cells)).toBe(0);
    expectWithin(sum(forwards.eaten), forwards.lost, 1e-5);
    expect(forwards.lost).toBeCloseTo(8 * 4 * 7.3, 3);
  });

  test('that are not named take nothing', () => {
    const document = changed(grazers({ start: 2 }, 1, ['sheep', 'wolves']), { bite: { species: wire('sheep') } });
    const simulation = simulate(document, undefined, { sheep: [heap[0]], wolves: [heap[0]] });
    simulation.step(3);
    expect([memoryOf(simulation, 'eaten', 0), memoryOf(simulation, 'eaten', 1)]).toEqual([[2], [0]]);
  });

  test('do not step in for a named species that is muted', () => {
    const { nodes } = changed(grazers({ start: 2 }, 1, ['sheep', 'wolves']), { bite: { species: wire('sheep') } });
    const drop = node('add-to-field', { field: wire('grass'), species: wire('sheep'), amount: 0.3 });
    const simulation = simulate(flat({ ...nodes, drop, sheep: { ...nodes.sheep, muted: true } }));
    simulation.step(3);
    expect(totalOf(simulation)).toBe(2 * 1600);
  });

  test('remember the field where they start, which can start from the terrain', () => {
    const nodes = {
      mesa: node('plateau', {
        outline: [
          [0, -30],
          [30, -30],
          [30, 30],
          [0, 30],
        ],
        height: 6,
        falloff: 1,
      }),
      land: node('terrain', { features: wire('mesa'), resolution: 65 }),
      ground: node('ground'),
      snow: node('field', { start: wire('ground.height'), decay: 5 }),
      home: node('memory', { start: wire('snow.value') }),
      goats: node('species', { tint: wire('home') }),
    };
    const simulation = simulate(graph(nodes), undefined, { goats: [{ p: [9, 20, 0] }, { p: [-9, 20, 0] }] });
    simulation.step(5);
    expect(memoryOf(simulation, 'home')).toEqual([6, 0]);
  });

  test('that an edit or a game adds later remember the field as it is by then', async () => {
    const flock = await loadFlock(
      flat(
        {
          heat: node('field', { start: 8, decay: Math.LN2, resolution: 3 }),
          home: node('memory', { start: wire('heat.value') }),
          speed: node('combine', { x: wire('home') }),
          go: node('set-velocity', { velocity: wire('speed') }),
          goats: node('species', { count: 1, steering: wire('go') }),
        },
        { edges: 'wrap' },
      ),
    );
    flock.step(50);
    flock.setInput('goats', 'count', 2);
    flock.step(50);
    flock.spawn([{ position: [0, 0, 0] }]);
    flock.step();
    expect([...flock.agents().velocities].filter((_, at) => at % 3 === 0)).toEqual(
      [8, 4, 2].map((speed) => expect.closeTo(speed, 3)),
    );
  });

  test('that follow a trail turn towards it by their turn rate, at the same speed', () => {
    const nodes = {
      ...spotAt([2, 0, 2], 1),
      trail: node('field', { start: wire('spot') }),
      follow: node('follow-trail', { field: wire('trail'), distance: 3, angle: 45, turnRate: 500 }),
      ants: node('species', { steering: wire('follow'), mass: 3 }),
    };
    const agents = [
      [0, 0, 0],
      [0, 0, 4],
      [-1, 0, 2],
    ].map((p) => ({ p, v: [2, 0, 0] }));
    const simulation = simulate(flat(nodes), undefined, { ants: agents });
    simulation.step();
    const turns = agentsOf(simulation).map(({ v }) => [(Math.atan2(v[2], v[0]) * 180) / Math.PI, Math.hypot(...v)]);
    expect(turns).toEqual([10, -10, 0].map((angle) => [expect.closeTo(angle, 3), expect.closeTo(2, 5)]));
  });
});

describe('while it runs', () => {
  const trail = flat({
    ...spotAt([10, 0, 10], 3),
    scent: node('field', { start: wire('spot'), spread: 30, decay: 0.2, resolution: 30 }),
    lay: node('add-to-field', { field: wire('scent') }),
    bite: node('take-from-field', { field: wire('scent'), amount: 0.4 }),
    follow: node('follow-trail', { field: wire('scent') }),
    ants: node('species', { count: 41, minSpeed: 3, steering: wire('follow'), tint: wire('bite') }),
  });
  const stateOf = (simulation) => [simulation.cells(0), simulation.table(0).floats.slice()];

  test('a snapshot repeats exactly, on the other CPU back end too', async () => {
    const simulation = simulate(trail);
    simulation.step(20);
    const saved = structuredClone(await simulation.snapshotLater());
    simulation.step(20);
    const expected = stateOf(simulation);
    const other = simulate(trail, interpreterBackend);
    for (const each of [simulation, other]) {
      each.restore(saved);
      each.step(20);
      expect(stateOf(each)).toEqual(expected);
    }
    simulation.restart();
    expect(simulation.cells(0)).toEqual(simulate(trail).cells(0));
  });

  test('sliders never compile, and the cells outlast them, a new count and rewiring', () => {
    const simulation = simulate(trail);
    simulation.step(20);
    const before = valuesOf(simulation);
    const edited = changed(trail, { scent: { spread: 1, decay: 3, colour: '#123456' }, ants: { count: 9000 } });
    expect(simulation.update(edited).compiled).toBe(false);
    expect(valuesOf(simulation)).toEqual(before);
    const { bite: _, ...fewer } = changed(edited, { ants: { tint: 0 } }).nodes;
    expect(simulation.update({ ...edited, nodes: fewer }).compiled).toBe(true);
    expect(valuesOf(simulation)).toEqual(before);
    simulation.update(edited);
    const total = totalOf(simulation);
    for (const resolution of [77, 7]) {
      expect(simulation.update(changed(edited, { scent: { resolution }, gap: { b: [99, 0, 0] } })).compiled).toBe(
        false,
      );
      expect(simulation.cells(0).columns).toBe(resolution);
      expectWithin(totalOf(simulation), total, 1e-5);
    }
  });

  test('an edit of the start sets only the cells whose start it changes', () => {
    const simulation = simulate(trail);
    simulation.step(20);
    const before = cellsOf(simulation);
    simulation.update(changed(trail, { spot: { b: 6 } }));
    const isNew = ({ x, z }) => Math.hypot(x - 10, z - 10) >= 3 && Math.hypot(x - 10, z - 10) < 6;
    expect(valuesOf(simulation)).toEqual(before.map((cell) => (isNew(cell) ? 1 : cell.value)));
  });

  test('the probe reads the field as it is now', () => {
    const document = changed(trail, { ants: { steering: wire('read.gradient') } });
    const simulation = simulate(
      { ...document, nodes: { ...document.nodes, read: node('read-field', { field: wire('scent') }) } },
      undefined,
      { ants: [{ p: [4, 0, 6], v: [0, 0, 4] }] },
    );
    simulation.step(10);
    const [{ v }] = agentsOf(simulation);
    const finding = new Probe(simulation, 0).ask(0)([simulation.table(0)]);
    simulation.step();
    const push = (agentsOf(simulation)[0].v[0] - v[0]) / 0.02;
    expect(push).toBeGreaterThan(0.005);
    expect(finding.rules.get('read.gradient')[0]).toBeCloseTo(push, 4);
  });
});

describe('what cannot be honoured is said', () => {
  const used = {
    read: node('follow-trail', { field: wire('scent') }),
    ants: node('species', { count: 2, steering: wire('read') }),
  };

  test.each([
    [{ scent: node('field', { start: 1 }) }, /^scent: No agent reads/],
    [{ ...used, scent: node('field') }, /^scent: Nothing fills/],
    [{ ...used, scent: node('field', { start: 1, capacity: 5 }) }, /^scent: .*while regrowth is 0/],
    [{ ...used, scent: node('field', { start: 1, resolution: 8 }) }, /^read: This is less than a cell/],
    [{ ...used, scent: node('field', { start: 1, spread: 1e6 }) }, /^scent: .*only 62.5 m²\/s.*Lower the resolution/],
    [{ lay: node('add-to-field'), ants: node('species') }, /^lay: .*until a field is wired/],
  ])('warning %#', (nodes, expected) => {
    const simulation = simulate(flat(nodes));
    expect(warningsOf(simulation)).toEqual([expect.stringMatching(expected)]);
  });

  test('a field that is only written, or only read, has no warning', () => {
    const heat = { heat: node('field'), stand: node('add-to-field', { field: wire('heat') }) };
    expect(warningsOf(simulate(flat({ ...used, ...heat, scent: node('field', { start: 1 }) })))).toEqual([]);
  });

  test('the manual’s trail has none either, and warms', () => {
    const nodes = {
      heat: node('field', { spread: 0.2, decay: 0.05 }),
      stand: node('add-to-field', { field: wire('heat') }),
      roam: node('wander'),
      crowd: node('species', { steering: wire('roam'), movement: 'walk', body: 'walker' }),
    };
    const simulation = simulate({ flockwright: 1, nodes });
    simulation.step(50);
    expect(warningsOf(simulation)).toEqual([]);
    expectWithin(totalOf(simulation), (500 * (1 - Math.exp(-0.05))) / 0.05, 0.01);
  });

  test('a formula and chance are no error: each cell draws for itself', () => {
    const formula = (expression, inputs) => node('formula', { expression, ...inputs });
    const simulation = simulate(
      flat({
        dice: node('random', { per: 'step' }),
        sprout: formula('dice < 0.01 ? 1 : v', { dice: wire('dice'), v: wire('grass.value') }),
        grass: node('field', { next: wire('sprout') }),
      }),
    );
    simulation.step(100);
    // The deviation of that share of 16,384 cells is 0.6% of it.
    expectWithin(totalOf(simulation) / 1600, 1 - 0.99 ** 100, 0.025);
  });

  test.each([
    ['me.speed', /no velocity/],
    ['near.count', /no agents for neighbours/],
    ['kept', /no memory/],
  ])('a rule cannot use %s', (source, message) => {
    const nodes = {
      me: node('self'),
      near: node('neighbours'),
      kept: node('memory'),
      scent: node('field', { decay: wire(source) }),
    };
    expect(() => simulate(flat(nodes))).toThrow(message);
  });

  test('a rule that blows up is named, and stores nothing that is not finite', () => {
    const square = node('multiply', { a: wire('scent.value'), b: wire('scent.value') });
    const simulation = simulate(
      flat({ square, scent: node('field', { start: 5, change: wire('square'), spread: 1, resolution: 4 }) }),
    );
    simulation.step(5);
    expect(simulation.findNonFinite()).toBeUndefined();
    simulation.step(50);
    expect(simulation.findNonFinite()).toMatchObject({ path: ['scent'], message: expect.stringMatching(/too large/) });
    expect(valuesOf(simulation).every(Number.isFinite)).toBe(true);
  });

  test('too many cells are refused before any is made', () => {
    const nodes = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((id) => [id, node('field', { resolution: 2048 })]));
    expect(() => simulate(flat(nodes))).toThrow(/20,971,520 cells in all, over the limit of 16,777,216/);
  });
});
