import { WebIO } from '@gltf-transform/core';
import { describe, expect, test } from 'vitest';
import { bake } from '../../../src/bake/bake';
import { importAgents } from '../../../src/features/individuals/import-agents';
import IndividualsService from '../../../src/features/individuals/service';
import { loadFlock } from '../../../src/runtime';
import { Simulation } from '../../../src/simulation/simulation';
import { readAgentFile } from '../../../src/study/agent-file';
import { deerGraph, exampleGraph } from '../../support/game';
import { graph, node, threeRules, wire } from '../../support/graphs';

const csvOf = (simulation) => new IndividualsService({ simulation }).csv();
const started = (document, text) =>
  new Simulation(document, { start: readAgentFile(text, new Simulation(document).species).species });
const after = (steps, simulation) => (simulation.step(steps), simulation);
const withoutClock = (text) => text.replace(/^[^,]*,[^,]*,/gm, '');

const SHOT = `id,x,y,z,vx,vy,vz,Social Rank,mood,home.x,home.z,Health
70,1,0,2,0,0,0,3,REST,4,6,
4,5,0,6,0,0,0,,1,,,12.5
`;

test('a start file gives any value, and what follows from it', () => {
  expect(csvOf(started(deerGraph(), SHOT)).split('\n')).toEqual([
    'step,time,species,id,x,y,z,vx,vy,vz,social rank,health,home.x,home.y,home.z,inner/tired,mood,pride',
    '0,0,deer,4,5,0,6,0,0,0,7,12.5,1,2,3,0,flee,7',
    '0,0,deer,70,1,0,2,0,0,0,3,100,4,0,6,0,rest,3',
    '',
  ]);
  expect(() => started(deerGraph(), SHOT.replace('REST', 'rets'))).toThrow(/Row 2: .*Did you mean "rest"/);
});

test('awkward names stay text and come back, and a species is given only what it holds', () => {
  const nodes = {
    x: node('memory', { start: 3e38 }),
    '=sum': node('modes', { names: '@home, -1' }),
    Energy: node('memory', { start: 2 }),
    fed: node('attribute', { name: 'energy', fallback: 5 }),
    own: node('memory', { start: 4 }),
    elk: node('species', { count: 1, mass: wire('own') }),
    'a,b': node('species', { count: 1 }),
  };
  const text = csvOf(new Simulation(graph(nodes)));
  expect(text).toContain(`,energy,"'=sum",Energy.value,x.value,own\n`);
  expect(text).toContain(`,5,"'@home",2,3.00000001e+38,\n`);
  const edited = text.replace(`,5,"'@home",2,3.00000001e+38,\n`, `,6,"'-1",8,1,\n`);
  expect(csvOf(started(graph(nodes), edited))).toBe(edited);
  const { warnings } = readAgentFile(edited.replace(',8,1,', ',8,1,9'), new Simulation(graph(nodes)).species);
  expect(warnings).toEqual([expect.stringContaining('"a,b" has no "own"')]);
});

describe("the editor's import", () => {
  const pushed = threeRules({ birds: { count: 30, maxSpeed: wire('pace') }, world: { size: [12, 8, 12] } });
  pushed.nodes.pace = node('attribute', { name: 'speed', fallback: wire('dice') });
  pushed.nodes.dice = node('random', { low: 2, high: 9 });

  test.each([
    ['boids with an attribute', pushed],
    ['wolves and sheep', exampleGraph('wolf-sheep-grass')],
    ['a herd on hills', exampleGraph('grazing-herd')],
  ])('of %s gives the run of --start', (_, document) => {
    const written = csvOf(after(30, new Simulation({ ...document, seed: 9 })));
    const [header, ...rows] = written.trim().split('\n');
    const text = [header, ...rows.filter((row, at) => at % 5 > 0).reverse()].join('\n');
    const imported = importAgents(document, text);
    expect(imported.warnings).toEqual([]);
    expect(withoutClock(csvOf(started(document, written)))).toBe(withoutClock(written));
    expect(csvOf(after(60, new Simulation(imported.document)))).toBe(csvOf(after(60, started(document, text))));
  });

  test('keeps values from a file that has only x and z, and says when the graph has lost their node', async () => {
    const { document } = importAgents(deerGraph(), 'x,z,rank,mood\n1,2,3,flee\n4,5,,');
    const flock = await loadFlock(document);
    expect([...flock.values('pride'), ...flock.values('mood')]).toEqual([3, 7, 1, 0]);
    const patched = { ...document, nodes: { ...document.nodes, mood: node('modes', { names: 'a, b' }) } };
    expect((await loadFlock(patched)).problems.map(({ message }) => message).join()).toContain('cannot hold "flee"');
  });

  test('leaves a game no id to give twice', async () => {
    const flock = await loadFlock(importAgents(deerGraph(), SHOT).document);
    expect([...flock.agents().ids, ...flock.spawn([{ position: [0, 0, 0] }])]).toEqual([4, 70, 71]);
  });
});

describe('a bake holds the values', () => {
  async function baked(format) {
    const pieces = [];
    const openScratch = () => {
      let kept = Buffer.alloc(0);
      return {
        append: (bytes) => void (kept = Buffer.concat([kept, bytes])),
        read: (offset, length) => Uint8Array.from(kept.subarray(offset, offset + length)),
      };
    };
    const timeline = { preRoll: 0, fps: 5, firstFrame: 0, lastFrame: 2 };
    const sink = { write: (bytes) => void pieces.push(bytes), openScratch, progress() {} };
    await bake(started(deerGraph(), SHOT), { format, timeline, values: true }, sink);
    return Buffer.concat(pieces);
  }

  test('as columns of a CSV', async () => {
    expect(String(await baked('csv'))).toMatch(/\n2,0.4,deer,4,5,0,6,.*,7,12.5,1,2,3,20,graze,7\n/);
  });

  test('as primvars in USD', async () => {
    const text = String(await baked('usda')).replace(/\s+/g, ' ');
    expect(text).toContain('int[] primvars:mood.timeSamples = { 0: [1,2], 1: [0,2], 2: [0,2], }');
    expect(text).toContain('float3[] primvars:home.timeSamples = { 0: [(1,2,3),(4,0,6)],');
    expect(text).toContain('float[] primvars:inner_tired.timeSamples = { 0: [0,0], 1: [10,10], 2: [20,20], }');
  });

  test('as extras in glTF', async () => {
    const nodes = (await new WebIO().readBinary(new Uint8Array(await baked('glb')))).getRoot().listNodes();
    const { values, changes } = nodes.find((each) => each.getName() === 'deer-4').getExtras();
    expect(values).toMatchObject({ 'social rank': 7, health: 12.5, home: [1, 2, 3], mood: 'flee' });
    expect(changes).toEqual({
      mood: { frames: [1], values: ['graze'] },
      'inner/tired': { frames: [1, 2], values: [10, 20] },
    });
  });
});
