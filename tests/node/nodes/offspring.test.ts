import { describe, expect, test } from 'vitest';
import { interpreterBackend } from '../../../src/backends/interpreter/interpreter';
import { columnsWith, STATE, STATUS } from '../../../src/ir/columns';
import { Probe } from '../../../src/simulation/probe/probe';
import { distance, graph, node, simulate, wire } from '../../support/graphs';
import { dividing, family, formula } from '../../support/life';
import { changed, least, most } from '../../support/outcomes';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const countOf = (simulation, event) =>
  sum(simulation.events().flatMap(({ name, count }) => (name === event ? count : [])));
const said = (simulation) =>
  [...simulation.advice(), ...simulation.warningsOfRun()].map(({ path, message }) => `${path}: ${message}`);
const breeding = (young, species = {}, nodes = {}, rest = {}) =>
  graph({ ...nodes, young: node('offspring', young), all: node('species', { life: wire('young'), ...species }) }, rest);
const run = (document, steps, ...rest) => {
  const simulation = simulate(document, ...rest);
  simulation.step(steps);
  return simulation;
};

describe('a birth', () => {
  test('halves the energy of the parent, until none has enough', () => {
    const simulation = run(dividing(), 30);
    expect(family(simulation, ['energy']).map(({ energy }) => energy)).toEqual(Array(3 * 64).fill(1));
    expect([countOf(simulation, 'gave birth'), said(simulation)]).toEqual([3 * 63, []]);
  });

  test('is paid for only if it has happened, and a full species says so until it has room', () => {
    const document = dividing({ cells: { count: 37 } });
    const simulation = run(document, 30);
    const cells = family(simulation, ['energy']);
    expect([cells.length, sum(cells.map(({ energy }) => energy))]).toEqual([37, 3 * 64]);
    expect(said(simulation)).toEqual([expect.stringMatching(/^cells: .* full, with 37 alive.* Raise count/)]);
    // The warning outlasts the wish to breed.
    simulation.update(changed(document, { young: { meanWait: 1e30 } }));
    simulation.step(5);
    expect(said(simulation)).toHaveLength(1);
    simulation.update(changed(document, { cells: { count: 200 } }));
    simulation.step(30);
    expect([family(simulation).length, said(simulation), simulation.compiles]).toEqual([3 * 64, [], 1]);
  });

  test('needs a parent', () => {
    for (const changes of [{ young: { startWith: 0 } }, { cells: { count: 0 } }])
      expect(family(run(dividing(changes), 20))).toEqual([]);
  });

  test('comes at the mean wait, so that numbers grow as e^(t / wait)', () => {
    const simulation = run(breeding({ startWith: 1000, meanWait: 2 }, { count: 4000 }), 100);
    expect(family(simulation).length / (1000 * Math.E)).toBeCloseTo(0.98, 1);
  });

  test('waits for the rest, and the old die', () => {
    const simulation = simulate(breeding({ startWith: 1, meanWait: 0, rest: 1, lifetime: 2.5 }));
    const after = (steps) => (simulation.step(steps), family(simulation).length);
    // The first has children at 1 s and 2 s, of which the elder has its own just after 2 s.
    expect([after(45), after(10), after(40), after(15), after(20)]).toEqual([1, 2, 2, 4, 3]);
  });

  test('favours no parent where places are short', () => {
    const parents = family(run(breeding({ startWith: 2000, meanWait: 0 }, { count: 2400 }), 2))
      .map(({ parent }) => parent)
      .filter((parent) => parent >= 0);
    expect(new Set(parents).size).toBe(400);
    // The standard error of each quarter's share is under 9.
    for (const quarter of [0, 1, 2, 3]) {
      expect(Math.abs(parents.filter((id) => Math.floor(id / 500) === quarter).length - 100)).toBeLessThan(30);
      expect(Math.abs(parents.filter((id) => id % 4 === quarter).length - 100)).toBeLessThan(30);
    }
  });

  test('can be the death of the parent', () => {
    const nodes = { end: node('birth-and-death', { death: wire('young.gaveBirth') }) };
    const simulation = run(breeding({ meanWait: 0, rest: 0.2 }, { life: wire('end', 'young') }, nodes), 27);
    expect([family(simulation).length, countOf(simulation, 'died')]).toEqual([20, 40]);
  });

  test('is made by one rule where two ask, and only that one pays', () => {
    const nodes = {
      other: node('offspring', { meanWait: 0.05, startWith: 0 }),
      paid: node('memory', { next: wire('bill'), child: 0 }),
      bill: formula('paid + (a ? 1 : 0) + (b ? 1 : 0)', {
        paid: wire('paid'),
        a: wire('young.gaveBirth'),
        b: wire('other.gaveBirth'),
      }),
    };
    const simulation = run(
      breeding({ meanWait: 0.05 }, { life: wire('young', 'other'), tint: wire('paid') }, nodes),
      40,
    );
    expect(sum(family(simulation, ['paid']).map(({ paid }) => paid))).toBe(480);
  });
});

describe('a child', () => {
  const nodes = {
    me: node('self'),
    home: node('memory', { start: wire('me.position') }),
    depth: node('memory', { child: wire('deeper') }),
    deeper: formula('depth + 1', { depth: wire('depth') }),
    size: node('gene', { start: 50, mutation: 2 }),
    age: node('age'),
    use: formula('home.x + depth + size + age + generation', {
      home: wire('home'),
      depth: wire('depth'),
      size: wire('size'),
      age: wire('age'),
      generation: wire('young.generation'),
    }),
  };

  test('has the memory of its parent, with the mutation that is wired, and its own age', () => {
    const simulation = run(breeding({ meanWait: 0.3 }, { count: 1500, tint: wire('use') }, nodes), 100);
    const all = family(simulation, ['home', 'depth', 'size', 'age', 'generation']);
    const pairs = all.flatMap((child) => (child.parent < 0 ? [] : [[child, all[child.parent]]]));
    expect(pairs).toHaveLength(1480);
    for (const [child, parent] of pairs) {
      expect([child.home, child.depth, child.generation]).toEqual([parent.home, parent.depth + 1, child.depth]);
      expect(child.age).toBeLessThan(parent.age);
    }
    const changes = pairs.map(([child, parent]) => child.size - parent.size);
    expect(Math.abs(mean(changes))).toBeLessThan(0.2);
    expect(Math.sqrt(mean(changes.map((change) => change ** 2)))).toBeCloseTo(2, 0.5);
  });

  test('appears at the distance from its moving parent', () => {
    const document = breeding({ meanWait: 0, distance: 3 }, {}, {}, { world: { edges: 'open' } });
    const all = family(run(document, 2));
    const gaps = all.flatMap(({ p, parent }) => (parent < 0 ? [] : distance(p, all[parent].p)));
    expect(gaps).toEqual(Array(20).fill(expect.closeTo(3, 3)));
  });

  test.each(['bounce', 'wrap'])('is never put through a wall or over an edge that does %s', (edges) => {
    const walls = {
      east: node('box', { centre: [2, 0, 0], size: [0.05, 50, 50] }),
      west: node('box', { centre: [-2, 0, 0], size: [0.05, 50, 50] }),
      post: node('column', { base: [0, 0, 3], radius: 1 }),
      dodge: node('avoid', { obstacles: wire('east', 'west', 'post') }),
      start: node('spawn-box', { centre: [0, 0, 0], size: [1, 0, 1] }),
    };
    const species = { count: 400, size: 0.2, maxSpeed: 0, steering: wire('dodge'), spawn: wire('start') };
    const world = { dimensions: 2, size: [12, 10, 12], edges };
    const simulation = simulate(breeding({ meanWait: 0, distance: 5 }, species, walls, { world }));
    for (let step = 0; step < 12; step++) {
      simulation.step();
      const places = family(simulation).map(({ p }) => p);
      expect(most(places.map(([x]) => Math.abs(x)))).toBeLessThan(2);
      expect(most(places.map(([, , z]) => Math.abs(z)))).toBeLessThanOrEqual(6);
      expect(least(places.map(([x, , z]) => Math.hypot(x, z - 3)))).toBeGreaterThan(1);
    }
    expect(family(simulation)).toHaveLength(400);
  });

  test('of a fish is born in the water', () => {
    const pond = {
      lake: node('lake', {
        outline: [
          [-6, -6],
          [6, -6],
          [6, 6],
          [-6, 6],
        ],
      }),
      land: node('terrain', { features: wire('lake'), resolution: 65 }),
      swim: node('swim'),
      below: node('ground'),
      water: node('plot', { value: wire('below.water'), summary: 'smallest' }),
      start: node('spawn-sphere', { centre: [0, 0, 0], radius: 1 }),
    };
    const species = { count: 200, size: 0.3, motion: wire('swim'), spawn: wire('start') };
    const simulation = simulate(breeding({ meanWait: 0, distance: 12 }, species, pond));
    for (let step = 0; step < 10; step++) {
      simulation.step();
      if (step % 2 === 0) expect(least(family(simulation, ['water']).map(({ water }) => water))).toBeGreaterThan(0);
    }
    expect(family(simulation)).toHaveLength(200);
  });

  test('in a crowd waits for room', () => {
    const crowd = { keep: node('orca'), start: node('spawn-grid', { spacing: [4, 4, 4] }) };
    const species = {
      count: 160,
      radius: 0.3,
      size: 0.6,
      maxSpeed: 0,
      movement: 'walk',
      steering: wire('keep'),
      spawn: wire('start'),
    };
    const world = { dimensions: 2 };
    const all = family(run(breeding({ meanWait: 1, startWith: 40 }, species, crowd, { world }), 100));
    const overlaps = all.filter((one) => all.some((other) => other !== one && distance(one.p, other.p) < 0.59));
    expect(all).toHaveLength(160);
    // About 75 overlap with only one try. Two that appear on one step cannot see each other, and a wait has an end.
    expect(overlaps.length).toBeLessThan(16);
  });
});

describe('with other rules of life', () => {
  const meadow = (...life) =>
    graph(
      {
        prey: node('food', { food: wire('hares'), eaters: wire('foxes'), reach: 2, range: 2 }),
        young: node('offspring', { meanWait: 1, startWith: 60 }),
        age: node('age'),
        isOld: formula('age > 1.5', { age: wire('age') }),
        end: node('birth-and-death', { death: wire('isOld') }),
        hares: node('species', { count: 600, life: wire(...life) }),
        meals: node('memory', { next: wire('more') }),
        more: formula('meals + eaten', { meals: wire('meals'), eaten: wire('prey.eaten') }),
        foxes: node('species', { count: 9, tint: wire('meals') }),
      },
      { world: { dimensions: 2, size: [30, 10, 30] } },
    );

  test('eating, dying and breeding add up, in any order of wires', () => {
    const simulation = run(meadow('prey.life', 'young', 'end'), 120);
    const meals = sum(family(simulation, ['meals'], 'foxes').map((fox) => fox.meals));
    const table = simulation.table(1);
    const unborn = table.rowsWhere((row) => table.get(row, STATE.status) === STATUS.unborn).length;
    expect(meals).toBeGreaterThan(20);
    expect(countOf(simulation, 'died')).toBeGreaterThan(meals + 5);
    expect(family(simulation, [], 'hares').length + unborn).toBe(
      60 + countOf(simulation, 'gave birth') - countOf(simulation, 'died'),
    );
    expect(run(meadow('end', 'young', 'prey.life'), 120).agents(1)).toEqual(simulation.agents(1));
  });

  test('an Emitter keeps its rate though children have taken its places', () => {
    const nodes = { source: node('emitter', { rate: 25, lifetime: 0 }) };
    const simulation = run(
      breeding({ startWith: 50, meanWait: 2 }, { count: 600, life: wire('source', 'young') }, nodes),
      150,
    );
    const emitted = family(simulation).filter(({ parent }) => parent < 0).length - 50;
    expect(Math.abs(emitted - 75)).toBeLessThanOrEqual(2);
    expect(countOf(simulation, 'gave birth')).toBeGreaterThan(150);
  });
});

describe('a run that breeds', () => {
  const document = dividing({ young: { meanWait: 0.2, lifetime: 0.5, startWith: 30 }, cells: { count: 90 } });
  const stateOf = (simulation) => family(simulation, ['energy']);

  test('repeats from a snapshot that is taken in the middle of births, and on the interpreter', () => {
    const simulation = run(document, 9);
    const saved = simulation.snapshot();
    simulation.step(31);
    const expected = stateOf(simulation);
    simulation.restore(saved);
    simulation.step(31);
    expect(stateOf(simulation)).toEqual(expected);
    expect(stateOf(run(document, 40, interpreterBackend))).toEqual(expected);
  });

  test('does not depend on the order of the rows', () => {
    const plain = changed(document, { cells: { steering: { from: [] } } });
    const simulation = run(plain, 9);
    simulation.changeAgents(0, (table) => table.pick(table.rowsById().reverse()));
    simulation.step(31);
    expect(stateOf(simulation)).toEqual(stateOf(run(plain, 40)));
  });

  test('keeps its unborn through an edit that compiles', () => {
    const simulation = run(dividing(), 1);
    simulation.update(dividing({ cells: { tint: wire('young.generation') } }));
    simulation.step(29);
    expect([simulation.compiles, sum(stateOf(simulation).map(({ energy }) => energy))]).toEqual([2, 3 * 64]);
  });

  test('shows the probe whether an agent is about to give birth', () => {
    const simulation = run(dividing({ cells: { count: 4 } }), 0);
    const probe = new Probe(simulation, 0);
    const answers = [0, 1, 2].map(
      (id) =>
        probe
          .ask(id)([simulation.table(0)])
          .outputs.get('young.gaveBirth').value,
    );
    simulation.step(2);
    expect(answers).toEqual([0, 1, 2].map((id) => id === family(simulation)[3].parent));
  });
});

test('a species that does not breed stores nothing for it, and takes one pass', () => {
  const { plan } = simulate(graph({ life: node('emitter'), all: node('species', { life: wire('life') }) }));
  expect([plan.step.passes.length, columnsWith(plan.species[0].schema, 'parent')]).toEqual([1, []]);
});

test.each([
  [{ young: node('offspring') }, { tint: wire('young.generation') }, /^young: Nobody is born until/],
  [{ young: node('offspring', { when: false }) }, { life: wire('young') }, /^young: This is off/],
  [{ young: node('offspring', { rest: 9, lifetime: 3 }) }, { life: wire('young') }, /^young: Agents die before/],
  [
    { young: node('offspring', { startWith: 9, meanWait: 0 }) },
    { count: 9, life: wire('young') },
    /^all: .* only startWith/,
  ],
  [{ size: node('gene') }, { tint: wire('size') }, /^size: .* an Offspring node/],
  [{ kept: node('memory', { child: 3 }) }, { tint: wire('kept') }, /^kept: .* an Offspring node/],
  [{ a: node('emitter'), b: node('emitter') }, { life: wire('a', 'b') }, /^all: Emitters take turns/],
])('what does nothing gets a warning: %j', (nodes, species, message) => {
  expect(said(run(graph({ ...nodes, all: node('species', species) }), 1))).toEqual([expect.stringMatching(message)]);
});
