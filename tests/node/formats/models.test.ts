import { describe, expect, test, vi } from 'vitest';
import { convertModel, turnModel } from '../../../src/features/model/convert';
import { GraphError } from '../../../src/document/problems';
import { bodyOf } from '../../../src/viewport/shapes/models';
import { placeTreesAndTowns } from '../../../src/viewport/shapes/props';
import { DART, glbOf, gltfOf, modelWith } from '../../support/gltf';
import { graph, node, seeded, simulate, wire } from '../../support/graphs';
import { fuzzSeed } from '../../support/seeds';

const convert = (content, decode) => convertModel(new File([content], 'dart.glb'), decode);
const lookOf = (model) => simulate(graph({ birds: node('species', { count: 1, model }) })).species[0].look;
const rounded = (values) => values.map((value) => Math.round(value * 1000) / 1000 + 0);
const cornersOf = ({ floats }) =>
  Array.from({ length: floats.length / 14 }, (_, at) => rounded(floats.slice(at * 14, at * 14 + 7)));
const bodyFrom = async (content, decode) => cornersOf(bodyOf(lookOf((await convert(content, decode)).model)).mesh());

describe('a model of your own', () => {
  test('is one body long with its nose ahead, wherever and however large it was made', async () => {
    const made = modelWith();
    made.part.setScale([50, 50, 50]).setTranslation([900, -20, 4]);
    const corners = await bodyFrom(await glbOf(made));
    expect(corners[0].slice(0, 3)).toEqual([0.5, -0.125, 0]);
    // glTF's −x is the model's right, which is a body's z.
    expect(corners[1].slice(0, 3)).toEqual([-0.5, -0.125, 0.25]);
    expect(corners.map((corner) => corner[6])).toEqual(Array(6).fill(0));
  });

  test('turns a quarter at a time, and four turns give the same bytes', async () => {
    const { model } = await convert(await glbOf(modelWith()));
    expect(cornersOf(bodyOf(lookOf(turnModel(model))).mesh())[0].slice(0, 3)).toEqual([0, -0.25, -1]);
    expect([1, 2, 3, 4].reduce(turnModel, model)).toEqual(model);
  });

  test('stands on its foot as a tree, one tall', async () => {
    const { model } = await convert(await glbOf(modelWith()));
    const nodes = {
      wood: node('forest', { model }),
      land: node('terrain', { features: wire('wood'), resolution: 17 }),
    };
    const { scenery, ground } = simulate(graph(nodes)).scene();
    const [batch, ...others] = scenery.flatMap((item) => placeTreesAndTowns(item, ground));
    const heights = cornersOf(batch.shape.mesh()).map(([, y]) => y);
    expect([others.length, Math.min(...heights), Math.max(...heights)]).toEqual([0, 0, 1]);
  });

  test('multiplies the colours of material, vertices and texture, in linear light', async () => {
    const made = modelWith();
    const texture = made.document.createTexture().setImage(new Uint8Array(8)).setMimeType('image/png');
    made.primitive
      .setMaterial(made.document.createMaterial().setBaseColorFactor([0.5, 1, 1, 1]).setBaseColorTexture(texture))
      .setAttribute(
        'COLOR_0',
        made
          .accessor(
            'VEC3',
            new Uint8Array(18).map((_, at) => (at % 3 === 1 ? 0 : 255)),
          )
          .setNormalized(true),
      )
      .setAttribute('TEXCOORD_0', made.accessor('VEC2', new Float32Array(12).fill(0.75)));
    const picture = { width: 2, height: 1, data: [0, 0, 0, 255, 255, 255, 51, 255] };
    expect((await bodyFrom(await glbOf(made), async () => picture))[0].slice(3)).toEqual([0.737, 0, 0.2, 1]);
  });

  test('follows its joints to their rest pose', async () => {
    const made = modelWith();
    const bone = made.document.createNode().setRotation([0, 1, 0, 0]);
    made.scene.addChild(bone);
    made.part.setSkin(made.document.createSkin().addJoint(bone));
    made.primitive.setAttribute('JOINTS_0', made.accessor('VEC4', new Uint8Array(24))).setAttribute(
      'WEIGHTS_0',
      made.accessor(
        'VEC4',
        new Float32Array(24).map((_, at) => +(at % 4 === 0)),
      ),
    );
    expect((await bodyFrom(await glbOf(made)))[0][0]).toBe(-0.5);
  });

  test('is the same from a .gltf with a byte order mark, whose linked texture is not fetched', async () => {
    const fetched = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('fetched'));
    const json = await gltfOf(modelWith());
    const plain = await convert(await glbOf(modelWith()));
    expect((await convert(`\ufeff${JSON.stringify(json, null, 2).replaceAll('\n', '\r\n')}`)).model).toEqual(
      plain.model,
    );
    json.meshes[0].primitives[0].material = 0;
    json.meshes[0].primitives[0].attributes.TEXCOORD_0 = 0;
    const materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }];
    const linked = { ...json, materials, textures: [{ source: 0 }], images: [{ uri: 'feathers.png' }] };
    expect((await convert(JSON.stringify(linked))).losses).toEqual([
      expect.stringMatching(/not found beside it.*feathers.png/),
    ]);
    expect(fetched).not.toHaveBeenCalled();
    fetched.mockRestore();
  });

  test('is simplified to the cap, and keeps its shape', async () => {
    const at = (row, column) => [Math.cos(column / 17.5), row / 25, Math.sin(column / 17.5)];
    const tube = Array.from({ length: 100 * 110 }, (_, quad) => {
      const row = Math.floor(quad / 110);
      const column = quad % 110;
      return [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]].flatMap(([up, round]) => at(row + up, column + round)); // prettier-ignore
    });
    const { model, losses } = await convert(await glbOf(modelWith(tube.flat())));
    const corners = cornersOf(bodyOf(lookOf(model)).mesh());
    expect(losses[0]).toMatch(/from 22,000 triangles/);
    expect(corners.length / 3).toBeLessThanOrEqual(20_000);
    expect(corners.length / 3).toBeGreaterThan(5000);
    expect(corners.filter(([x, , z]) => Math.abs(Math.hypot(x, z) - 0.25) > 0.015)).toEqual([]);
  });

  test.each([
    [/extension "ACME_shapes"/, (json) => (json.extensionsRequired = ['ACME_shapes'])],
    [/another file, "dart.bin"/, (json) => (json.buffers[0].uri = 'dart.bin')],
    [/not glTF 2.0/, (json) => (json.asset.version = '1.0')],
    [/no triangles/, (json) => (json.meshes[0].primitives[0].mode = 0)],
    [/limit of 8,000,000/, (json) => json.accessors.push({ count: 2 ** 31, type: 'VEC3', componentType: 5126 })],
    [
      /pictures claim/,
      (json) =>
        (json.images = Array.from({ length: 99 }, () => ({
          bufferView: json.bufferViews.push({ buffer: 0, byteLength: 1e6 }) - 1,
        }))),
    ],
    [
      /100,000 parts/,
      (json) => {
        json.meshes[0].primitives = Array.from({ length: 400 }, () => ({ attributes: {} }));
        json.nodes = Array.from({ length: 400 }, () => ({ mesh: 0 }));
      },
    ],
    [/in a circle/, (json) => (json.nodes[0].children = [0])],
    [/damaged/, (json) => (json.nodes[0].mesh = json.accessors[0].bufferView = 9)],
  ])('is refused with %s', async (message, spoil) => {
    const json = await gltfOf(modelWith());
    spoil(json);
    await expect(convert(JSON.stringify(json))).rejects.toThrow(message);
  });

  test('is read or refused in words, however its file is cut or scrambled', async () => {
    const whole = await glbOf(modelWith(DART));
    const random = seeded(fuzzSeed(5));
    for (let trial = 0; trial < 80; trial++) {
      const bytes = whole.slice(0, trial % 4 === 0 ? random() * whole.length : undefined);
      bytes[Math.floor(random() * bytes.length)] = trial % 2 ? 48 + random() * 10 : random() * 256;
      const outcome = await convert(bytes).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(GraphError);
      else expect(bodyOf(lookOf(outcome.model)).mesh().floats.every(Number.isFinite)).toBe(true);
    }
  });

  test('that is damaged inside a graph is an error on its input', async () => {
    const { model } = await convert(await glbOf(modelWith()));
    expect(() => lookOf({ ...model, data: model.data.slice(0, -8) })).toThrow(/model.*cut off or damaged/);
    expect(() => lookOf({ ...model, data: btoa('glTF and the rest') })).toThrow(/not an imported model/);
  });
});
