import { describe, expect, test } from 'vitest';
import { loadFlock } from '../../../src/runtime';
import { deerGraph, exampleGraph, FLAT } from '../../support/game';
import { graph, node, threeRules, wire } from '../../support/graphs';

const AT = [0, 0, 0];
const distanceOf = (flock, id, place) =>
  Math.hypot(...flock.agent(id).position.map((part, axis) => part - place[axis]));

describe('values', () => {
  test('of every kind are read and set, with or without a reader in the graph', async () => {
    const flock = await loadFlock(deerGraph());
    expect(flock.problems.filter(({ code }) => code === 'unused')).toEqual([]);
    flock.setValue(1, 'health', 40);
    flock.setValue(2, 'home', [4, 5, 6]);
    flock.setValue(3, 'social rank', 1);
    flock.setValue(4, 'tired', 10);
    flock.remove([0]);
    flock.step(3);
    expect([...flock.values('health')]).toEqual([40, 100, 100, 100]);
    expect([...flock.values('home').subarray(0, 6)]).toEqual([1, 2, 3, 4, 5, 6]);
    expect([...flock.values('rank')]).toEqual([7, 7, 1, 7]);
    expect([...flock.values('inner/tired')]).toEqual([3, 3, 3, 13]);
    expect(flock.valueNames()).toContainEqual({ name: 'mood', type: 'mode', modes: ['graze', 'flee', 'rest'] });
  });

  test('a mode that is set is entered, so its time starts there', async () => {
    const flock = await loadFlock(deerGraph());
    flock.step(50);
    flock.setValue(0, 'mood', 'Flee');
    flock.setValue(1, 'mood', 2);
    flock.step(9);
    expect([...flock.values('mood')]).toEqual([1, 2, 0, 0, 0]);
    flock.step(1);
    expect([...flock.values('mood')]).toEqual([0, 2, 0, 0, 0]);
  });

  test('are given at spawning, where other first values follow from them', async () => {
    const flock = await loadFlock(deerGraph({}, { count: 0 }));
    const [a, b] = flock.spawn([
      { position: AT, values: { rank: 2, mood: 'rest', home: [7, 8, 9] } },
      { position: AT },
    ]);
    flock.step();
    expect(flock.agent(a).values).toMatchObject({ rank: 2, pride: 2, mood: 2, home: [7, 8, 9], health: 100 });
    expect(flock.agent(b).values).toMatchObject({ rank: 7, pride: 7, mood: 0, home: [1, 2, 3] });
  });

  test('a node that two species share has a value in each, and one that feeds one species is not in the other', async () => {
    const flock = await loadFlock(
      deerGraph({ own: node('memory'), elk: node('species', { count: 2, tint: wire('inner'), mass: wire('own') }) }),
    );
    flock.setValue(0, 'tired', 5, 'elk');
    expect([flock.values('tired', 'elk')[0], flock.values('tired', 'deer')[0]]).toEqual([5, 0]);
    expect(() => flock.values('own', 'deer')).toThrow('The species "elk" has');
  });

  test('a wrong call suggests the right one, and changes nothing', async () => {
    const flock = await loadFlock(deerGraph());
    const before = flock.save();
    const spawning = (agent) => () => flock.spawn([{ position: AT }, { position: AT, ...agent }]);
    expect(spawning({ velocty: AT })).toThrow('Did you mean "velocity"?');
    expect(spawning({ health: 3 })).toThrow('inside "values"');
    expect(spawning({ values: { helth: 3 } })).toThrow('Did you mean "health"?');
    expect(spawning({ values: [3] })).toThrow('should be an object');
    expect(() => flock.setValue(0, 'mood', 'flea')).toThrow('Did you mean "flee"?');
    for (const mode of [3, -1, 0.5]) expect(() => flock.setValue(0, 'mood', mode)).toThrow('has no mode');
    for (const value of [NaN, 1e39, '3', AT]) expect(() => flock.setValue(0, 'health', value)).toThrow('finite number');
    expect(() => flock.setValue(0, 'home', 1)).toThrow('three finite numbers');
    for (const id of [5, -1]) expect(() => flock.move(id, AT)).toThrow(`no living agent ${id}`);
    expect(() => flock.near(AT, -1)).toThrow('0 or more');
    expect(() => flock.onRay(AT, AT)).toThrow('direction');
    expect(flock.save()).toEqual(before);
  });

  test('a loose memory that searches does not change the run', async () => {
    const plain = threeRules({ birds: { count: 300 } });
    const loose = { close: node('neighbours', { radius: 2.5 }), crowd: node('memory', { next: wire('close.count') }) };
    const flocks = await Promise.all([plain, graph({ ...plain.nodes, ...loose })].map((each) => loadFlock(each)));
    for (const flock of flocks) flock.step(30);
    expect(flocks[1].agents()).toEqual(flocks[0].agents());
    expect(Math.max(...flocks[1].values('crowd'))).toBeGreaterThan(0);
  });
});

test('an agent that is moved is there at once, and one that is pushed coasts', async () => {
  const flock = await loadFlock(graph({ dots: node('species', { count: 0 }) }, FLAT));
  const [id] = flock.spawn([{ position: AT, velocity: [1, 0, 0] }]);
  flock.agents();
  flock.advance(0.03);
  flock.move(id, [0.5, 0, 0]);
  expect([...flock.agents().positions]).toEqual([0.5, 0, 0]);
  flock.push(id, [-1, 0, 2]);
  flock.step(50);
  expect(distanceOf(flock, id, [0.5, 0, 2])).toBeLessThan(1e-4);
});

describe('an order', () => {
  const GOAL = [-15, 0, 12];
  const wall = node('box', { centre: [-8, 1, 6], size: [1, 4, 14] });
  const far = node('goal', { position: [20, 0, -20] });
  const elsewhere = node('target', { position: [20, 0, -20] });
  test.each([
    ['plain steering', { elsewhere, rule: node('seek', { target: wire('elsewhere'), weight: 20 }) }],
    ['no steering', { rule: node('drag', { weight: 0 }) }],
    [
      'Avoid',
      { post: node('column', { base: [-7.5, 0, 6], radius: 2 }), rule: node('avoid', { obstacles: wire('post') }) },
    ],
    ['ORCA alone', { rule: node('orca', { velocity: [1, 0, -1] }) }],
    ['Least Effort', { rule: node('least-effort', { goal: [20, 0, -20], speed: 3 }) }],
    ['a Grid Planner', { wall, far, rule: node('grid-planner', { goals: wire('far'), obstacles: wire('wall') }) }],
    ['a Roadmap', { wall, far, rule: node('roadmap', { goals: wire('far'), obstacles: wire('wall') }) }],
    ['an Order node', { sent: node('order'), rule: node('arrive', { target: wire('sent') }) }],
  ])('is followed with %s, until it is cancelled', async (kind, nodes) => {
    const people = node('species', { count: 0, movement: 'walk', maxSpeed: 3, steering: wire('rule') });
    const flock = await loadFlock(graph({ ...nodes, people }, { ...FLAT, timeStep: 0.05 }));
    const [sent, other] = flock.spawn([{ position: AT }, { position: [5, 0, -5] }]);
    const arrived = [];
    flock.on('arrived', ({ id }) => id === sent && arrived.push(distanceOf(flock, id, GOAL)));
    flock.order(sent, GOAL);
    flock.step(400);
    expect(distanceOf(flock, sent, GOAL)).toBeLessThan(1.1);
    expect(distanceOf(flock, other, GOAL)).toBeGreaterThan(20);
    expect(arrived.map((distance) => distance < 1.2)).toEqual([true]);
    expect(flock.agent(sent).order).toEqual(GOAL);
    flock.order(sent, null);
    flock.push(sent, [3, 0, 0]);
    flock.step(200);
    expect(flock.agent(sent).order).toBeUndefined();
    if (kind !== 'an Order node') expect(distanceOf(flock, sent, GOAL)).toBeGreaterThan(5);
  });

  test('takes a grazing sheep away from its herd, over hills', async () => {
    const flock = await loadFlock(exampleGraph('grazing-herd'));
    flock.order(3, [35, 0, 25]);
    flock.step(700);
    expect(distanceOf(flock, 3, [35, flock.groundHeight(35, 25), 25])).toBeLessThan(1);
  });
});

test.each(['wrap', 'open'])('near and onRay find whom a look at everyone finds, where edges are %s', async (edges) => {
  const size = [40, 20, 30];
  const flock = await loadFlock(threeRules({ birds: { count: 400, size: 2 }, world: { size, edges } }));
  let hits = 0;
  for (let turn = 0; turn < 24; turn++) {
    if (turn % 4 === 0) flock.advance(turn % 8 === 0 ? 0.03 : 0.001);
    const place = [Math.sin(turn * 5) * 22, 10 + Math.sin(turn) * 10, Math.cos(turn * 3) * 16];
    flock.near(place, 1);
    flock.move(turn, [place[0] + 1, place[1], place[2]]);
    flock.remove([100 + turn]);
    flock.spawn([{ position: [turn * 9, 5, 0] }]);
    const radius = [0, 3, 8, 25, Infinity][turn % 5];
    const way = turn % 6 === 0 ? [1, 0, 0] : [-place[0], 10 - place[1], -place[2]];
    const [near, onRay] = [flock.near(place, radius), flock.onRay(place, way, { reach: 30 })];
    const { ids, positions } = flock.agents();
    const offsets = Array.from(ids, (id, at) => ({
      id,
      d: place.map((part, axis) => positions[at * 3 + axis] - part),
    }));
    const short = (d) =>
      d.map((part, axis) => (edges === 'wrap' ? part - size[axis] * Math.round(part / size[axis]) : part));
    expect(near).toEqual(offsets.filter(({ d }) => Math.hypot(...short(d)) <= radius).map(({ id }) => id));
    const met = offsets.flatMap(({ id, d }) => {
      const along = d.reduce((sum, part, axis) => sum + part * way[axis], 0) / Math.hypot(...way);
      const half = Math.sqrt(1 - Math.hypot(...d) ** 2 + along ** 2);
      return along + half >= 0 && along - half <= 30 ? { id, distance: Math.max(0, along - half) } : [];
    });
    met.sort((a, b) => a.distance - b.distance);
    expect(onRay).toMatchObject(met.map(({ id, distance }) => ({ id, distance: expect.closeTo(distance, 3) })));
    hits += met.length;
  }
  expect(hits).toBeGreaterThan(30);
});

test('a ray meets a person anywhere from the feet to the head, however slim the radius', async () => {
  const flock = await loadFlock(
    graph({ people: node('species', { count: 1, movement: 'walk', body: 'walker', size: 1.75 }) }),
  );
  flock.move(0, [0, 0, 0]);
  const isMetAt = (y, options, rise = 0) => flock.onRay([0, y + rise, 10], [0, -rise, -10], options).length > 0;
  for (const options of [{}, { radius: 0.3 }]) {
    expect([-0.4, 0.05, 0.9, 1.7, 2.1].map((y) => isMetAt(y, options))).toEqual([false, true, true, true, false]);
    expect([0.05, 0.9, 1.7, 2.4].map((y) => isMetAt(y, options, 8))).toEqual([true, true, true, false]);
    expect(flock.onRay([0, 10, 0], [0, -1, 0], options)[0].distance).toBeCloseTo(10 - 1.75, 0);
  }
});

describe('identity', () => {
  const LIVES = {
    emitter: node('emitter', { rate: 100, lifetime: 0.1 }),
    offspring: node('offspring', { startWith: 2, meanWait: 0, lifetime: 0.1 }),
    'birth-and-death': node('birth-and-death', { birthRate: 50, death: wire('old') }),
  };
  const mortals = (life) =>
    deerGraph(
      { life, age: node('age'), old: node('greater-than', { a: wire('age'), b: 0.07 }) },
      { life: wire('life') },
    );

  test.each(Object.keys(LIVES))('with %s, no serial and no spawned id comes back', async (kind) => {
    const flock = await loadFlock(mortals(LIVES[kind]));
    const spawned = new Set();
    const gone = new Set();
    let last = new Set();
    const poll = () => {
      const { ids, serials } = flock.agents();
      const now = new Set([...serials, ...[...ids].filter((id) => spawned.has(id))]);
      expect([...now].filter((each) => gone.has(each))).toEqual([]);
      for (const each of last) if (!now.has(each)) gone.add(each);
      last = now;
    };
    for (let turn = 0; turn < 150; turn++) {
      if (turn > 40 && turn % 9 === 0) spawned.add(flock.spawn([{ position: AT }])[0]);
      if (turn % 13 === 0) flock.setInput('deer', 'count', turn % 2 ? 3 : 8);
      if (turn % 17 === 0) flock.remove(flock.agents().ids.subarray(-1));
      if (turn % 31 === 30) flock.load(flock.save());
      poll();
      flock.step();
      poll();
    }
    expect(gone.size).toBeGreaterThan(50);
  });

  test('a call that means the dead does not hit the newborn, which starts afresh', async () => {
    const flock = await loadFlock(mortals(LIVES['birth-and-death']));
    const [serial] = flock.agents().serials;
    flock.setValue(serial, 'rank', 1);
    flock.order(0, [9, 0, 9]);
    flock.step(8);
    expect(() => flock.setValue(0, 'health', 1)).toThrow('a newborn has its place');
    flock.remove([0]);
    expect([flock.agent(0), flock.agents().ids[0]]).toEqual([undefined, 0]);
    expect(() => flock.push(serial, AT)).toThrow('a newborn has its place');
    expect(flock.agent(0).values).toMatchObject({ rank: 7, health: 100 });
    expect(flock.agent(0).order).toBeUndefined();
  });

  test('an id that a higher count brings back has a new serial', async () => {
    const flock = await loadFlock(deerGraph());
    const before = flock.agents();
    for (const count of [3, 5]) {
      flock.setInput('deer', 'count', count);
      flock.step();
    }
    expect(flock.agents().serials.map((serial, at) => +(serial === before.serials[at]))).toEqual(
      Float64Array.of(1, 1, 1, 0, 0),
    );
  });
});
