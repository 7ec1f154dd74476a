import { describe, expect, test } from 'vitest';
import { loadFlock } from '../../../src/runtime';
import { exampleGraph, FLAT } from '../../support/game';
import { graph, node, wire } from '../../support/graphs';

async function listening(document) {
  const flock = await loadFlock(document);
  const heard = [];
  flock.on('*', (event) => heard.push(event));
  return { flock, heard };
}

const meals = (heard) =>
  heard.filter(({ name }) => name === 'ate').map(({ step, id, other }) => `${step} ${id} ${other?.id}`);
const kills = (heard) =>
  heard.filter(({ name, other }) => name === 'died' && other).map(({ step, id, other }) => `${step} ${other.id} ${id}`);

test.each(['wolf-sheep-grass', 'evolving-prey'])('in %s hunter and prey agree, in any stride', async (name) => {
  const { flock, heard } = await listening(exampleGraph(name));
  flock.step(200);
  expect(meals(heard).length).toBeGreaterThan(10);
  expect(meals(heard).sort()).toEqual(kills(heard).sort());
  const named = (kind) => heard.filter(({ name, other }) => name === kind && other);
  expect(
    named('ate')
      .map(({ serial, otherSerial }) => [serial, otherSerial].join())
      .sort(),
  ).toEqual(
    named('died')
      .map(({ serial, otherSerial }) => [otherSerial, serial].join())
      .sort(),
  );
  expect(named('gave birth').map(({ serial, otherSerial }) => [serial, otherSerial].join())).toEqual(
    expect.arrayContaining(named('born').map(({ serial, otherSerial }) => [otherSerial, serial].join())),
  );
  const onlyMeals = await loadFlock(exampleGraph(name));
  const eaten = [];
  onlyMeals.on('ate', (event) => eaten.push(event));
  onlyMeals.step(200);
  expect(eaten).toEqual(named('ate'));
  const single = await loadFlock(exampleGraph(name));
  const each = [];
  single.on('*', (event) => each.push({ ...event, step: single.steps }));
  for (let step = 0; step < 200; step++) single.step();
  expect(heard).toEqual(each);
});

describe('who killed which', () => {
  const still = (inputs) => node('species', { count: 0, maxSpeed: 0, ...inputs });
  const HUNTERS = wire('foxes', 'wolves');
  /** Wolf 1 stands between sheep 0 and 2, and fox 1 a long way from all. Sheep 1 starves. */
  async function pasture(nodes, wolves = {}) {
    const { flock, heard } = await listening(
      graph(
        {
          threats: node('neighbours', { radius: 20, species: HUNTERS }),
          close: node('neighbours', { radius: 1, species: HUNTERS }),
          hunter: node('nearest', { neighbours: wire('threats') }),
          starved: node('attribute'),
          isStarved: node('greater-than', { a: wire('starved'), b: 0 }),
          dies: node('or', { a: wire('caught'), b: wire('isStarved') }),
          life: node('birth-and-death', { death: wire('dies') }),
          sheep: still({ life: wire('life') }),
          foxes: still(),
          wolves: still(wolves),
          ...nodes,
        },
        FLAT,
      ),
    );
    const at = (x) => ({ position: [x, 0, 0] });
    flock.spawn([at(0.3), { ...at(8), values: { starved: 1 } }, at(-0.5), at(12)], 'sheep');
    flock.spawn([at(-20), at(-25)], 'foxes');
    flock.spawn([at(20), at(0)], 'wolves');
    flock.step(10);
    return heard;
  }
  const WOLF = { species: 'wolves', id: 1 };
  const hurt = (damage) => ({
    health: node('memory', { start: 3, next: wire('left') }),
    left: node('formula', { expression: `health - (${damage})`, health: wire('health'), d: wire('hunter.distance') }),
    caught: node('less-than', { a: wire('health'), b: 0 }),
  });
  test.each([
    ['Nearest', { caught: node('less-than', { a: wire('hunter.distance'), b: 1 }) }],
    ['a count', { caught: node('greater-than', { a: wire('close.count'), b: 0 }) }],
    [
      'a Formula',
      {
        each: node('each-neighbour', { neighbours: wire('threats') }),
        caught: node('formula', { expression: 'sum(d < 1 ? 1 : 0) > 0', d: wire('each.distance') }),
      },
    ],
    ['a health that bites lower', hurt('d < 1 ? 1 : 0')],
  ])('is known where a death comes from %s', async (_, nodes) => {
    const deaths = (await pasture(nodes)).map(({ id, other, position }) => [id, other, position[0]]);
    expect(deaths).toEqual(
      expect.arrayContaining([
        [0, WOLF, Math.fround(0.3)],
        [1, undefined, 8],
        [2, WOLF, -0.5],
      ]),
    );
    expect(deaths.length).toBe(3);
  });

  test("an Event of the hunter's names its prey", async () => {
    const heard = await pasture(
      {
        caught: node('less-than', { a: wire('hunter.distance'), b: 1 }),
        seen: node('neighbours', { radius: 30, species: wire('sheep') }),
        prey: node('nearest', { neighbours: wire('seen') }),
        isThere: node('less-than', { a: wire('prey.distance'), b: 1 }),
        pounce: node('event', { name: 'pounced', when: wire('isThere') }),
      },
      { events: wire('pounce') },
    );
    expect(heard[0]).toMatchObject({ name: 'pounced', ...WOLF, step: 1, other: { species: 'sheep', id: 0 } });
  });

  test('a wolf that takes two at once is heard to eat each, before they die', async () => {
    const hunt = node('food', { food: wire('sheep'), eaters: HUNTERS, reach: 1 });
    const heard = await pasture({
      caught: node('toggle', { value: false }),
      hunt,
      sheep: still({ life: wire('life', 'hunt.life') }),
    });
    expect(heard.map(({ name, id, other }) => `${name} ${id} ${other?.species} ${other?.id}`)).toEqual([
      'ate 1 sheep 0',
      'ate 1 sheep 2',
      'died 0 wolves 1',
      'died 1 undefined undefined',
      'died 2 wolves 1',
    ]);
  });
});

describe('a listener', () => {
  const cells = graph({
    young: node('offspring', { startWith: 2, meanWait: 0.05, lifetime: 0.3 }),
    cells: node('species', { count: 9, life: wire('young') }),
  });

  test('that steps or throws keeps nobody from hearing all, in order', async () => {
    const plain = await listening(cells);
    plain.flock.step(60);
    const flock = await loadFlock(cells);
    const heard = [];
    flock.on('gave birth', () => flock.steps < 20 && flock.step(2));
    flock.on('died', () => JSON.parse('{'));
    flock.on('*', (event) => heard.push(event));
    expect(() => flock.step(60)).toThrow(SyntaxError);
    expect(heard.filter(({ step }) => step <= 60)).toEqual(plain.heard);
    expect(
      plain.heard.filter(({ name }) => name === 'gave birth').map(({ serial, otherSerial }) => [serial, otherSerial]),
    ).toEqual(
      expect.arrayContaining(
        plain.heard.filter(({ name }) => name === 'born').map(({ serial, otherSerial }) => [otherSerial, serial]),
      ),
    );
    const links = (name, order) => plain.heard.filter((each) => each.name === name).map(order);
    expect(links('gave birth', ({ step, id, other }) => [step + 1, id, other.id].join())).toEqual(
      expect.arrayContaining(links('born', ({ step, id, other }) => [step, other.id, id].join())),
    );
  });

  test('acts before the next step, and one that loads ends the steps and events that were left', async () => {
    const { flock, heard } = await listening(cells);
    const start = flock.save();
    flock.on('born', ({ id }) => flock.remove([id]));
    flock.on('died', () => flock.load(start));
    flock.step(100);
    expect(flock.steps).toBe(0);
    expect(heard.filter(({ name }) => name === 'died').length).toBe(1);
    expect(heard.filter(({ name, id }) => name === 'gave birth' && id > 1)).toEqual([]);
  });
});
