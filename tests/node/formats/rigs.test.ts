import { readFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { encode } from 'fast-png';
import { encode as encodeJpeg } from 'jpeg-js';
import { MeshoptEncoder } from 'meshoptimizer';
import { AnimationMixer, Box3, LoopOnce, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { loadInThree } from '../../../conformance/exports/three-reader';
import { person, PERSON_GAITS } from '../../../scripts/models/person.js';
import { sideFilesOf } from '../../../src/cli/side-files';
import { isRigged, unpackModel } from '../../../src/document/packed-model';
import { pictureHeader } from '../../../src/document/picture-header';
import { GraphError } from '../../../src/document/problems';
import { clipNamed } from '../../../src/document/rigs/clip-names';
import { turnModel } from '../../../src/maps/convert-model';
import { agentModelOf } from '../../../src/runtime/model';
import { poseTableOf } from '../../../src/viewport/puppets/pose-table';
import { puppetOf } from '../../../src/viewport/puppets/puppets';
import { convert, gapBetween, verticesInThree } from '../../support/animals';
import { glbOf, modelWith } from '../../support/gltf';
import { graph, node, seeded, simulate } from '../../support/graphs';
import { longTest } from '../../support/long';
import { FUZZ_TIMES, fuzzSeed } from '../../support/seeds';

const ROBOT = new Uint8Array(readFileSync('tests/cases/rigs/robot.glb'));
const MOTH = 'tests/cases/rigs/moth.gltf';
const modelOf = (model, size) => agentModelOf({ size, grounded: false, clips: [] }, model);
const pointsOf = (floats) =>
  Array.from({ length: floats.length / 3 }, (_, at) => new Vector3().fromArray(floats, at * 3));
const edited = async (bytes, change, io = new NodeIO()) => {
  const document = await io.readBinary(bytes);
  await change(document, document.getRoot());
  return io.writeBinary(document);
};

/** The furthest that any frame of a clip lies from what three.js makes of the same animations. */
async function gapFromThree(bytes, clip, names, travel = 0) {
  const { scene, animations } = await loadInThree(bytes);
  const middle = new Box3().setFromPoints(verticesInThree(scene)).getCenter(new Vector3());
  const mixer = new AnimationMixer(scene);
  const played = animations.filter(({ name }) => names.includes(name));
  const start = Math.min(...played.flatMap(({ tracks }) => tracks.map(({ times }) => times[0])));
  const gaps = clip.frames.map((frame, at) => {
    const phase = at / (clip.frames.length - 1);
    for (const each of played)
      Object.assign(mixer.clipAction(each).reset().setLoop(LoopOnce).play(), { clampWhenFinished: true });
    mixer.setTime(start + phase * clip.seconds + 1e-6);
    const theirs = verticesInThree(scene).map((point) => point.sub(middle).sub(new Vector3(0, 0, travel * phase)));
    return gapBetween(pointsOf(frame), theirs);
  });
  expect(gapBetween(pointsOf(clip.frames[0]), pointsOf(clip.frames[clip.frames.length >> 1]))).toBeGreaterThan(0.05);
  return Math.max(...gaps);
}

describe('files from Blender’s exporter', () => {
  test('are skinned as three.js skins them, by cubic, linear and stepped keys, with root motion taken out', async () => {
    const { model, clips, losses } = await convert(ROBOT);
    expect([clips, losses]).toEqual([['Armature|Idle', 'Armature|Run', 'Armature|Walk_Loop', 'Bow'], []]);
    const made = modelOf(model, 2);
    for (const clip of made.clips)
      expect(await gapFromThree(ROBOT, clip, [clip.name], clip.name.endsWith('Run') ? 2.4 : 0)).toBeLessThan(0.001);
    expect(made.clips.map(({ stride }) => +stride.toFixed(2))).toEqual([0, 2.4, 1.2, 0]);
    expect(made.parts.map(({ isFlat, isPixelated, texture }) => [isFlat, isPixelated, texture?.mimeType])).toEqual([
      [true, false, undefined],
      [false, true, 'image/png'],
    ]);
  });

  test('flap with wings that are child nodes and a shape key, whose separate actions become one clip', async () => {
    const { model, losses } = await convert(readFileSync(MOTH), { beside: sideFilesOf(MOTH) });
    const [clip, ...others] = modelOf(model, 1).clips;
    expect([others, clip.stride, losses]).toEqual([
      [],
      0,
      [expect.stringMatching(/also plays "WingLAction", "WingRAction"/)],
    ]);
    const io = new NodeIO();
    const whole = await io.writeBinary(await io.read(MOTH));
    expect(await gapFromThree(whole, clip, ['KeyAction', 'WingLAction', 'WingRAction'])).toBeLessThan(0.001);
  });

  test.each([
    ['Draco', KHRDracoMeshCompression, async () => ({ 'draco3d.encoder': await draco.createEncoderModule() })],
    ['meshopt', EXTMeshoptCompression, () => MeshoptEncoder.ready.then(() => ({ 'meshopt.encoder': MeshoptEncoder }))],
  ])('play the same once compressed with %s', async (_, Extension, dependencies) => {
    const io = new NodeIO().registerExtensions([Extension]).registerDependencies(await dependencies());
    const packed = await edited(ROBOT, (document) => document.createExtension(Extension).setRequired(true), io);
    const [, , walk] = modelOf((await convert(packed)).model, 2).clips;
    expect(await gapFromThree(ROBOT, walk, [walk.name])).toBeLessThan(0.01);
  });

  test.each([1, 2, 3])('are turned to face the way that they walk, from %i quarters off', async (quarters) => {
    const angle = (quarters * Math.PI) / 4;
    const askew = await edited(ROBOT, (_, root) =>
      root
        .listScenes()[0]
        .listChildren()[0]
        .setRotation([0, Math.sin(angle), 0, Math.cos(angle)]),
    );
    const [right, turned] = await Promise.all([convert(ROBOT), convert(askew)]);
    expect(turned.losses).toEqual(['It was turned to face the way that it walks.']);
    const [a, b] = [right, turned].map(({ model }) => pointsOf(modelOf(model, 2).clips[2].frames[3]));
    expect(gapBetween(a, b)).toBeLessThan(0.001);
    expect(
      Math.max(...unpackModel(right.model).map((part, at) => Math.abs(part - unpackModel(turned.model)[at]))),
    ).toBeLessThan(0.001);
  });

  test('turn by hand as a rigid model does, and stand still as trees', async () => {
    const { model } = await convert(ROBOT);
    const [before, after] = [model, turnModel(model)].map((each) => pointsOf(modelOf(each, 2).clips[2].frames[3]));
    expect(
      gapBetween(
        before.map(({ x, y, z }) => new Vector3(z, y, -x)),
        after,
      ),
    ).toBeLessThan(0.001);
    const tree = await convert(ROBOT, { isStill: true });
    expect([isRigged(tree.model), tree.losses.join(' ')]).toEqual([
      false,
      expect.stringMatching(/not play its clips.*textures become/),
    ]);
  });
});

test('a rest pose in other units, and a clip that is acted far away, do not show', async () => {
  const askew = await edited(ROBOT, (document, root) => {
    const [armature] = root.listScenes()[0].listChildren();
    const hold = (animation, path, value) => {
      const accessor = (type, values) => document.createAccessor().setType(type).setArray(Float32Array.from(values));
      const sampler = document
        .createAnimationSampler()
        .setInput(accessor('SCALAR', [1 / 24]))
        .setOutput(accessor('VEC3', value));
      animation
        .addSampler(sampler)
        .addChannel(document.createAnimationChannel().setTargetNode(armature).setTargetPath(path).setSampler(sampler));
    };
    for (const animation of root.listAnimations()) hold(animation, 'scale', armature.getScale());
    hold(root.listAnimations()[2], 'translation', [30, 0, 0]);
    armature.setScale([1, 1, 1]);
  });
  const [right, mended] = await Promise.all(
    [ROBOT, askew].map(async (bytes) => modelOf((await convert(bytes)).model, 2)),
  );
  expect(gapBetween(pointsOf(right.clips[2].frames[5]), pointsOf(mended.clips[2].frames[5]))).toBeLessThan(0.05);
});

test('strides are measured from planted feet, whatever the clips are called', async () => {
  const made = person();
  made.clips.forEach((clip, at) => (clip.name = `Take ${at}`));
  const { clips } = modelOf((await convert(await made.glb())).model, 1.75);
  expect(clips[0].stride).toBe(0);
  expect(clips[1].stride / PERSON_GAITS.walk.stride).toBeCloseTo(1, 1.7);
  expect(Math.abs(clips[2].stride / PERSON_GAITS.run.stride - 1)).toBeLessThan(0.01);
});

test.each([
  ['walk', ['Walk_Back', 'mixamo.com|Walking', 'Crouch Walk'], 1],
  ['fly', ['Glide', 'BirdFlap'], 1],
  ['eat', ['Idle', 'Grazing'], 1],
  ['rest', ['flap', 'perch'], 1],
  ['bow', ['Idle', 'Armature|Bow'], 1],
  ['run', ['Run_Left', 'Prune'], -1],
])('"%s" among %j is clip %i', (wanted, names, index) => expect(clipNamed(names, wanted)).toBe(index));

describe('a texture', () => {
  const textured = async (bytes, mimeType) => {
    const made = modelWith();
    const texture = made.document.createTexture().setImage(bytes).setMimeType(mimeType);
    made.primitive.setMaterial(made.document.createMaterial().setBaseColorTexture(texture));
    made.primitive.setAttribute('TEXCOORD_0', made.accessor('VEC2', new Float32Array(12).fill(0.25)));
    return convert(await glbOf(made));
  };
  const teal = (width, height) => ({
    width,
    height,
    data: new Uint8Array(width * height * 4).map((_, at) => [0, 128, 128, 255][at % 4]),
  });

  test('stays as its own file, and colours the copy that is seen from afar', async () => {
    const bytes = new Uint8Array(encodeJpeg(teal(16, 16), 100).data);
    const { model } = await textured(bytes, 'image/jpeg');
    expect(modelOf(model, 1).parts[0].texture.bytes).toEqual(bytes);
    expect([...unpackModel(model).subarray(3, 6)].map((part) => Math.round(part * 10))).toEqual([0, 5, 5]);
  });

  test('is shrunk if it is too large, and that is said', async () => {
    const { model, losses } = await textured(encode(teal(4096, 4)), 'image/png');
    expect([pictureHeader(modelOf(model, 1).parts[0].texture.bytes).width, losses]).toEqual([
      1024,
      [expect.stringMatching(/shrunk/)],
    ]);
  });
});

test.each([
  [
    /limit of 64 clips/,
    (document, root) => {
      for (let copy = 0; copy < 70; copy++) root.listAnimations()[0].clone();
    },
  ],
  [/not numbers/, (_, root) => root.listAnimations()[2].listSamplers()[0].getOutput().getArray().fill(NaN)],
  [/times of the clip/, (_, root) => root.listAnimations()[2].listSamplers()[0].getInput().getArray().fill(1e9, 1)],
  [/damaged/, (_, root) => root.listMeshes()[0].listPrimitives()[0].getAttribute('JOINTS_0').getArray().fill(200)],
])('a rig is refused with %s', async (message, spoil) => {
  await expect(convert(await edited(ROBOT, spoil))).rejects.toThrow(message);
});

test('what is left out is said', async () => {
  const { losses } = await convert(
    await edited(ROBOT, (document, root) => {
      const [idle] = root.listAnimations();
      const camera = document.createNode();
      const channel = idle.listChannels()[0].clone().setTargetNode(camera);
      document.createAnimation('Dolly').addChannel(channel).addSampler(channel.getSampler());
      root.listMaterials()[0].setAlphaMode('BLEND').setNormalTexture(root.listTextures()[0]);
    }),
  );
  expect(losses.join(' ')).toMatch(/move no part of it are left out: "Dolly".*normal maps.*See-through/);
});

longTest('a heavy morphing model is simplified, and still moves', async () => {
  const at = (row, column) => [Math.cos(column / 17.5), row / 25, Math.sin(column / 17.5)];
  const quad = [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]]; // prettier-ignore
  const tube = Array.from({ length: 11_000 }, (_, cell) =>
    quad.flatMap(([up, round]) => at(Math.floor(cell / 110) + up, (cell % 110) + round)),
  ).flat();
  const { document, accessor, primitive, part } = modelWith(tube);
  primitive.addTarget(
    document.createPrimitiveTarget().setAttribute(
      'POSITION',
      accessor(
        'VEC3',
        Float32Array.from(tube, (value, lane) => (lane % 3 === 1 ? 0 : value)),
      ),
    ),
  );
  const sampler = document
    .createAnimationSampler()
    .setInput(accessor('SCALAR', Float32Array.of(0, 1)))
    .setOutput(accessor('SCALAR', Float32Array.of(0, 1)));
  document
    .createAnimation('swell')
    .addSampler(sampler)
    .addChannel(document.createAnimationChannel().setTargetNode(part).setTargetPath('weights').setSampler(sampler));
  const { model, losses } = await convert(await glbOf({ document }));
  const { indices, clips } = modelOf(model, 4);
  expect(losses).toEqual([expect.stringMatching(/from 22,000 triangles/)]);
  expect(indices.length / 3).toBeGreaterThan(8000);
  expect(pointsOf(clips[0].frames.at(-1)).filter(({ x, z }) => Math.abs(Math.hypot(x, z) - 2) > 0.02)).toEqual([]);
});

describe('damage', () => {
  const times = 40 * FUZZ_TIMES;
  const spoilt = (whole, random, trial, from) => {
    const bytes = whole.slice();
    const at = Math.floor(from + random() * (trial % 2 ? 900 : bytes.length - from));
    bytes[at] = trial % 2 ? 48 + random() * 10 : random() * 256;
    return bytes;
  };

  test('to a packed rig leaves a model that plays, or one that stands still with a warning', async () => {
    const whole = new Uint8Array(Buffer.from((await convert(ROBOT)).model.data, 'base64'));
    const random = seeded(fuzzSeed(7));
    const outcomes = new Set();
    for (let trial = 0; trial < times; trial++) {
      const bytes = spoilt(whole, random, trial, Buffer.from(whole).indexOf('{"size"'));
      const model = { name: 'robot.glb', data: Buffer.from(bytes).toString('base64') };
      const simulation = simulate(graph({ one: node('species', { count: 2, movement: 'walk', model }) }));
      simulation.step(2);
      const puppet = puppetOf(simulation.species[0].look);
      expect(simulation.table(0).floats.every(Number.isFinite)).toBe(true);
      if (puppet) expect(poseTableOf(puppet, []).every(Number.isFinite)).toBe(true);
      else
        expect(simulation.advice().map(({ message }) => message)).toEqual([
          expect.stringMatching(/damaged.*drawn still/),
        ]);
      outcomes.add(!puppet);
    }
    expect(outcomes.size).toBe(2);
    const cut = { name: 'robot.glb', data: Buffer.from(whole.slice(0, -9)).toString('base64') };
    expect(() => simulate(graph({ one: node('species', { model: cut }) }))).toThrow(/cut off or damaged/);
  });

  test('to a rigged file is read or refused in words', async () => {
    const random = seeded(fuzzSeed(8));
    for (let trial = 0; trial < times / 2; trial++) {
      const outcome = await convert(spoilt(ROBOT, random, trial, Math.floor(random() * 6000))).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(GraphError);
      else
        expect(
          modelOf(outcome.model, 1).clips.every(({ frames }) => frames.every((frame) => frame.every(Number.isFinite))),
        ).toBe(true);
    }
  });
});
