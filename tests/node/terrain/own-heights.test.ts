import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { loadHeightmap, packMap } from '../../../src/maps/pack-map';
import { placeMap } from '../../../src/maps/place-map';
import { loadFlock } from '../../../src/runtime';
import { graph, node, wire } from '../../support/graphs';
import { esriOf, gridOf, rawOf } from '../../support/heightmaps';
import { least, most } from '../../support/outcomes';

/** 80 m square: level at −5 m up to the middle, and then a ramp to 15 m. */
const heightAt = (x) => Math.max(x, 0) / 2 - 5;
const LEVEL = esriOf(41, 41, (column) => heightAt(column * 2 - 40));
const folder = mkdtempSync(join(tmpdir(), 'flockwright-heights-'));
const flockwright = (line) =>
  spawnSync(process.execPath, [resolve('dist/cli/flockwright.js'), ...line.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
  });
let map;
beforeAll(async () => (map = packMap(await loadHeightmap(new Blob([LEVEL]), 'level.asc', undefined, {}))));
afterAll(() => rmSync(folder, { recursive: true }));

const onLevel = (nodes) =>
  loadFlock(placeMap(map, graph(nodes, { world: { size: [80, 30, 80] } }), library, { keepHeights: true }).document);
const heightsOf = (flock) => [...flock.agents().positions].filter((_, at) => at % 3 === 1);
const startAt = (centre) => node('spawn-box', { centre, size: [4, 0, 4] });

test('--into adds a map to the land that is there, unless --replace is given', () => {
  writeFileSync(join(folder, 'level.asc'), LEVEL);
  writeFileSync(
    join(folder, 'hills.json'),
    JSON.stringify(graph({ hills: node('hills'), land: node('terrain', { features: wire('hills') }) })),
  );
  const featuresWith = (flags) =>
    JSON.parse(flockwright(`import level.asc --into hills.json${flags}`).stdout).nodes.land.inputs.features.from;
  expect(featuresWith('')).toContain('hills');
  expect(featuresWith(' --replace')).not.toContain('hills');
});

test('--keep-heights puts a herd on the map’s own heights, whatever land and world it had', async () => {
  writeFileSync(join(folder, 'level.asc'), LEVEL);
  const herd = JSON.parse(readFileSync('graphs/grazing-herd.json', 'utf8'));
  writeFileSync(join(folder, 'herd.json'), JSON.stringify({ ...herd, world: { size: [100, 8, 100] } }));
  const { stderr } = flockwright('import level.asc --into herd.json --keep-heights --out game.json');
  expect(stderr).toContain('80 × 80 m, with heights from -5 to 15 m. It replaces the land');
  const flock = await loadFlock(readFileSync(join(folder, 'game.json')));
  expect(flock.world.size[1]).toBeGreaterThan(20);
  for (const x of [-39, -10, 10, 39]) expect(flock.groundHeight(x, 7)).toBeCloseTo(heightAt(x), 2);
  expect(least(heightsOf(flock))).toBeCloseTo(-5, 2);

  flockwright('terrain game.json --size 11 --out back.asc');
  const row = readFileSync(join(folder, 'back.asc'), 'utf8').trim().split('\n').at(-6).trim().split(/\s+/);
  expect([row[1], row[8]].map(Number)).toEqual([expect.closeTo(-5, 2), expect.closeTo(10, 2)]);

  writeFileSync(
    join(folder, 'levels.r16'),
    rawOf(
      gridOf(4, 4, (x) => x),
      'Uint16LE',
    ),
  );
  expect(flockwright('import levels.r16 --keep-heights')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--range LOW,HIGH'),
  });
});

test('a world of its own keeps them too, and the default still starts at 0', async () => {
  const lowest = async (placing) =>
    (await loadFlock(placeMap(map, undefined, library, placing).document)).groundHeight(-20, 0);
  expect([await lowest({ keepHeights: true }), await lowest({})]).toEqual([expect.closeTo(-5), expect.closeTo(0)]);
});

test('a bird that may land comes down on ground below 0', async () => {
  const flock = await onLevel({
    start: startAt([-20, 5, 0]),
    flight: node('flight', { floor: 0 }),
    down: node('seek', { target: [-20, -9, 0], weight: 6 }),
    birds: node('species', { count: 6, spawn: wire('start'), motion: wire('flight'), steering: wire('down') }),
  });
  flock.step(400);
  expect(least(heightsOf(flock))).toBeLessThan(-4);
});

test('the world’s floor is not sensed in the air over a valley', async () => {
  const flock = await onLevel({
    start: startAt([-20, -2, 0]),
    sense: node('nearest-obstacle', { edges: true, range: 2 }),
    birds: node('species', { count: 4, maxSpeed: 1, spawn: wire('start'), steering: wire('sense.normal') }),
  });
  const [before] = [heightsOf(flock), flock.step()];
  const climbs = () => [...flock.agents().velocities].filter((_, at) => at % 3 === 1);
  const first = climbs();
  flock.step(5);
  expect(most(before)).toBe(-2);
  expect(climbs()).toEqual(first);
});

test('a bird passes under a slab that spans a valley at 0', async () => {
  const flock = await onLevel({
    start: node('spawn-box', { centre: [-20, -3, -12], size: [0, 0, 0], speed: 0 }),
    slab: node('box', { centre: [-20, 0, 0], size: [30, 1, 6] }),
    on: node('seek', { target: [-20, -3, 30], weight: 2 }),
    avoid: node('avoid', { obstacles: wire('slab'), clearance: 0, margin: 0.5 }),
    birds: node('species', { count: 1, size: 0.5, spawn: wire('start'), steering: wire('on', 'avoid') }),
  });
  flock.step(150);
  expect([...flock.agents().positions].map(Math.round)).toEqual([-20, -3, expect.toSatisfy((z) => z > 5)]);
});

test('fish keep to a sea whose level is below 0', async () => {
  const flock = await onLevel({
    sea: node('sea', { level: -1 }),
    terrain: node('terrain', { features: wire('sea') }),
    swim: node('swim'),
    fish: node('species', { count: 30, size: 0.4, motion: wire('swim') }),
  });
  flock.step(100);
  expect(least(heightsOf(flock))).toBeGreaterThan(-5);
  expect(most(heightsOf(flock))).toBeLessThan(-1);
});

test.each([
  ['roadmap', 'fly', -3],
  ['grid-planner', 'walk', -5],
])('a %s leads round a column to a goal below 0', async (type, movement, y) => {
  const flock = await onLevel({
    start: startAt([-20, y, -25]),
    column: node('column', { base: [-20, -5, 0], radius: 6, height: 35 }),
    goal: node('goal', { position: [-20, y, 25], within: 2 }),
    plan: node(type, { goals: wire('goal'), obstacles: wire('column') }),
    flock: node('species', { count: 3, size: 0.5, movement, spawn: wire('start'), steering: wire('plan') }),
  });
  flock.step(type === 'roadmap' ? 900 : 2500);
  const [x, height, z] = flock.agents().positions;
  expect(Math.hypot(x + 20, height - y, z - 25)).toBeLessThan(3);
  expect(flock.problems).toEqual([]);
});
