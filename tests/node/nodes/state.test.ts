import { describe, expect, test } from 'vitest';
import { allStatements } from '../../../src/ir/kernel';
import { agentsOf, distance, graph, length, node, simulate, threeRules, wire } from '../../support/graphs';
import { after, changed, most, OPEN, probe, record, share, steered } from '../../support/outcomes';

const close = (expected) => [expected].flat().map((value) => expect.closeTo(value, 3));
const firstOf = (read) => (steps) => read(steps)[0][0];
const inRow = (...xs) => xs.map((x) => ({ p: [x, 0, 0] }));

describe('state', () => {
  test('Memory feeds back into itself', () => {
    const nodes = {
      total: node('memory', { start: 5, next: wire('more') }),
      more: node('add', { a: wire('total'), b: 2 }),
    };
    const read = firstOf(probe(nodes, 'total'));
    expect([read(1), read(10)]).toEqual([5, 25]);
  });

  test('Memory keeps where an agent began, and refuses a vector for a number', () => {
    const nodes = { me: node('self'), home: node('memory', { start: wire('me.position') }) };
    expect(probe(nodes, 'home', [{ p: [1, 2, 3] }])(20)[0]).toEqual(close([1, 2, 3]));
    expect(() => probe({ ...nodes, home: node('memory', { next: wire('me.position') }) }, 'home')).toThrow(
      'Make start a vector',
    );
  });

  test('a repeating Timer raises an Event once a period', () => {
    const nodes = {
      timer: node('timer', { duration: 0.5, repeat: true }),
      tick: node('event', { name: 'tick', when: wire('timer') }),
    };
    const simulation = steered(nodes, inRow(0, 1), { events: wire('tick') });
    after(simulation, 5);
    expect(simulation.events()).toEqual([{ name: 'tick', species: 'flock', path: ['tick'], count: 20 }]);
  });

  test('a Timer starts again when its condition fails', () => {
    const nodes = {
      gate: node('keyframes', {
        keys: [
          [0, 1],
          [1, 1],
          [1, 0],
          [2, 0],
        ],
      }),
      on: node('greater-than', { a: wire('gate') }),
      timer: node('timer', { running: wire('on') }),
    };
    const read = firstOf(probe(nodes, 'timer.seconds'));
    expect([read(48), read(48), read(48)]).toEqual(close([0.75, 0, 0.25]));
  });

  const day = {
    energy: node('memory', { start: 64, next: wire('left') }),
    change: node('select', { condition: wire('mood.second'), yes: 2, no: -1 }),
    left: node('add', { a: wire('energy'), b: wire('change') }),
    hungry: node('less-than', { a: wire('energy'), b: 1 }),
    land: node('transition', { when: wire('hungry'), after: 0 }),
    doze: node('transition', { from: 'Eat', to: 'rest', after: 2 }),
    rise: node('transition', { from: 'rest', to: 'fly', after: 1 }),
    mood: node('modes', { transitions: wire('land', 'doze', 'rise') }),
  };

  test('Modes go round fly, eat and rest, by an energy that depends on the mode', () => {
    const read = firstOf(probe(day, 'mood'));
    const modes = Array.from({ length: 460 }, () => Math.round(read(1))).join('');
    expect(modes.match(/(.)\1*/g).map((run) => [+run[0], run.length])).toEqual([
      [0, 65],
      [1, 128],
      [2, 64],
      [0, 192],
      [1, 11],
    ]);
  });

  test.each([
    [{ rise: { to: 'swim' } }, 'names the mode "swim"'],
    [{ mood: { names: 'fly, fly' } }, 'a name of its own'],
    [{ mood: { names: 'a,b,c,d,e,f,g' } }, 'limit of 6'],
  ])('Modes refuse %j', (changes, message) => {
    expect(() => probe(changed(graph(day), changes).nodes, 'mood')).toThrow(message);
  });
});

describe('birth and death', () => {
  const spout = node('spawn-sphere', { radius: 0, speed: 2, scatter: 0 });
  const emitting = (inputs, nodes = {}, species = {}) =>
    steered({ spout, source: node('emitter', inputs), ...nodes }, undefined, {
      life: wire('source'),
      spawn: wire('spout'),
      count: 50,
      ...species,
    });

  test('an Emitter keeps rate × lifetime alive, strung out from its spawn region', () => {
    const simulation = emitting({ rate: 10, lifetime: 3 });
    expect(agentsOf(simulation)).toEqual([]);
    expect(after(simulation, 1.06).length).toBe(10);
    const agents = after(simulation, 20);
    expect(agents.length).toBe(30);
    expect(most(agents.map(({ p }) => distance(p, [0, 15, 0])))).toBeCloseTo(6, 0);
    expect(simulation.events()).toEqual([{ name: 'died', species: 'flock', path: ['flock'], count: 180 }]);
  });

  test('an agent lives for its lifetime, to the step', () => {
    const frames = record(emitting({ rate: 1, lifetime: 0.5 }), 1.8);
    expect(frames.flat()).toHaveLength(25);
  });

  test('an Emitter stops when every place is filled', () => {
    expect(after(emitting({ rate: 333, lifetime: 0 }), 3).length).toBe(50);
  });

  test('each newborn starts with a fresh memory, set where it is born', () => {
    const nodes = {
      me: node('self'),
      home: node('memory', { start: wire('me.position') }),
      rule: node('arrive', { target: wire('home') }),
    };
    expect(most(after(emitting({ lifetime: 1 }, nodes), 9).map(({ p }) => distance(p, [0, 15, 0])))).toBeLessThan(1);
  });

  test("the eaten vanish, are nobody's neighbour, and are counted once", () => {
    const nodes = {
      jaws: node('neighbours', { radius: 1, species: wire('flock') }),
      caught: node('greater-than', { a: wire('jaws.count') }),
      fate: node('birth-and-death', { death: wire('caught') }),
      prey: node('species', { life: wire('fate') }),
      all: node('neighbours', { radius: 900, species: wire('prey'), nearest: 2 }),
      closest: node('nearest', { neighbours: wire('all') }),
      seen: node('combine', { x: wire('all.count'), y: wire('closest.id') }),
    };
    const start = { flock: inRow(0), prey: inRow(0.5, -0.5, 400) };
    expect(probe(nodes, 'seen', start)(3)[0]).toEqual(close([1, 2, 0]));
    const simulation = steered(nodes, start);
    expect(after(simulation, 1, 'prey').map(({ id }) => id)).toEqual([2]);
    expect(simulation.events()[0].count).toBe(2);
  });

  test('empty places fill at the birth rate', () => {
    const simulation = steered(
      { fate: node('birth-and-death', { birthRate: 0.5, startWith: 1000 }) },
      undefined,
      { life: wire('fate'), count: 5000 },
      OPEN,
    );
    expect(agentsOf(simulation).length).toBe(1000);
    const agents = after(simulation, 2);
    expect((agents.length - 1000) / 4000).toBeCloseTo(1 - 1 / Math.E, 1.3);
    expect(share(agents, ({ v }) => Math.abs(length(v) - 4) < 1e-3)).toBe(1);
  });

  test('a graph with no mortal species never reads a status', () => {
    const statusReads = (document) =>
      simulate(document)
        .plan.step.passes.flatMap(({ kernel }) => [...allStatements(kernel.body)])
        .filter(({ kind, column }) => kind === 'read' && column === 11).length;
    const mortal = threeRules({ birds: { life: wire('fate') } });
    expect(statusReads(threeRules())).toBe(0);
    expect(statusReads({ ...mortal, nodes: { ...mortal.nodes, fate: node('emitter') } })).toBe(2);
  });
});
