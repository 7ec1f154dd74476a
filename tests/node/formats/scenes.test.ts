import { readFileSync } from 'node:fs';
import { Logger, NodeIO } from '@gltf-transform/core';
import * as extensions from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { encode } from 'fast-png';
import { encode as encodeJpeg } from 'jpeg-js';
import { validateBytes } from 'gltf-validator';
import { MeshoptEncoder } from 'meshoptimizer';
import { Box3 } from 'three';
import { USDLoader } from 'three/examples/jsm/loaders/USDLoader.js';
import { describe, expect, test } from 'vitest';
import { bakeInMemory } from '../../../conformance/exports/in-memory';
import { placeMesh, unpackMesh } from '../../../src/document/mesh-shape';
import { unpackScene } from '../../../src/document/packed-mesh';
import { GraphError } from '../../../src/document/problems';
import { sideFilesAmong } from '../../../src/formats/gltf-links';
import { importScene } from '../../../src/formats/scenes/import-scene';
import { gltfOf, modelWith } from '../../support/gltf';
import { graph, node, seeded, simulate } from '../../support/graphs';
import { IS_LONG } from '../../support/long';
import { boxTriangles, meshFile } from '../../support/meshes';
import { FUZZ_TIMES, fuzzSeed } from '../../support/seeds';

/** From Blender's exporter: a paved yard, a brick cube and its mirror image, a ball, a fence, a pane and a cone. */
const YARD = new Uint8Array(readFileSync('tests/samples/blender-yard.glb'));
const CUBE = boxTriangles([0, 0, 0], [1, 1, 1]).flat(2);
const PNG = encode({ width: 2, height: 2, data: new Uint8Array(16).fill(200) });
const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.ERROR)).registerExtensions(extensions.ALL_EXTENSIONS);

const read = async ({ document }) => importScene('a.glb', await io.writeBinary(document));
const readJson = (json, files = []) =>
  importScene('a.gltf', new TextEncoder().encode(JSON.stringify(json)), sideFilesAmong(files));
const near = (numbers, digits = 3) => [...numbers].map((number) => expect.closeTo(number, digits));

/** Positive for closed shapes that face outwards. */
function volumeOf({ positions, indices }) {
  let sum = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(indices[at + corner] * 3));
    for (const [x, y, z] of [[0, 1, 2], [1, 2, 0], [2, 0, 1]]) sum += a[x] * (b[y] * c[z] - b[z] * c[y]); // prettier-ignore
  }
  return sum / 6;
}

function textured(image = PNG, mimeType = 'image/png') {
  const model = modelWith([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  const texture = model.document.createTexture('bricks').setImage(image).setMimeType(mimeType);
  const material = model.document.createMaterial().setBaseColorTexture(texture);
  model.primitive.setMaterial(material);
  model.primitive.setAttribute('TEXCOORD_0', model.accessor('VEC2', Float32Array.of(0, 0, 1, 0, 0, 1)));
  return { ...model, material, texture };
}

async function compressedYard(Extension) {
  await MeshoptEncoder.ready;
  io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder });
  const document = await io.readBinary(YARD);
  document.createExtension(Extension).setRequired(true);
  return io.writeBinary(document);
}

describe('a scene from Blender', () => {
  test('keeps its size, place, pictures and kinds of material, and says what it loses', async () => {
    const { file, triangles, textures, bounds, leftOut } = await importScene('yard.glb', YARD);
    expect([triangles, textures]).toEqual([264, 3]);
    expect(bounds).toEqual({ low: near([-20, 0, -20]), high: near([20, 12, 20]) });
    expect(leftOut).toEqual(['Left out: 1 light, 1 camera and 1 animation.']);
    const { parts, materials } = unpackScene(file);
    expect(new Set(materials.map(({ alpha }) => alpha))).toEqual(new Set(['opaque', 'mask', 'blend']));
    expect(parts.filter(({ copies }) => copies.length === 24)).toHaveLength(1);
    // Only the ball is shaded smoothly.
    expect(parts.filter(({ normals }) => normals).map(({ indices }) => indices.length / 3)).toEqual([224]);
  });

  test.each([
    ['Draco', extensions.KHRDracoMeshCompression],
    ['meshopt', extensions.EXTMeshoptCompression],
  ])('is the same through %s', async (_, Extension) => {
    const [plain, packed] = await Promise.all(
      [YARD, await compressedYard(Extension)].map((bytes) => importScene('', bytes)),
    );
    expect(packed.triangles).toBe(264);
    expect(volumeOf(unpackMesh(packed.file))).toBeCloseTo(volumeOf(unpackMesh(plain.file)), 0);
  });

  test('is the same with its files beside it, under escaped names', async () => {
    const document = await io.readBinary(YARD);
    document
      .getRoot()
      .listTextures()
      .forEach((texture, at) => texture.setURI(`maps/brické ${at}.png`));
    const { json, resources } = await io.writeJSON(document, { basename: 'my yard' });
    for (const each of [...json.buffers, ...json.images]) each.uri = encodeURI(decodeURI(each.uri));
    const files = Object.entries(resources).map(
      ([path, bytes]) => new File([bytes], decodeURI(path).split('/').at(-1)),
    );
    expect((await readJson(json, files)).file.data).toBe((await importScene('', YARD)).file.data);
    const bare = await readJson(
      json,
      files.filter(({ name }) => name.endsWith('.bin')),
    );
    expect(bare.leftOut[1]).toMatch(/not found beside it are left out: .*"maps\/brické 1.png"/);
    await expect(readJson(json)).rejects.toThrow('another file, "my yard.bin"');
  });
});

describe('the shapes of a scene', () => {
  test('follow their nodes, and face outwards in a mirror', async () => {
    const model = modelWith(CUBE);
    model.part.setScale([-2, 1, 1]).setTranslation([1, 0, 0]);
    const quarter = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
    model.scene.addChild(
      model.document.createNode().setRotation(quarter).setTranslation([0, 5, 0]).addChild(model.part),
    );
    const { file, bounds } = await read(model);
    expect(bounds).toEqual({ low: near([0, 5, -1]), high: near([1, 6, 1]) });
    expect(volumeOf(placeMesh(file, { position: [3, 0, 0], yaw: 1, scale: 2 }))).toBeCloseTo(16, 3);
  });

  function instanced(count, positions = CUBE) {
    const model = modelWith(positions);
    const places = new Float32Array(count * 3).map((_, at) => (at % 3 === 0 ? at : 0));
    const copies = model.document.createExtension(extensions.EXTMeshGPUInstancing).createInstancedMesh();
    model.part.setExtension(
      'EXT_mesh_gpu_instancing',
      copies.setAttribute('TRANSLATION', model.accessor('VEC3', places)),
    );
    return model;
  }

  test('are kept once, however often they are placed', async () => {
    const model = instanced(100);
    model.part.setScale([2, 1, 1]);
    const { file, triangles, bounds } = await read(model);
    expect([triangles, bounds.high[0], unpackScene(file).parts.length]).toEqual([1200, 596, 1]);
    await expect(read(instanced(90_000))).rejects.toThrow('1,080,000 triangles, which is more than the limit');
    await expect(read(instanced(100_001, CUBE.slice(0, 9)))).rejects.toThrow('limit of 100,000 parts');
  });

  test.each([
    ['strip', 5, [0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1]],
    ['fan', 6, [0, 0, 1, 1, 0, 1, 1, 1, 1, 0, 1, 1]],
  ])('may be a %s', async (_, mode, positions) => {
    const model = modelWith(positions);
    model.primitive.setMode(mode);
    expect(volumeOf(unpackMesh((await read(model)).file))).toBeCloseTo(1 / 3);
  });

  test.each([
    ['quantised', (accessor) => accessor.setNormalized(true), -4],
    ['sparse', (accessor) => accessor.setSparse(true), -131_068],
  ])('may be %s', async (_, mark, low) => {
    const model = modelWith();
    model.document.createExtension(extensions.KHRMeshQuantization).setRequired(true);
    const levels = Int16Array.from(CUBE, (side) => side * -32_767);
    model.primitive.setAttribute('POSITION', mark(model.accessor('VEC3', levels)));
    model.part.setScale([4, 4, 4]);
    expect((await read(model)).bounds).toEqual({ low: [low, low, low], high: near([0, 0, 0]) });
  });

  test('stand in the pose of their joints and morph weights', async () => {
    const model = modelWith(CUBE);
    const { document, primitive, accessor, part, scene } = model;
    const joint = document.createNode().setTranslation([0, 7, 0]);
    scene.addChild(joint);
    part.setTranslation([50, 0, 0]).setSkin(document.createSkin().addJoint(joint)).getMesh().setWeights([0.5]);
    primitive.setAttribute('JOINTS_0', accessor('VEC4', new Uint8Array(144)));
    primitive.setAttribute(
      'WEIGHTS_0',
      accessor(
        'VEC4',
        new Float32Array(144).map((_, at) => +(at % 4 === 0)),
      ),
    );
    primitive.addTarget(
      document.createPrimitiveTarget().setAttribute('POSITION', accessor('VEC3', Float32Array.from(CUBE))),
    );
    const { bounds, leftOut } = await read(model);
    expect(bounds).toEqual({ low: [0, 7, 0], high: [1.5, 8.5, 1.5] });
    expect(leftOut).toEqual([expect.stringContaining('stand still')]);
  });

  test('keep their millimetres far from the origin', async () => {
    const model = modelWith(CUBE.map((side) => side * 0.003));
    model.part.setTranslation([6_000_000.001, 0, 0]);
    const { positions } = placeMesh((await read(model)).file, { position: [-6e6, 0, 0], yaw: 0, scale: 1 });
    expect([...new Set(positions.filter((_, at) => at % 3 === 0))].toSorted((a, b) => a - b)).toEqual(
      near([0.001, 0.004], 6),
    );
  });

  test('are those of the scene that the file opens with', async () => {
    const model = modelWith(CUBE);
    const { document, primitive } = model;
    const wire = document.createMesh().addPrimitive(primitive).addPrimitive(primitive.clone().setMode(1));
    const other = document.createScene('Night').addChild(document.createNode().setMesh(wire).setScale([3, 3, 3]));
    document.getRoot().setDefaultScene(other);
    const { bounds, leftOut } = await read(model);
    expect(bounds.high).toEqual([3, 3, 3]);
    expect(leftOut).toEqual([expect.stringMatching(/2 scenes.*"Night"/), 'Left out: 1 set of lines.']);
  });
});

describe('a base texture', () => {
  test('is laid on as its transform says', async () => {
    const model = textured();
    const transform = model.document.createExtension(extensions.KHRTextureTransform).createTransform();
    transform
      .setOffset([0, 1])
      .setRotation(Math.PI / 2)
      .setScale([0.5, 0.25]);
    model.material.getBaseColorTextureInfo().setExtension('KHR_texture_transform', transform);
    // As in the extension's own example, u then runs up the picture, and v to the right.
    expect([...unpackScene((await read(model)).file).parts[0].uvs]).toEqual(near([0, 1, 0, 0.5, 0.25, 1]));
  });

  test('may be WebP', async () => {
    const webp = new Uint8Array(Buffer.from('UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==', 'base64'));
    const model = textured(webp, 'image/webp');
    model.document.createExtension(extensions.EXTTextureWebP).setRequired(true);
    expect(unpackScene((await read(model)).file).pictures).toEqual([webp]);
  });

  test('is left out by name if it is KTX2 or too large, as other maps are', async () => {
    const ktx = textured(
      Uint8Array.from({ length: 99 }, (_, at) => '«KTX 20»'.charCodeAt(at)),
      'image/ktx2',
    );
    ktx.document.createExtension(extensions.KHRTextureBasisu).setRequired(true);
    ktx.material.setNormalTexture(ktx.texture);
    const { leftOut, textures } = await read(ktx);
    expect(leftOut).toEqual(['Textures in KTX2 are left out: "bricks".', expect.stringContaining('normal maps')]);
    expect(textures).toBe(0);
    const jpeg = encodeJpeg({ width: 8, height: 8, data: new Uint8Array(256).fill(90) }).data;
    expect((await read(textured(jpeg, 'image/jpeg'))).textures).toBe(1);
    for (const damaged of [PNG.with(44, ~PNG[44]), PNG.slice(0, 46), jpeg.subarray(0, -4)])
      expect(await read(textured(damaged))).toMatchObject({
        textures: 0,
        leftOut: [expect.stringContaining('damaged')],
      });
    expect((await read(textured(PNG.with(17, 1)))).leftOut[0]).toMatch(/over 8,192 pixels a side/);
  });

  test('is never fetched from a URL', async () => {
    const json = await gltfOf(textured());
    json.images[0].uri = 'https://example.invalid/bricks.png';
    expect((await readJson(json, [new File([PNG], 'bricks.png')])).textures).toBe(0);
  });
});

describe('a damaged file', () => {
  const ROUNDS = (IS_LONG ? 1000 : 20) * FUZZ_TIMES;
  const random = seeded(fuzzSeed(20));
  const below = (most) => Math.floor(random() * most);

  async function expectReadOrRefused(work) {
    const outcome = await work().catch((error) => error);
    if (outcome instanceof Error) return expect(outcome).toBeInstanceOf(GraphError);
    const { positions, indices } = placeMesh(outcome, { position: [0, 0, 0], yaw: 0, scale: 1 });
    expect(positions.every(Number.isFinite) && indices.every((vertex) => vertex * 3 < positions.length)).toBe(true);
  }

  function scrambled(bytes, from = 0) {
    const copy = bytes.slice();
    for (let left = 1 + below(4); left > 0; left--) copy[from + below(copy.length - from)] = below(256);
    return copy;
  }

  test('is read soundly or refused in words', async () => {
    const whole = await gltfOf({ document: await io.readBinary(YARD) });
    const odd = [-1, 0, 1, 7, 0.5, 1e9, 1e300, null, 'a', [], {}];
    const files = [
      YARD,
      await compressedYard(extensions.KHRDracoMeshCompression),
      await compressedYard(extensions.EXTMeshoptCompression),
    ];
    const numbers = JSON.stringify(whole).split(/(?<=[:,[])(-?[\d.]+)(?=[,\]}])/);
    for (let round = 0; round < ROUNDS; round++) {
      const text = numbers.with(1 + 2 * below(numbers.length >> 1), JSON.stringify(odd[below(odd.length)])).join('');
      await expectReadOrRefused(async () => placeable(await readJson(JSON.parse(text))));
      const bytes = files[round % 3];
      await expectReadOrRefused(async () => placeable(await importScene('', scrambled(bytes, bytes.length >> 1))));
    }
  });

  function placeable({ file }) {
    placeMesh(file, { position: [0, 0, 0], yaw: 0, scale: 1 });
    return file;
  }

  test('in a graph is read soundly or refused in words', async () => {
    const bytes = new Uint8Array(Buffer.from((await importScene('', YARD)).file.data, 'base64'));
    for (let round = 0; round < ROUNDS * 8; round++) {
      const data = Buffer.from(scrambled(round % 5 ? bytes : bytes.slice(0, 1 + below(bytes.length)))).toString(
        'base64',
      );
      await expectReadOrRefused(async () => placeable({ file: { data } }));
    }
  });

  test('of Draco is refused before it is decoded, if it claims too much', async () => {
    const bytes = Buffer.from(await compressedYard(extensions.KHRDracoMeshCompression));
    bytes.set([4, 255, 255, 255, 7], bytes.indexOf('DRACO') + 12);
    await expect(importScene('', new Uint8Array(bytes))).rejects.toThrow('unpacks to more than the limit');
  });
});

describe('a Mesh node', () => {
  const file = meshFile(boxTriangles([100, 0, 0], [104, 4, 4]));
  const messagesOf = (inputs) => {
    const simulation = simulate(graph({ hut: node('mesh', inputs) }));
    simulation.scene();
    return [...simulation.warnings(), ...simulation.advice()].map(({ message }) => message);
  };

  test('is judged to be outside the world by its triangles, and not by its origin', () => {
    expect(messagesOf({ file })).toEqual([expect.stringContaining('wholly outside the world')]);
    expect(messagesOf({ file, position: [-100, 0, 0] })).toEqual([]);
    expect(messagesOf({})).toEqual([expect.stringContaining('no file')]);
  });

  test('is named when its file is damaged', () => {
    const data = file.data.slice(0, -24) + '/'.repeat(20) + file.data.slice(-4);
    expect(() => messagesOf({ file: { name: 'a', data } })).toThrow(/node "hut", input "file": .*damaged/);
  });

  test('counts with all the others towards the limit', () => {
    const many = meshFile(Array.from({ length: 100 }, () => boxTriangles([0, 0, 0], [1, 1, 1])).flat());
    const nodes = Object.fromEntries(Array.from({ length: 834 }, (_, at) => [`m${at}`, node('mesh', { file: many })]));
    expect(() => simulate(graph(nodes))).toThrow('limit of 1,000,000 triangles');
  });
});

describe('a bake', () => {
  const timeline = { preRoll: 0, fps: 24, firstFrame: 0, lastFrame: 1 };
  const placed = { position: [5, 1, 0], turn: 90, scale: 0.5 };
  const baked = async (file, request, inputs = placed) => {
    const document = graph({
      yard: node('mesh', { file, ...inputs }),
      birds: node('species', { count: 1, size: 0.01 }),
    });
    return new Uint8Array((await bakeInMemory(simulate(document), { timeline, ...request })).file);
  };
  const sceneIn = async (bytes) => {
    const document = await io.readBinary(bytes);
    document
      .getRoot()
      .listNodes()
      .find((each) => each.getName() === 'birds')
      .dispose();
    return read({ document });
  };

  test('as glTF holds the mesh where its node puts it, with its textures', async () => {
    const yard = await importScene('', YARD);
    const bytes = await baked(yard.file, { format: 'glb' });
    expect((await validateBytes(bytes)).issues).toMatchObject({ numErrors: 0, numWarnings: 0 });
    const again = await sceneIn(bytes);
    expect(again).toMatchObject({ triangles: 264, bounds: { low: near([-5, 1, -10]), high: near([15, 7, 10]) } });
    expect(new Set(unpackScene(again.file).pictures)).toEqual(new Set(unpackScene(yard.file).pictures));
    await expect(sceneIn(await baked(yard.file, { format: 'glb', meshes: false }))).rejects.toThrow('no triangles');
    await expect(sceneIn(await baked(yard.file, { format: 'glb' }, { look: 'hidden' }))).rejects.toThrow(
      'no triangles',
    );
  });

  test('as glTF keeps a copy that its parents have skewed', async () => {
    const model = modelWith(CUBE);
    model.part.setRotation([0, 0, Math.sin(Math.PI / 8), Math.cos(Math.PI / 8)]);
    model.scene.addChild(model.document.createNode().setScale([-4, 1, 1]).addChild(model.part));
    const before = await read(model);
    const after = await sceneIn(await baked(before.file, { format: 'glb' }, {}));
    expect(after.bounds).toEqual({ low: near(before.bounds.low), high: near(before.bounds.high) });
    expect(volumeOf(unpackMesh(after.file))).toBeCloseTo(4, 3);
  });

  test('as USD holds the mesh where its node puts it', async () => {
    const text = new TextDecoder().decode(
      await baked(meshFile(boxTriangles([0, 0, 0], [2, 4, 8])), { format: 'usda' }),
    );
    const { min, max } = new Box3().setFromObject(new USDLoader().parse(text).getObjectByName('yard'));
    expect([...min.toArray(), ...max.toArray()]).toEqual(near([5, 1, -1, 9, 3, 0]));
  });
});

test('a place that was written as null, as NaN is, is not taken for 0', async () => {
  const json = await gltfOf(modelWith());
  json.nodes[0].translation = [NaN, 0, 2];
  await expect(readJson(json)).rejects.toThrow('place of one of its nodes is not a number');
});
