import { describe, expect, test } from 'vitest';
import { interpreterBackend } from '../../../src/backends/interpreter/interpreter';
import { columnsWith } from '../../../src/ir/columns';
import { totalOf } from '../../support/fields';
import { graph, node, simulate, wire } from '../../support/graphs';
import { family, formula } from '../../support/life';

const world = { dimensions: 2, size: [8, 8, 8] };
const run = (nodes, steps = 0, groups = {}) => {
  const simulation = simulate(graph(nodes, { world, groups }), interpreterBackend);
  simulation.step(steps);
  return simulation;
};
const species = (inputs) => node('species', { count: 10, ...inputs });
const muted = (inputs) => ({ ...species(inputs), muted: true });
const warned = (simulation) => simulation.advice().map(({ path, input }) => [...path, input].join('.'));
const charted = ({ species: all }) =>
  all.filter(({ plan }) => columnsWith(plan.schema, 'histogram').length > 0).map(({ name }) => name);
const totals = (simulation) => simulation.plan.fields.map((_, index) => totalOf(simulation, index));

describe('a muted species', () => {
  test.each(['neighbours', 'whole-species'])('is nobody to %s, also through a reroute', (type) => {
    for (const source of ['gone', 'bend']) {
      const simulation = run(
        {
          gone: muted(),
          bend: node('reroute', { value: wire('gone') }),
          look: node(type, { species: wire(source) }),
          seen: node('memory', { start: -1, next: wire('look.count') }),
          rest: species({ tint: wire('seen') }),
        },
        1,
      );
      expect(family(simulation, ['seen']).map(({ seen }) => seen)).toEqual(Array(10).fill(0));
      expect(warned(simulation)).toContain('look.species');
    }
  });

  test('leaves its meals and charts to no other, and is named as the cause', () => {
    const simulation = run(
      {
        grass: node('field', { start: 1, resolution: 1 }),
        bite: node('take-from-field', { field: wire('grass') }),
        chart: node('histogram', { value: wire('bite') }),
        roam: node('wander'),
        sheep: muted({ tint: wire('bite'), steering: wire('roam') }),
        wolves: species(),
      },
      2,
    );
    expect([totals(simulation), charted(simulation)]).toEqual([[64], []]);
    expect(simulation.advice().map(({ message }) => message)).toEqual(Array(3).fill(expect.stringMatching(/is muted/)));
  });
});

describe('Food', () => {
  const hunt = ({ food, hares, foxes }, steps) =>
    run(
      {
        food: node('food', { food: wire('hares'), eaters: wire('foxes'), reach: 9, startWith: 10, ...food }),
        hares: species({ life: wire('food.life'), ...hares }),
        foxes: { ...species({ count: 1, tint: wire('food.eaten'), ...foxes?.inputs }), muted: foxes?.muted },
      },
      steps,
    );
  const none = { from: [] };

  test.each([
    [{}, []],
    [{ food: { eaters: none } }, ['food.eaters']],
    [{ food: { food: none } }, ['food.food']],
    [{ hares: { life: none } }, ['food.food']],
    [{ hares: { life: none }, foxes: { inputs: { life: wire('food.life') } } }, ['food.eaters']],
    [{ food: { startWith: 0 } }, ['food.startWith']],
    [{ food: { startWith: 0 }, hares: { spawn: wire('food.spawn') } }, []],
    [{ food: { startWith: 0, droppable: false }, hares: { spawn: wire('food.spawn') } }, ['food.startWith']],
  ])('wired as %j warns at %j', (changes, places) => {
    expect(warned(hunt(changes))).toEqual(places);
  });

  test('is eaten only by its eaters, and by nobody once they are muted', () => {
    const fed = hunt({}, 2);
    const meals = fed.events().filter(({ name }) => name === 'ate');
    expect([family(fed, [], 'hares'), meals]).toMatchObject([[], [{ species: 'foxes', count: 10 }]]);
    expect(family(hunt({ foxes: { muted: true } }, 2))).toHaveLength(10);
  });
});

describe('a birth', () => {
  test('does not come on the step of a death, even one that a birth could also cause', () => {
    const doomed = formula('gaveBirth or id >= 0', { gaveBirth: wire('young.gaveBirth'), id: wire('me.id') });
    for (const death of [true, wire('doomed')]) {
      const young = node('offspring', { meanWait: 0, startWith: 3 });
      const end = node('birth-and-death', { death });
      expect(
        family(run({ me: node('self'), doomed, young, end, all: species({ life: wire('young', 'end') }) }, 2)),
      ).toEqual([]);
    }
  });

  test('skips no step of a Memory, and hands over a typed child as it is', () => {
    const clocks = (child) => {
      const nodes = {
        clock: node('memory', { next: wire('tick'), ...child }),
        tick: node('add', { a: wire('clock'), b: 1 }),
        young: node('offspring', { meanWait: 0, startWith: 1 }),
        all: species({ life: wire('young'), tint: wire('clock') }),
      };
      return family(run(nodes, 4), ['clock']).map(({ clock }) => clock);
    };
    // The first has children on steps 1, 2 and 3, and the eldest of them has one on step 3.
    expect(clocks()).toEqual([4, 4, 4, 4, 4]);
    expect(clocks({ child: 0 }).sort((a, b) => a - b)).toEqual([0, 0, 1, 2, 4]);
  });
});

test('Add to Field acts for the species that its group steers, unless the group is inline', () => {
  const nodes = {
    scent: node('field', { resolution: 1 }),
    lay: node('add-to-field', { field: wire('scent'), per: 'step' }),
    follow: node('follow-trail', { field: wire('scent') }),
    out: node('group-output', { force: wire('follow') }),
  };
  const groups = { trail: { inputs: [], outputs: [{ name: 'force', type: 'vec3' }], nodes } };
  const laid = (inline) => {
    const trail = { type: 'group:trail', inline };
    const [ants, bugs] = [species({ count: 2, steering: wire('a') }), species({ steering: wire('b') })];
    return totals(run({ a: trail, b: trail, ants, bugs }, 1, groups));
  };
  expect([laid(false), laid(true)]).toEqual([
    [2, 10],
    [12, 12],
  ]);
});

test('Over Species is idle only with neither a value nor a use for its count', () => {
  const warnings = (inputs, output) =>
    warned(run({ over: node('over-species', inputs), all: species({ tint: wire(output) }) }));
  expect([warnings({ value: 1, summary: 'sum' }, 'over'), warnings({}, 'over.count'), warnings({}, 'over')]).toEqual([
    [],
    [],
    ['over.value'],
  ]);
});

test('a Gene that steers nothing is charted only for species that breed', () => {
  const simulation = run({
    size: node('gene'),
    chart: node('histogram', { value: wire('size') }),
    young: node('offspring'),
    hares: species({ life: wire('young') }),
    stones: species(),
  });
  expect(charted(simulation)).toEqual(['hares']);
});
