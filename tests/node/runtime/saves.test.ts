import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadFlock } from '../../../src/runtime';
import { outlineOf, refuseStranger } from '../../../src/runtime/saves/kinship';
import { deerGraph, exampleGraph, FLAT, throughJson } from '../../support/game';
import { graph, node, threeRules, wire } from '../../support/graphs';
import { longTest } from '../../support/long';

const EXAMPLES = readdirSync('graphs').flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);
const everything = (flock) => [
  flock.steps,
  flock.time,
  flock.fields.map((name) => flock.field(name).values),
  flock.species.map(({ name }) => [
    flock.agents(name),
    flock.valueNames(name).map((value) => flock.values(value.name, name)),
  ]),
];

async function expectToGoOnExactly(document, steps = 23) {
  const [first, second] = await Promise.all([loadFlock(document), loadFlock(document)]);
  if (first.species.length === 0) return;
  first.step(steps);
  first.order(first.spawn([{ position: [1, 1, 1] }])[0], [9, 1, -7]);
  first.step(steps);
  const save = first.save();
  expect(throughJson(save)).toStrictEqual(save);
  second.step(3);
  second.load(throughJson(save));
  for (const flock of [first, second]) flock.step(steps);
  expect(everything(second)).toEqual(everything(first));
}

test('a run goes on exactly, with births, a field, an order and a planner', async () => {
  await expectToGoOnExactly(exampleGraph('wolf-sheep-grass'));
  for (const type of ['grid-planner', 'roadmap']) {
    const nodes = {
      wall: node('box', { centre: [5, 1, 0], size: [1, 4, 30] }),
      goal: node('roaming-goal'),
      rule: node(type, { goals: wire('goal'), obstacles: wire('wall') }),
      people: node('species', { count: 20, movement: 'walk', steering: wire('rule') }),
    };
    await expectToGoOnExactly(graph(nodes, FLAT));
  }
});

longTest.each(['grid-planner', 'roadmap'])('so does a %s that is busy with orders and a moving box', async (type) => {
  const nodes = {
    cart: node('game-obstacles'),
    goal: node('goal'),
    rule: node(type, { goals: wire('goal'), obstacles: wire('cart') }),
    people: node('species', { count: 40, movement: 'walk', steering: wire('rule') }),
  };
  const [first, second] = await Promise.all([0, 1].map(() => loadFlock(graph(nodes, FLAT))));
  const play = (flock, steps) => {
    while (flock.steps < steps) {
      flock.setObstacles([{ shape: 'box', centre: [flock.steps * 0.05, 1, 0], half: [1, 2, 12] }]);
      if (flock.steps === 19) for (let id = 0; id < 30; id++) flock.order(id, [id - 20, 0, id * 0.7]);
      flock.step();
    }
  };
  const start = first.snapshot();
  play(first, 50);
  const unsaved = everything(first);
  first.restore(start);
  play(first, 21);
  second.load(throughJson(first.save({ quick: true })));
  expect(second.agents().positions).toEqual(first.agents().positions);
  play(first, 50);
  expect(everything(first)).toEqual(unsaved);
  first.restore(start);
  play(first, 21);
  second.load(throughJson(first.save()));
  for (const flock of [first, second]) play(flock, 50);
  expect(everything(second)).toEqual(everything(first));
});

test('values that are set, and saves, give the same bits on two threads', async () => {
  const document = threeRules({ birds: { count: 3000, maxSpeed: wire('pace') } });
  document.nodes.pace = node('memory', { start: 8 });
  const flocks = await Promise.all([1, 2].map((threads) => loadFlock(document, { threads })));
  for (let turn = 0; turn < 12; turn++) {
    for (const flock of flocks) {
      flock.setValue(turn, 'pace', 0);
      flock.move(turn + 100, [0, turn, 0]);
      flock.step(2);
      if (turn === 8) flock.load(flock.save());
    }
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  expect(flocks[1].agent(11).velocity.map(Math.abs)).toEqual([0, 0, 0]);
  expect(flocks[1].save()).toEqual(flocks[0].save());
  for (const flock of flocks) flock.dispose();
});

longTest('every example goes on exactly', { timeout: 900_000 }, async () => {
  for (const name of EXAMPLES)
    await expectToGoOnExactly(exampleGraph(name), 7).catch((error) => expect.soft(error, name).toBeUndefined());
});

describe('after the graph was patched', () => {
  async function loadedInto(patched, original = deerGraph()) {
    const before = await loadFlock(original);
    before.step(4);
    before.setValue(1, 'health', 30);
    before.setValue(1, 'mood', 'rest');
    before.setValue(2, 'mood', 'flee');
    before.setValue(2, 'rank', 2);
    before.remove([0]);
    before.spawn([{ position: [3, 0, 4] }]);
    const flock = await loadFlock(patched);
    flock.load(throughJson(before.save()));
    expect([flock.steps, flock.agents().ids, flock.agents().positions]).toEqual([
      4,
      before.agents().ids,
      before.agents().positions,
    ]);
    expect(flock.values('health')[0]).toBe(30);
    return flock;
  }

  test('its values stay, what is new starts afresh, and modes keep their names', async () => {
    const nodes = {
      mood: node('modes', { names: 'sleep, rest, graze' }),
      calm: node('parameter', { value: 3 }),
      rank: node('attribute', { name: 'renamed' }),
      fame: node('memory', { start: wire('rank') }),
      home: node('memory', { start: 9 }),
      elk: node('species', { count: 2 }),
    };
    const flock = await loadedInto(deerGraph(nodes, { count: 50 }));
    expect([...flock.values('mood')]).toEqual([1, 0, 2, 2, 2]);
    expect(flock.agent(2).values).toMatchObject({ rank: 2, fame: 2, home: 9, 'inner/tired': 4 });
    expect([flock.parameters.calm, flock.agents('elk').ids.length]).toEqual([3, 2]);
    expect(flock.spawn([{ position: [0, 0, 0] }])).toEqual([6]);
  });

  test.each([2, 12])('a species with births keeps its agents, and comes to have room for %i', async (count) => {
    const mortal = (life, room) => deerGraph({ life }, { life: wire('life'), count: room });
    const brief = node('emitter', { rate: 500, lifetime: 0.5 });
    const flock = await loadedInto(mortal(brief, count), mortal(node('birth-and-death'), 5));
    const alive = Array.from({ length: 80 }, () => (flock.step(), flock.agents().ids.length));
    expect(Math.max(...alive.slice(40))).toBe(count);
  });

  test('the dead stay dead where there are no more births', async () => {
    const flock = await loadedInto(deerGraph(), deerGraph({ life: node('birth-and-death') }, { life: wire('life') }));
    flock.step(5);
    expect([...flock.agents().ids]).toEqual([1, 2, 3, 4, 5]);
  });
});

test('an id that was given out after a save is not given again once that is loaded', async () => {
  const flock = await loadFlock(deerGraph());
  const save = flock.save();
  expect(flock.spawn([{ position: [0, 0, 0] }])).toEqual([5]);
  flock.load(save);
  flock.setInput('deer', 'count', 6);
  expect([...flock.agents().ids, ...flock.spawn([{ position: [0, 0, 0] }])]).toEqual([0, 1, 2, 3, 4, 6, 7]);
});

test('the save of the first release loads', async () => {
  const { graph: document, save } = JSON.parse(readFileSync('tests/samples/save-1.json', 'utf8'));
  const flock = await loadFlock(document);
  flock.load(save);
  expect([flock.steps, [...flock.agents().ids], [...flock.values('mood')]]).toEqual([
    10,
    [1, 2, 3, 4, 5],
    [2, 0, 0, 0, 0],
  ]);
  expect(flock.agent(5)).toMatchObject({
    position: [3, 0, 4],
    order: [-9, 0, 0],
    values: { health: 30, home: [7, 8, 9] },
  });
  expect(flock.field().at(-29, -29)).toBeGreaterThan(0.5);
  flock.step(400);
  expect(flock.agent(5).position[0]).toBeLessThan(-8);
});

describe('it refuses', () => {
  test('a save or a snapshot of another graph, with the reason', async () => {
    const strange = graph({ roam: node('wander'), birds: node('species', { count: 3, steering: wire('roam') }) });
    const [birds, strangers, deer] = await Promise.all(
      [threeRules(), strange, deerGraph()].map((each) => loadFlock(each)),
    );
    expect(() => birds.load(deer.save())).toThrow('another graph: its species are "deer"');
    expect(() => birds.restore(deer.snapshot())).toThrow('another graph: its species are "deer"');
    expect(() => birds.load(strangers.save())).toThrow('0 in common');
    expect(() => birds.restore(strangers.snapshot())).toThrow('0 in common');
    expect(() => birds.load(birds.snapshot())).toThrow('to restore');
    expect(() => birds.load({ ...birds.save(), flockwrightSave: 2 })).toThrow('later release');
    expect(birds.agents().ids.length).toBe(500);
    birds.load({ ...strangers.save(), score: 12 }, { anyGraph: true });
    expect(birds.agents().ids.length).toBe(3);
  });

  test('the save of any example in any other', () => {
    const outlines = EXAMPLES.map(exampleGraph).map((document) =>
      outlineOf(
        document,
        Object.keys(document.nodes).filter((id) => document.nodes[id].type === 'species'),
      ),
    );
    const isTaken = (theirs, ours) => {
      try {
        return refuseStranger('save', theirs, ours) ?? true;
      } catch {
        return false;
      }
    };
    expect(
      outlines.flatMap((ours) =>
        outlines
          .filter((theirs) => isTaken(theirs, ours) !== (theirs === ours))
          .map(({ title }) => [title, ours.title]),
      ),
    ).toEqual([]);
  });

  test('what is damaged, and changes nothing', async () => {
    const flock = await loadFlock(deerGraph({ grass: node('field', { resolution: 8 }) }));
    flock.spawn([{ position: [0, 0, 0] }]);
    const [save, snapshot] = [flock.save(), flock.snapshot()];
    flock.step(5);
    const now = flock.save();
    let seed = 1;
    const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
    const placesIn = (value) =>
      typeof value === 'object' && value && !ArrayBuffer.isView(value)
        ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
        : [];
    const damage = (whole) => {
      const copy = structuredClone(whole);
      const [holder, key] = pick(placesIn(copy).filter(([parent, name]) => parent[name] !== undefined));
      holder[key] = pick([null, -7.5, 'x', [[]], { a: 1 }, holder[key]?.length ? holder[key].slice(1) : NaN]);
      return copy;
    };
    for (let turn = 0; turn < 150; turn++) expect(() => flock.load(damage(save))).toThrow(/damaged|not what save/);
    expect(flock.save()).toEqual(now);
    let refused = 0;
    for (let turn = 0; turn < 40; turn++) {
      const damaged = { ...damage({ ...snapshot, document: undefined }), document: snapshot.document };
      try {
        flock.restore(damaged);
        flock.load(now);
      } catch (error) {
        refused++;
        expect([error.name, flock.save()]).toEqual(['GraphError', now]);
      }
    }
    expect(refused).toBeGreaterThan(10);
    const broken = {
      ...snapshot.document,
      nodes: { ...snapshot.document.nodes, deer: node('species', { count: 'x' }) },
    };
    expect(() => flock.restore({ ...snapshot, document: broken })).toThrow('cannot be restored');
    expect(flock.save()).toEqual(now);
  });
});
