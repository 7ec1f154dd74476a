import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { GraphError, loadFlock } from 'flockwright';
import { loadFlockInWorker } from 'flockwright/worker';
import { graph, node, wire } from '../../support/graphs';

const MEADOW = readFileSync('graphs/wolf-sheep-grass.json', 'utf8');
const built = (name) => pathToFileURL(resolve(`dist/runtime/${name}.js`)).href;
let remote;
beforeAll(async () => (remote = await loadFlockInWorker(MEADOW, { seed: 5 })));
afterAll(() => remote.dispose());

test('a flock in a worker gives the poses, events, fields and members of one that is not', async () => {
  const local = await loadFlock(MEADOW, { seed: 5 });
  // Only the species that have been asked for are blended between steps.
  for (const { name } of local.species) local.agents(name);
  const play = async (flock) => {
    const events = [];
    const stop = await flock.on('*', (event) => events.push(event));
    await flock.step(30);
    stop();
    const place = [1, 0, 2];
    void flock.spawn([{ position: place }]);
    place[0] = 9;
    void flock.remove(new Set([0, 1]).values());
    const steps = await flock.advance(flock.timeStep * 2.5);
    const { species, time, world } = flock;
    const agents = species.map(({ name }) => flock.agents(name));
    const grass = (await flock.field()).at(3, 4);
    return { events, steps, species, time, world, agents, grass, parameters: await flock.parameters };
  };
  const expected = await play(local);
  expect(expected.events.length).toBeGreaterThan(10);
  expect(await play(remote)).toEqual(expected);
  const members = Object.getOwnPropertyNames(Object.getPrototypeOf(local));
  expect(members.filter((name) => !(name in remote))).toEqual([]);
});

test('poses come in a buffer that goes back to the worker, and is used again', async () => {
  await remote.step();
  const { positions, ids } = remote.agents();
  expect(ids.buffer).toBe(positions.buffer);
  // No poses reach its last byte, so a mark there lasts.
  const lastByteOf = (buffer) => new Uint8Array(buffer).subarray(-1);
  lastByteOf(positions.buffer)[0] = 77;
  await remote.step();
  expect(positions.length).toBeGreaterThan(0);
  await remote.step();
  expect(positions.length).toBe(0);
  expect(lastByteOf(remote.agents().positions.buffer)[0]).toBe(77);
});

test('frames that come while it is busy add up into one', async () => {
  const before = remote.steps;
  const busy = remote.step();
  await Promise.resolve();
  const frames = [1, 2, 3].map(() => remote.advance(remote.timeStep));
  await busy;
  const taken = await Promise.all(frames);
  expect(taken.slice(0, 2)).toEqual([0, 0]);
  expect(remote.steps - before).toBe(1 + taken[2]);
  expect(taken[2]).toBe(Math.min(3, Math.max(1, Math.floor(0.25 / remote.timeStep))));
});

test('errors keep their class and their problems, and fail only their own call', async () => {
  const refusal = await loadFlockInWorker(graph({ birds: node('species', { count: -1 }) })).catch((error) => error);
  expect(refusal).toBeInstanceOf(GraphError);
  expect(refusal.problems).toMatchObject([{ path: ['birds'], input: 'count' }]);
  const outcomes = await Promise.allSettled([remote.on('dyed', () => {}), remote.setPlayer(() => {}), remote.step()]);
  expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'rejected', 'fulfilled']);
  expect(outcomes[0].reason.message).toContain('Did you mean "died"');
  expect(() => remote.agents('shep')).toThrow(GraphError);
});

test('a worker of the game’s own knows its nodes, and once it is dead every call is rejected', async () => {
  const source = `import { defineNode, vec3 } from '${built('index')}';
    import { serveFlock } from '${built('worker-serve')}';
    const lift = { type: 'lift', title: 'Lift', help: '', inputs: {}, outputs: { force: 'vec3' } };
    serveFlock({ nodes: [defineNode({ ...lift, build: () => ({ force: vec3(0, 1000, 0) }) })] });`;
  const worker = new Worker(new URL(`data:text/javascript,${encodeURIComponent(source)}`));
  const nodes = { lift: node('lift'), birds: node('species', { count: 1, steering: wire('lift') }) };
  const flock = await loadFlockInWorker(graph(nodes, { world: { edges: 'open' } }), { worker });
  await flock.step(5);
  expect(flock.agents().velocities[1]).toBeCloseTo(8, 1);
  const endless = flock.step(1e12);
  void worker.terminate();
  await expect(endless).rejects.toThrow('worker has stopped');
  await expect(flock.advance(1)).rejects.toThrow('worker has stopped');
});

test('dispose lets the calls before it finish, and refuses those after', async () => {
  const [snapshot] = await Promise.all([remote.snapshot(), remote.dispose()]);
  expect(snapshot.run.steps).toBeGreaterThan(30);
  await expect(remote.step()).rejects.toThrow('disposed of');
  expect(() => remote.agents()).toThrow('disposed of');
});
