import { Box3 } from 'three';
import fc from 'fast-check';
import { validateBytes } from 'gltf-validator';
import Papa from 'papaparse';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { AVIARY, AVIARY_TIMELINE, AWKWARD_NAME } from '../../../conformance/exports/aviary';
import { bakeInMemory } from '../../../conformance/exports/in-memory';
import { openInThree } from '../../../conformance/exports/three-reader';
import { Truth } from '../../../conformance/exports/truth';
import { convertModel } from '../../../src/features/model/convert';
import { BAKE_FORMATS, checkFits } from '../../../src/bake/formats';
import { drawnSpeciesOf } from '../../../src/bake/instances';
import { posesOf } from '../../../src/bake/playhead';
import { Scrubber } from '../../../src/bake/scrubber';
import { timelineIn } from '../../../src/bake/timeline';
import { cpuBackendFor } from '../../../src/cli/simulation-handle';
import { TextStream } from '../../../src/formats/animation/text-stream';
import { pageWithGraph, parseGraphFile } from '../../../src/formats/page';
import { Simulation } from '../../../src/simulation/simulation';
import { DART, glbOf, modelWith } from '../../support/gltf';
import { graph, node, simulate, threeRules, wire } from '../../support/graphs';

const range = (lastFrame, fps, rest = {}) => ({ preRoll: 0, fps, firstFrame: 0, lastFrame, ...rest });
const baked = async (simulation, format, timeline, rest = {}) =>
  (await bakeInMemory(simulation, { format, timeline, ...rest })).file;
const rowsIn = (file) => Papa.parse(String(file).trim(), { header: true, dynamicTyping: true }).data;
const alone = (inputs, p, v, nodes = {}, rest = {}) =>
  simulate(graph({ ...nodes, one: node('species', inputs) }, rest), undefined, { one: [{ p, v }] });

/** The numbers of each time sample of an attribute of the first instancer. */
function usdSamples(file, name) {
  const [, block] = new RegExp(`${name}\\.timeSamples = \\{([^}]*)`).exec(String(file));
  return Array.from(block.matchAll(/: (\[.*\]),/g), ([, list]) => JSON.parse(list.replace(/[()]/g, '')));
}

describe('glTF', () => {
  test('P: one clip moves 500 agents, at the simulated positions', async () => {
    const document = threeRules({ birds: { minSpeed: 4 } });
    const timeline = range(12, 24, { preRoll: 2 });
    const { clips, duration, agents, sight } = await openInThree(
      await baked(new Simulation(document), 'glb', timeline),
    );
    expect([clips, duration, agents.length]).toEqual([1, 0.5, 500]);
    const simulation = new Simulation(document);
    simulation.step(100);
    for (const seconds of [0, 0.5]) {
      const { positions } = simulation.agents();
      expect(sight(seconds).flatMap(({ position }) => position)).toEqual([...positions]);
      simulation.step(25);
    }
  });

  test('is valid, and agents are born, die and wrap without a streak', async () => {
    const file = await baked(new Simulation(AVIARY), 'glb', AVIARY_TIMELINE, { terrain: true });
    const { issues } = await validateBytes(new Uint8Array(file));
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
    const truth = new Truth(AVIARY, AVIARY_TIMELINE);
    const { sight } = await openInThree(file);
    expect(Math.min(...Object.values(truth.happenings))).toBeGreaterThan(5);
    const sightings = truth.frames.map((frame) => sight(frame / 30));
    expect(truth.judge('three.js', sightings, 1e-4)).toMatchObject({ passed: true });
    // The judge is no rubber stamp.
    expect(truth.judge('a frame late', [...sightings.slice(5), ...sightings.slice(0, 5)], 1e-4).passed).toBe(false);
  });

  test('a bird flies beak first, at its size, and beats its wings', async () => {
    const file = await baked(alone({ size: 2 }, [0, 9, 0], [-5, 0, 0]), 'glb', range(96, 24));
    const {
      agents: [bird],
      sight,
    } = await openInThree(file);
    const { color } = bird.geometry.attributes;
    const vertices = Array.from({ length: color.count }, (_, vertex) => vertex);
    const pointsAt = (seconds) => {
      sight(seconds);
      return vertices.map((vertex) => bird.localToWorld(bird.getVertexPosition(vertex, new Vector3())));
    };
    const points = pointsAt(0);
    const front = vertices.toSorted((a, b) => points[a].x - points[b].x)[0];
    expect(points[front].x).toBeCloseTo(-1.04, 2);
    // Only the beak is orange.
    expect(color.getX(front)).toBeGreaterThan(color.getZ(front) * 10);
    const tip = vertices.toSorted((a, b) => points[a].z - points[b].z)[0];
    const heights = Array.from({ length: 96 }, (_, frame) => pointsAt(frame / 24)[tip].y);
    expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(2);
  });

  test('a place that is refilled within one frame does not streak', async () => {
    const nest = graph(
      { life: node('emitter', { rate: 50, lifetime: 0.9 }), one: node('species', { count: 1, life: wire('life') }) },
      { world: { edges: 'open' } },
    );
    const { sight } = await openInThree(await baked(new Simulation(nest), 'glb', range(1, 1, { preRoll: 0.5 })));
    expect([0, 0.4, 0.52, 0.6, 1].map((seconds) => sight(seconds).length)).toEqual([1, 1, 0, 1, 1]);
    expect(sight(0.4)[0].position).toEqual(sight(0)[0].position);
  });
});

test('Q: a walker’s stride follows the distance walked, and stops with it', async () => {
  const walker = () =>
    alone({ body: 'walker', movement: 'walk', size: 1.5, steering: wire('brake') }, [0, 0, 0], [3, 0, 0], {
      brake: node('drag', { weight: 1.5 }),
    });
  const timeline = range(240, 24);
  const rows = rowsIn(await baked(walker(), 'csv', timeline));
  expect(rows.at(-1).x).toBeGreaterThan(1.9);
  // 1.2 strides for each length of the body, whatever the speed.
  const lags = rows.map(({ phase, x }) => Math.sin(Math.PI * (phase - rows[0].phase - (x / 1.5) * 1.2)));
  expect(Math.max(...lags.map(Math.abs))).toBeLessThan(1e-3);

  const usd = await baked(walker(), 'usda', timeline);
  usdSamples(usd, 'primvars:phase').forEach(([phase], frame) => expect(phase).toBeCloseTo(rows[frame].phase, 4));
  const poses = usdSamples(usd, 'protoIndices').flat();
  expect(new Set(poses.slice(0, 48)).size).toBeGreaterThanOrEqual(8);
  expect(new Set(poses.slice(120))).toEqual(new Set([0]));

  const { agents, sight } = await openInThree(await baked(walker(), 'glb', timeline));
  const weightsAt = (frame) => (sight(frame / 24), [...agents[0].morphTargetInfluences]);
  for (const frame of [0, 5, 10, 20]) {
    const weights = weightsAt(frame);
    expect(weights.indexOf(Math.max(...weights))).toBe(Math.round(rows[frame].phase * 8) % 8);
  }
  expect([...weightsAt(200), ...weightsAt(240)]).toEqual(Array(16).fill(0));
});

test('a bird that comes to rest stops flapping, folds its wings and stands on the floor', async () => {
  const bird = () => alone({ steering: wire('brake') }, [0, 0, 0], [6, 0, 0], { brake: node('drag', { weight: 1.5 }) });
  const timeline = range(120, 24);
  const phases = rowsIn(await baked(bird(), 'csv', timeline)).map(({ phase }) => phase);
  expect(new Set(phases.slice(0, 24)).size).toBe(24);
  expect(new Set(phases.slice(72)).size).toBe(1);

  const poses = usdSamples(await baked(bird(), 'usda', timeline), 'protoIndices').flat();
  expect(poses.slice(0, 24)).not.toContain(9);
  expect(new Set(poses.slice(72))).toEqual(new Set([9]));

  const { agents, sight } = await openInThree(await baked(bird(), 'glb', timeline));
  const boxAt = (frame) => (sight(frame / 24), new Box3().setFromObject(agents[0], true));
  const [flying, standing] = [2, 100].map(boxAt);
  expect(flying.max.z - flying.min.z).toBeGreaterThan(1.4);
  expect(standing.max.z - standing.min.z).toBeLessThan(0.35);
  expect(standing.min.y).toBeCloseTo(0, 2);
});

test.each(['fish', 'butterfly', 'insect'])('a %s that is still does not beat', async (body) => {
  const { agents, sight } = await openInThree(await baked(alone({ body }, [0, 5, 0], [0, 0, 0]), 'glb', range(12, 24)));
  sight(0.3);
  expect([...agents[0].morphTargetInfluences]).toEqual(Array(8).fill(0));
});

test('frames between steps are interpolated, and keep their numbers, in CSV, MDD and USD', async () => {
  const timeline = range(9, 30, { preRoll: 1, firstFrame: 5 });
  const glider = () => alone({}, [-9, 4, 1], [3, 0, -4]);
  const expected = [5, 6, 7, 8, 9].map((frame) => [-9 + 3 * (1 + frame / 30), 4, 1 - 4 * (1 + frame / 30)]);
  const near = expected.map((point) => point.map((part) => expect.closeTo(part, 4)));

  const rows = rowsIn(await baked(glider(), 'csv', timeline));
  expect(rows.map(({ x, y, z }) => [x, y, z])).toEqual(near);
  // Half the turn from +z to (0.6, 0, −0.8) has a sine of √0.9.
  expect(rows[1]).toMatchObject({ frame: 6, time: 0.2, vx: 3, vz: -4, qy: expect.closeTo(Math.sqrt(0.9), 5), size: 1 });

  const { file, mesh } = await bakeInMemory(glider(), { format: 'mdd', timeline });
  const floats = (first, count) => Array.from({ length: count }, (_, index) => file.readFloatBE((first + index) * 4));
  expect([file.readInt32BE(0), file.readInt32BE(4), file.length]).toEqual([5, 1, 88]);
  expect(floats(2, 5)).toEqual([5, 6, 7, 8, 9].map((frame) => Math.fround(frame / 30)));
  expect(floats(7, 15)).toEqual(near.flat());
  expect(/^v (.*)/m.exec(mesh)[1].split(' ').map(Number)).toEqual(near[0]);

  const usd = await baked(glider(), 'usda', timeline);
  expect(usdSamples(usd, 'positions')).toEqual(near);
  expect(usdSamples(usd, 'orientations')[0]).toEqual([0.3162, 0, 0.9487, 0]);
  expect(String(usd)).toMatch(/timeCodesPerSecond = 30\s+startTimeCode = 5\s+endTimeCode = 9/);
});

test('a user’s own model arrives as it was made, at the species’ size, and as every tree', async () => {
  // Its fin leans to one side, so that a mirror image would show.
  const dart = DART.with(12, 0.5);
  const { model } = await convertModel(new File([await glbOf(modelWith(dart))], 'dart.glb'));
  const land = { wood: node('forest', { model }), land: node('terrain', { features: wire('wood'), resolution: 17 }) };
  const flier = () => alone({ model, size: 4 }, [0, 9, 0], [0, 0, 5], land);
  const corners = (numbers, shift = [0, 0, 0]) =>
    new Set(
      Array.from({ length: numbers.length / 3 }, (_, at) =>
        String(shift.map((part, axis) => Math.round((numbers[at * 3 + axis] + part) * 100) / 100)),
      ),
    );
  const centred = corners(dart, [0, -0.5, -1]);
  const timeline = range(1, 24);

  const { agents, scene } = await openInThree(await baked(flier(), 'glb', timeline, { terrain: true }));
  expect(corners(agents[0].geometry.toNonIndexed().attributes.position.array)).toEqual(centred);
  const trees = scene.getObjectByName('Model').children;
  expect(trees.length).toBeGreaterThan(10);
  expect(new Set(trees.map(({ geometry }) => geometry.attributes.position.count))).toEqual(new Set([6]));
  const listAfter = async (format, lead) =>
    JSON.parse(new RegExp(`${lead}(\\[.*?\\])`).exec(await baked(flier(), format, timeline))[1].replace(/[()]/g, ''));
  expect(corners(await listAfter('usda', ' points = '))).toEqual(centred);
  expect(corners(await listAfter('py', '"points":'))).toEqual(centred);
  const mdd = await baked(flier(), 'mdd', timeline, { bodies: true });
  const points = Array.from({ length: 18 }, (_, at) => mdd.readFloatBE(16 + at * 4));
  expect(corners(points, [0, -9, 0])).toEqual(centred);
});

test.each(Object.keys(BAKE_FORMATS))('a .%s repeats exactly for a seed, on either CPU back end', async (format) => {
  const file = (seed, backend) => baked(new Simulation({ ...AVIARY, seed }, { backend }), format, range(4, 24));
  const first = await file(3);
  expect([first.equals(await file(3, cpuBackendFor('interpreter'))), first.equals(await file(4))]).toEqual([
    true,
    false,
  ]);
});

test('text from a graph stays text', async () => {
  const document = { ...AVIARY, title: `${AWKWARD_NAME}\nprint(1)` };
  const name = `${AWKWARD_NAME}\nv 1 2 3`;
  const { [AWKWARD_NAME]: others, ...nodes } = AVIARY.nodes;
  document.nodes = { ...nodes, [name]: others };
  const timeline = range(1, 24, { preRoll: 1 });
  const text = async (format) => String(await baked(new Simulation(document), format, timeline));
  expect(new Set(rowsIn(await text('csv')).map(({ species }) => species))).toEqual(new Set(['birds', `'${name}`]));
  const usd = await text('usda');
  expect(JSON.parse(/doc = (.*)/.exec(usd)[1])).toBe(`${AWKWARD_NAME} print(1)`);
  expect(usd.match(/def PointInstancer "\w+" \($/gm)).toHaveLength(2);
  const [before, data, after, ...more] = (await text('py')).split("'''");
  expect([more, (before + after).includes('import os')]).toEqual([[], false]);
  const [settings, ...species] = data.trim().split('\n', 3).map(JSON.parse);
  expect([settings.title, ...species.map((each) => String(each.name)).sort()]).toEqual([document.title, name, 'birds']);
  const glb = await baked(new Simulation(document), 'glb', timeline);
  const gltf = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)));
  expect([gltf.scenes[0].name, gltf.animations[0].name]).toEqual([document.title, document.title]);
  expect(gltf.nodes.map((each) => each.name)).toEqual(expect.arrayContaining([name, `${name}-11`]));
  const { mesh } = await bakeInMemory(new Simulation(document), { format: 'mdd', timeline });
  expect(String(mesh)).toMatch(/^#[\w :]*\no agents\n(v [-\d. e]+\n){52}$/);
  const page = pageWithGraph(
    '<!doctype html><head></head>',
    name,
    JSON.stringify({ ...document, title: '</script><!--$&' }),
  );
  expect(page.match(/</g)).toHaveLength(5);
  expect(parseGraphFile(Buffer.from(page))).toMatchObject({ title: '</script><!--$&', nodes: { [name]: others } });
});

test('numbers are written with all of a 32-bit float’s digits', async () => {
  const values = fc.sample(
    fc.oneof(
      fc.float({ noNaN: true, noDefaultInfinity: true }),
      fc.integer().map((n) => Math.fround(n / 4096)),
    ),
    { seed: 1, numRuns: 3000 },
  );
  let text = '';
  await new TextStream((bytes) => void (text += Buffer.from(bytes))).numbers(values, 0, values.length, ',').flush();
  expect(text.split(',').map((each) => Math.fround(Number(each)))).toEqual(values.map((value) => value + 0));
});

test('scrubbing in any order gives the bake’s own frames', async () => {
  const rows = rowsIn(await baked(new Simulation(AVIARY), 'csv', range(90, 30)));
  const scrubber = new Scrubber();
  scrubber.open({ ...AVIARY, seed: 5 });
  await scrubber.seek(1, Infinity);
  scrubber.open(AVIARY);
  for (const frame of [90, 1, 48, 47, 0, 49, 89]) {
    const { poses } = await scrubber.seek(frame / 30, Infinity);
    const expected = rows.filter((row) => row.frame === frame).flatMap(({ x, y, z }) => [x, y, z].map(Math.fround));
    expect(poses.flatMap(({ positions }) => [...positions])).toEqual(expected);
  }
  expect(await scrubber.seek(60, -1)).toBeLessThan(0.1);

  // A seek that is given up stops on step 1, and the next wants a moment just before that step.
  scrubber.open(AVIARY);
  const early = await scrubber.seek(0.01, Infinity);
  scrubber.open(AVIARY);
  await scrubber.seek(60, -1);
  expect((await scrubber.seek(0.01, Infinity)).poses).toEqual(early.poses);
});

test('a frame is drawn with the simulation’s own facing and bank', () => {
  const simulation = new Simulation(AVIARY);
  simulation.step(20);
  const [, { instances }] = drawnSpeciesOf(simulation.species, posesOf(simulation));
  const {
    floats: rows,
    schema: { width },
  } = simulation.table(1);
  for (let at = 0; at < rows.length; at += width) {
    const drawn = instances.floats.subarray(rows[at + 3] * instances.stride).subarray(0, 11);
    expect([...drawn]).toEqual(Array.from(rows.subarray(at, at + 11), (value) => expect.closeTo(value, 5)));
  }
});

test('what cannot be baked is refused, with the cause', async () => {
  expect(() => checkFits('glb', 20_001, 1)).toThrow(/limit is 20,000.*USD/);
  expect(() => checkFits('glb', 4000, 20_000)).toThrow(/2 GB.*USD/);
  expect(() => checkFits('csv', 0, 1)).toThrow('no agents');
  expect([checkFits('glb', 10_000, 1000), checkFits('usda', 1e6, 1000)]).toEqual([
    expect.stringContaining('slow'),
    undefined,
  ]);
  const unborn = graph({ life: node('emitter', { rate: 0 }), one: node('species', { count: 2, life: wire('life') }) });
  await expect(baked(new Simulation(unborn), 'glb', range(1, 24))).rejects.toThrow('No agent is alive');
  const read = (timeline) => () => timelineIn(graph({}, { timeline }));
  expect(read({ fps: '30', later: 1 })()).toEqual({ preRoll: 0, fps: 30, firstFrame: 0, lastFrame: 240 });
  expect(read({ fps: 0 })).toThrow('"fps" should be a number from 0.01 to 1,000, not 0');
  expect(read({ preroll: 2 })).toThrow('Did you mean "preRoll"?');
  expect(read({ firstFrame: 300 })).toThrow('before its first');
});
