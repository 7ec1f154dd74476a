import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLiteral } from '../../../src/compiler/literals';
import { setInput } from '../../../src/document/edits';
import { EmbeddedFileCache, fromBase64, sizeOf, toBase64 } from '../../../src/document/embedded';
import { packHeights, TOP_LEVEL, unpackHeights } from '../../../src/document/packed-heights';
import { input } from '../../../src/sdk';

test.each([0, 1, 2, 3, 12_289, 30_000])('Base64 of %i bytes is what Node makes of them', (length) => {
  const bytes = Uint8Array.from({ length }, (_, at) => at * 37);
  const data = Buffer.from(bytes).toString('base64');
  expect(toBase64(bytes)).toBe(data);
  expect(Buffer.compare(fromBase64(data), bytes)).toBe(0);
  expect(sizeOf({ name: '', data })).toBe(length);
});

test('packing keeps every level, however wild', () => {
  const level = fc.oneof(fc.nat(3), fc.nat(TOP_LEVEL), fc.constantFrom(0, TOP_LEVEL));
  const maps = fc
    .tuple(fc.integer({ min: 2, max: 12 }), fc.integer({ min: 2, max: 12 }))
    .chain(([w, h]) => fc.tuple(fc.constant(w), fc.array(level, { minLength: w * h, maxLength: w * h })));
  const survives = ([width, levels]) => {
    const height = levels.length / width;
    const back = unpackHeights(packHeights({ width, height, levels: Float32Array.from(levels) }));
    expect([back.width, back.height, ...back.levels.slice(0, levels.length)]).toEqual([width, height, ...levels]);
  };
  fc.assert(fc.property(maps, survives), { seed: 1, numRuns: 60 });
});

const PACKED = packHeights({ width: 3, height: 3, levels: Float32Array.of(0, 900, 5, 70, 3, 9000, 1, 4, 400) });

test.each([
  ['model', 'a.glb', 'should be a file'],
  ['model', { name: 'a.glb', data: 'https://example.org/a.glb' }, 'should be Base64'],
  ['model', { name: 'a.glb', data: 'QQ==QUJD' }, 'should be Base64'],
  ['model', { name: 'a.glb', data: 'QUJDR' }, 'should be Base64'],
  ['heightmap', { name: 'a.png', data: btoa('\x89PNG and the rest of it') }, 'not an imported heightmap'],
  ['heightmap', { name: 'a.png', data: PACKED.slice(0, 24) }, 'cut off'],
  ['heightmap', { name: 'a.png', data: btoa('FWH1\x20\x00\x20\x00\0\0\0\x0c') }, 'cut off or damaged'],
])('a %s of %j is refused', (holds, value, reason) => {
  expect(() => readLiteral(input.file(holds), value, {})).toThrow(reason);
});

test('Base64 may be broken into lines', () => {
  const data = PACKED.replace(/.{10}/g, '$&\r\n');
  expect(readLiteral(input.file('heightmap'), { name: 'a', data }, {})).toEqual({ name: 'a', data: PACKED });
});

test('a file crosses to the worker once, and stays one object there', () => {
  const page = new EmbeddedFileCache();
  const worker = new EmbeddedFileCache();
  const send = (document) => {
    const parcel = structuredClone(page.pack(document));
    const arrived = worker.unpack(parcel.document, parcel.kept);
    expect(arrived).toEqual(document);
    const files = [parcel.document, parcel.document.groups.inner].flatMap(({ nodes }) => nodes.map.inputs?.file ?? []);
    return { arrived, bytes: files.reduce((sum, file) => sum + sizeOf(file), 0) };
  };
  const holding = (name, data) => ({ nodes: { map: { type: 'heightmap', inputs: { file: { name, data } } } } });
  const document = { flockwright: 1, ...holding('a', 'QUJD'), groups: { inner: holding('b', 'QUJDREVG') } };
  const first = send(document);
  const second = send(setInput(document, 'map', 'height', 3));
  const third = send(setInput(document, 'map', 'file', undefined));
  expect([first, second, third, send(document)].map(({ bytes }) => bytes)).toEqual([9, 0, 0, 3]);
  expect(second.arrived.nodes.map.inputs.file).toBe(first.arrived.nodes.map.inputs.file);
});
