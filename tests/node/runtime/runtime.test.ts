import { quat, vec3 as vector } from 'gl-matrix';
import { expect, test } from 'vitest';
import { defineNode, input, loadFlock, self, vec3 } from '../../../src/runtime';
import { graph, node, simulate, threeRules, wire } from '../../support/graphs';
import { changed, OPEN } from '../../support/outcomes';

const empty = (nodes = {}, species = {}, settings = OPEN) =>
  loadFlock(
    graph(
      { ...nodes, flock: node('species', { count: 0, ...(nodes.rule && { steering: wire('rule') }), ...species }) },
      settings,
    ),
  );
const closeTo = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

test('at any frame rate, and from text, bytes or an object, it runs as the command line does', async () => {
  const document = threeRules({ birds: { count: 60 } });
  const expected = simulate(document);
  expected.step(101);
  const text = JSON.stringify(document);
  for (const [rate, source] of [
    [30, text],
    [60, new TextEncoder().encode(text).buffer],
    [144, document],
  ]) {
    const flock = await loadFlock(source);
    for (let frame = 0; frame < rate * 2; frame++) flock.advance(1 / rate);
    flock.step();
    expect(flock.agents()).toMatchObject(expected.agents());
  }
  expect((await loadFlock(text, { seed: 2 })).agents().positions).not.toEqual(
    (await loadFlock(text)).agents().positions,
  );
});

test('after a stall it makes up a quarter of a second, and no more', async () => {
  expect((await empty({}, {}, { timeStep: 0.05 })).advance(10)).toBe(5);
});

test('between steps an agent moves evenly, and leaves by one edge to come in by the other', async () => {
  const flock = await empty({}, {}, { timeStep: 0.1, world: { size: [10, 10, 10] } });
  flock.spawn([{ position: [4, 5, 0], velocity: [8, 0, 0] }]);
  flock.agents();
  flock.advance(0.1);
  const xs = Array.from({ length: 8 }, () => (flock.advance(0.025), flock.agents().positions[0]));
  expect(xs).toEqual(closeTo([4.2, 4.4, 4.6, 4.8, xs[4] > 0 ? 5 : -5, -4.8, -4.6, -4.4]));
});

test('an orientation takes +z to the heading, and leans into a turn', async () => {
  const turned = (flock, axis) => [...vector.transformQuat([], axis, quat.fromValues(...flock.agents().orientations))];
  const flock = await empty({}, { size: 0.001 });
  flock.spawn([{ position: [0, 0, 0], velocity: [2, 2, -1] }]);
  expect(turned(flock, [0, 0, 1])).toEqual(closeTo([2 / 3, 2 / 3, -1 / 3], 3));

  const turning = await empty({ rule: node('gravity', { acceleration: [3, 0, 0] }) });
  turning.spawn([{ position: [0, 0, 0], velocity: [0, 0, 6] }]);
  turning.step(10);
  expect(turned(turning, [0, 1, 0])[0]).toBeGreaterThan(0.1);
});

test('parameters, targets and obstacles take effect with no compile', async () => {
  const flock = await empty(
    {
      pull: { ...node('parameter', { value: 0 }), title: 'Eagerness' },
      goal: node('target'),
      seek: node('seek', { target: wire('goal'), weight: wire('pull') }),
      walls: node('game-obstacles'),
      avoid: node('avoid', { obstacles: wire('walls'), lookAhead: 0 }),
    },
    { steering: wire('seek', 'avoid') },
  );
  flock.spawn([{ position: [0, 0, 0] }]);
  flock.setTarget('goal', [100, 0, 0]);
  flock.step(10);
  expect(flock.agents().positions[0]).toBe(0);
  flock.setParameter('Eagerness', 5);
  flock.setObstacles([{ shape: 'box', centre: [6, 0, 0], half: [1, 500, 500] }]);
  flock.step(100);
  expect(flock.agents().positions[0]).toBeCloseTo(4, -0.35);
  flock.setObstacles([]);
  flock.step(100);
  expect(flock.agents().positions[0]).toBeGreaterThan(10);
  expect([flock.parameters, flock.simulation.compiles]).toEqual([{ pull: 5 }, 1]);
});

test('ids are stable through spawning, removing and edits, and are never used again', async () => {
  const flock = await loadFlock(threeRules({ birds: { count: 3 } }));
  expect(flock.spawn([{ position: [1, 2, 3] }, { position: [4, 5, 6] }])).toEqual([3, 4]);
  flock.remove([1, 4]);
  expect(flock.spawn([{ position: [7, 8, 9] }])).toEqual([5]);
  expect([...flock.agents().positions.subarray(6)]).toEqual([1, 2, 3, 7, 8, 9]);
  flock.setInput('near', 'nearest', 7);
  flock.step(5);
  expect([...flock.agents().ids]).toEqual([0, 2, 3, 5]);
  flock.setInput('birds', 'count', 4);
  expect([...flock.agents().ids, ...flock.spawn([{ position: [0, 0, 0] }])]).toEqual([0, 2, 3, 5, 6, 7]);
  flock.remove([7]);
  flock.setInput('birds', 'count', 5);
  expect(flock.spawn([{ position: [0, 0, 0] }])).toEqual([9]);
  expect([...flock.agents().ids]).toEqual([0, 2, 3, 5, 6, 8, 9]);
});

test('each birth and death is reported once, with its agent, however many steps a call takes', async () => {
  const document = graph({
    tap: node('emitter', { rate: 10, lifetime: 0.35 }),
    drops: node('species', { count: 5, life: wire('tap') }),
  });
  const heard = async (stride) => {
    const flock = await loadFlock(document);
    const events = [];
    flock.on('*', ({ name, id }) => events.push({ name, id }));
    for (let step = 0; step < 100; step += stride) flock.step(stride);
    return [0, 1, 2, 3, 4].map((id) => events.filter((event) => event.id === id).map(({ name }) => name));
  };
  const each = await heard(1);
  expect(each[0]).toEqual(['born', 'died', 'born', 'died', 'born', 'died', 'born', 'died']);
  expect(await heard(50)).toEqual(each);
});

test('a birth and a death say where they happened, until the listener is stopped', async () => {
  const nodes = {
    spout: node('spawn-sphere', { centre: [3, 4, 5], radius: 0, speed: 0 }),
    tap: node('emitter', { rate: 5, lifetime: 0.1 }),
  };
  const flock = await empty(nodes, { count: 1, spawn: wire('spout'), life: wire('tap') });
  const heard = [];
  const stop = flock.on('*', ({ name, position }) => heard.push([name, ...position].join(' ')));
  for (let step = 0; step < 18; step++) flock.step();
  stop();
  flock.step(50);
  expect(heard).toEqual(['born 3 4 5', 'died 3 4 5']);
});

test('in a species that has births, the place of a removed agent is filled again', async () => {
  const flock = await empty({ tap: node('emitter', { rate: 500, lifetime: 0 }) }, { count: 3, life: wire('tap') });
  flock.step(5);
  flock.remove([1]);
  expect([...flock.agents().ids]).toEqual([0, 2]);
  flock.step(5);
  expect([...flock.agents().ids]).toEqual([0, 1, 2]);
});

test("a snapshot brings back the game's obstacles", async () => {
  const flock = await empty({
    walls: node('game-obstacles'),
    rule: node('avoid', { obstacles: wire('walls'), lookAhead: 0 }),
  });
  flock.spawn([{ position: [0, 0, 0], velocity: [8, 0, 0] }]);
  flock.setObstacles([{ shape: 'box', centre: [6, 0, 0], half: [1, 500, 500] }]);
  const saved = flock.snapshot();
  flock.setObstacles([]);
  flock.step(50);
  expect(flock.agents().positions[0]).toBeCloseTo(8, 3);
  flock.restore(saved);
  flock.step(50);
  expect(flock.agents().positions[0]).toBeLessThan(5);
});

test('a snapshot that has been stored brings back the run and its values, in another flock too', async () => {
  const document = threeRules({ birds: { count: 40 } });
  const flock = await loadFlock(document);
  flock.setInput('gather', 'weight', 5);
  flock.spawn([{ position: [0, 9, 0] }]);
  flock.step(10);
  const saved = structuredClone(flock.snapshot());
  flock.step(20);
  const other = await loadFlock(document);
  other.restore(saved);
  other.step(20);
  expect([other.steps, other.agents()]).toEqual([30, flock.agents()]);
  for (const damaged of [JSON.parse(JSON.stringify(saved)), undefined])
    expect(() => other.restore(damaged)).toThrow('not a whole snapshot');
  expect([other.steps, other.agents()]).toEqual([30, flock.agents()]);
  expect(other.spawn([{ position: [0, 9, 0] }])).toEqual([41]);
});

test('once it is disposed of, even by a listener, it is silent and every use says so', async () => {
  const flock = await empty({ tap: node('emitter', { rate: 500 }) }, { count: 9, life: wire('tap') });
  let heard = 0;
  flock.on('born', () => (heard++, flock.dispose()));
  flock.step(10);
  flock.dispose();
  expect(heard).toBe(1);
  const calls = { advance: [0], step: [0], agents: [], setInput: ['tap', 'rate', 1], setPlayer: [], setKey: ['?'] };
  for (const [name, values] of Object.entries({ ...calls, groundHeight: [0, 0], dropFood: [], snapshot: [] }))
    expect(() => flock[name](...values), name).toThrow('disposed');
});

test('it takes typed arrays, a null player, a record that was changed in place, and a radius in x alone', async () => {
  const nodes = {
    goal: node('target'),
    seek: node('seek', { target: wire('goal') }),
    walls: node('game-obstacles'),
    avoid: node('avoid', { obstacles: wire('walls'), lookAhead: 0 }),
    each: node('individuals', { speedSpread: 0, sizeSpread: 0 }),
  };
  const flock = await empty(nodes, { steering: wire('seek', 'avoid'), individuals: wire('each') });
  flock.spawn([{ position: [0, 0, 0] }]);
  flock.setInput('goal', 'position', Float32Array.of(0, 0, 30));
  flock.setObstacles([{ shape: 'column', centre: [0, 0, 30], half: [20, 50, 0] }]);
  const roster = { 0: { maxSpeed: 1 } };
  flock.setInput('each', 'roster', roster);
  roster[0].maxSpeed = 5;
  flock.setInput('each', 'roster', roster);
  flock.step(60);
  expect(flock.agents().velocities[2]).toBeGreaterThan(2);
  flock.step(200);
  expect(flock.agents().positions[2]).toBeLessThan(10);

  const shy = await empty({ rule: node('player-flee') });
  shy.spawn([{ position: [1, 0, 0] }]);
  shy.setPlayer(null);
  shy.step();
  expect([...shy.agents().positions]).toEqual([1, 0, 0]);
});

test("tints run from 0 to 1, and an individual's colour and size come beside them", async () => {
  const roster = { 0: { size: 2, colour: '#ff0000' } };
  const varied = await empty({ each: node('individuals', { roster }) }, { count: 1, individuals: wire('each') });
  varied.agents();
  varied.advance(0.03);
  expect(varied.agents()).toMatchObject({ tints: Float32Array.of(0), styles: Float32Array.of(1, 0, 0, 2) });
  const plain = (await empty({}, { count: 1, tint: 7 })).agents();
  expect([plain.tints[0], plain.styles]).toEqual([1, undefined]);
});

test("a program's own node runs, and the rarer nodes are fetched for a graph that has one", async () => {
  const rise = defineNode({
    type: 'rise',
    title: 'Rise',
    help: 'Lifts each agent by its id.',
    inputs: { strength: input.float(1) },
    outputs: { force: 'vec3' },
    build: ({ strength }) => ({ force: vec3(0, self.id.mul(strength), 0) }),
  });
  const mesa = node('plateau', {
    outline: [
      [-9, -9],
      [9, -9],
      [9, 9],
      [-9, 9],
    ],
    height: 4,
    falloff: 2,
  });
  const document = graph({
    up: node('rise', { strength: 50 }),
    birds: node('species', { count: 0, steering: wire('up') }),
    mesa,
    land: node('terrain', { features: wire('mesa'), resolution: 33 }),
  });
  await expect(loadFlock(document)).rejects.toThrow(/"up".*"rise"/);
  const flock = await loadFlock(document, { nodes: [rise] });
  flock.spawn([{ position: [0, 9, 0] }, { position: [0, 9, 0] }]);
  flock.step();
  expect([...flock.agents().velocities]).toEqual(closeTo([0, 0, 0, 0, 1, 0]));
  expect([flock.groundHeight(1, 2), flock.groundHeight(25, 0)]).toEqual([4, 0]);
});

test('a wrong call names its cause, and changes nothing', async () => {
  const document = threeRules({ birds: { count: 4 } });
  const flock = await loadFlock(document);
  expect(() => flock.agents('bird')).toThrow('Did you mean "birds"?');
  expect(() => flock.setInput('near', 'radus', 1)).toThrow('Did you mean "radius"?');
  expect(() => flock.setInput('near', 'radius', NaN)).toThrow('should be a number');
  expect(() => flock.setParameter('near', 1)).toThrow('no parameter named "near"');
  expect(() => flock.setPlayer([0, NaN, 0])).toThrow('three finite numbers');
  expect(() => flock.spawn([{ position: [0, 0, 0] }, { position: { x: 1 } }])).toThrow('three finite numbers');
  expect(() => flock.setObstacles([])).toThrow('no Game Obstacles node');
  expect(() => flock.on('dead', () => {})).toThrow('no event named "dead"');
  expect(() => flock.advance(undefined)).toThrow('0 or more seconds');
  expect(() => flock.agents(0)).toThrow('no species named 0');
  expect(() => flock.setParameter(undefined, 1)).toThrow('no parameter named nothing');
  expect(() => flock.spawn({ position: [0, 0, 0] })).toThrow('should be a list');
  for (const ids of [1, ['1']]) expect(() => flock.remove(ids)).toThrow('a list of whole numbers');
  expect(() => flock.on('born')).toThrow('A listener is a function');
  expect(() => flock.setKey({ code: 'KeyW' }, true)).toThrow('named by text');
  expect(() => flock.groundHeight(NaN, 0)).toThrow('two finite numbers');
  expect(flock.agents()).toMatchObject(simulate(document).agents());
  for (const file of ['graphs/herd.json', new Response('{}'), Promise.resolve('{}')])
    await expect(loadFlock(file)).rejects.toThrow('only stands for a file');
  const plain = defineNode({
    type: 'wander',
    inputs: {},
    outputs: { force: 'vec3' },
    build: () => ({ force: [0, 1, 0] }),
  });
  await expect(loadFlock(graph({ up: node('wander') }), { nodes: [plain] })).rejects.toThrow(/"up".*return "force"/);
  const circular = {};
  circular.parent = circular;
  expect(() => flock.spawn(circular)).toThrow('should be a list [ … ], not this object');
  await expect(loadFlock(document, { gl: null })).rejects.toThrow('should be a WebGL2 context');
  await expect(loadFlock(changed(document, { near: { radius: -1 } }))).rejects.toThrow('node "near", input "radius"');
});
