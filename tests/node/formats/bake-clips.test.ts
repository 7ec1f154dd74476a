import { readFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { bakeInMemory } from '../../../conformance/exports/in-memory';
import { openInThree } from '../../../conformance/exports/three-reader';
import { animatedCastsOf } from '../../../src/bake/animated-casts';
import { bytesOfBake, lossesIn } from '../../../src/bake/formats';
import { loadFlock } from '../../../src/runtime';
import { animal, convert, gapBetween, verticesInThree, verticesOf } from '../../support/animals';
import { graph, node, simulate, wire } from '../../support/graphs';

const timeline = { preRoll: 0, fps: 25, firstFrame: 0, lastFrame: 50 };

/** They stand, and then speed up to a run. */
const herd = (model, count = 3) =>
  graph({
    time: node('time'),
    pace: node('formula', { expression: 'max(t - 0.3, 0) * 3', t: wire('time') }),
    steady: node('constant-speed', { speed: wire('pace') }),
    each: node('individuals', { sizeSpread: 0.2 }),
    herd: node('species', {
      count,
      model,
      size: 1.6,
      movement: 'walk',
      motion: wire('steady'),
      individuals: wire('each'),
    }),
  });
const robot = async () => (await convert(readFileSync('tests/cases/rigs/robot.glb'))).model;

test.each([
  ['a deer', () => animal('deer')],
  ['a smooth robot', robot],
])(
  'a glTF bake of %s is valid, keeps its texture, and in three.js plays each agent’s clips and blends',
  async (_, make) => {
    const document = herd(await make());
    const { file } = await bakeInMemory(simulate(document), { format: 'glb', timeline });
    expect((await validateBytes(new Uint8Array(file))).issues.messages.filter(({ severity }) => severity < 2)).toEqual(
      [],
    );
    const flock = await loadFlock(document);
    const model = await flock.model();
    const root = (await new NodeIO().readBinary(new Uint8Array(file))).getRoot();
    expect(root.listTextures().map((texture) => [...texture.getImage()])).toEqual([
      [...model.parts.find(({ texture }) => texture).texture.bytes],
    ]);
    expect(
      root
        .listMeshes()[0]
        .listPrimitives()[0]
        .listTargets()
        .filter((target) => /graze|Bow/.test(target.getName())),
    ).toEqual([]);

    const { clips, agents, sight } = await openInThree(file);
    expect([clips, agents.length]).toEqual([1, 3]);
    const seen = new Set();
    for (let frame = 10; frame <= 50; frame += 10) {
      flock.step(20);
      sight(frame / 25);
      const poses = flock.agents();
      seen.add(poses.playing.clips[2]).add(poses.playing.blends[2] < 1);
      for (const agent of [0, 2])
        expect(gapBetween(verticesInThree(agents[agent]), verticesOf(model, poses, agent))).toBeLessThan(0.05);
    }
    expect(seen.size).toBe(4);
  },
);

test.each(['glb', 'usda'])('the estimate of a short %s bake counts the body and the objects', async (format) => {
  const simulation = simulate(graph({ birds: node('species', { count: 40 }) }));
  const { file } = await bakeInMemory(simulation, { format, timeline: { ...timeline, lastFrame: 5 } });
  expect(Math.abs(bytesOfBake(format, 40, 6) / file.length - 1)).toBeLessThan(0.15);
});

test('the estimate of a glTF bake’s size follows the clips', async () => {
  const simulation = simulate(herd(await animal('person'), 60));
  const casts = await animatedCastsOf(simulation.species);
  const { file } = await bakeInMemory(simulation, { format: 'glb', timeline });
  expect(Math.abs(bytesOfBake('glb', 60, 51, casts) / file.length - 1)).toBeLessThan(0.15);
  expect(bytesOfBake('glb', 60, 51) / file.length).toBeLessThan(0.5);
});

test('MDD bodies play the clips, USD steps through their poses, and each format says what it loses', async () => {
  const document = herd(await animal('deer'), 1);
  const flock = await loadFlock(document);
  flock.step(100);
  const { file } = await bakeInMemory(simulate(document), { format: 'mdd', timeline, bodies: true });
  const count = file.readInt32BE(4);
  const last = Array.from(
    { length: count },
    (_, at) => new Vector3(...[0, 4, 8].map((lane) => file.readFloatBE(file.length - (at + 1) * 12 + lane))),
  );
  expect(gapBetween(last, verticesOf(await flock.model(), flock.agents(), 0))).toBeLessThan(0.05);

  const usd = String((await bakeInMemory(simulate(document), { format: 'usda', timeline })).file);
  const shown = Array.from(/protoIndices[^}]*/.exec(usd)[0].matchAll(/\[(\d+)\]/g), ([, pose]) => +pose);
  expect(new Set(shown).size).toBeGreaterThan(15);
  expect(Math.max(...shown)).toBeLessThan(usd.match(/def Mesh/g).length);

  const casts = await animatedCastsOf(simulate(document).species);
  const said = (format, bodies) => lossesIn(format, casts, bodies).join(' ');
  expect([said('glb'), said('usda'), said('mdd', true), said('mdd'), said('py'), said('csv')]).toEqual([
    '',
    expect.stringMatching(/no blending.*textures of "herd"/),
    expect.stringMatching(/^The textures of "herd"/),
    expect.stringMatching(/leaves out the clips/),
    expect.stringMatching(/will not play clips.*textures/),
    expect.stringMatching(/leaves out the clips/),
  ]);
});
