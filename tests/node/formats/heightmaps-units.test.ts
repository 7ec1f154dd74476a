import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { isZippedHeightmap, unzipHeightmap } from '../../../src/formats/heightmaps/archive';
import { groundPerUnit } from '../../../src/formats/heightmaps/coordinate-system';
import { systemOfKeys } from '../../../src/formats/heightmaps/geo-keys';
import { describeHeightmap, loadHeightmap, packMap } from '../../../src/maps/pack-map';
import { esriOf, gridOf, rawOf, read, sampleFile } from '../../support/heightmaps';

const load = (content, name, wanted = {}, others = {}) =>
  loadHeightmap(new Blob([content]), name, undefined, wanted, (other) => others[other] && new Blob([others[other]]));
const near = (numbers, digits) => numbers.map((number) => expect.closeTo(number, digits));
const SLOPE = gridOf(20, 6, (x, y) => (x === 4 && y === 2 ? NaN : 100 + 7 * x + 31 * y));
const US_FOOT = 0.304_800_609_6;

test.each([
  ['feet.tif', [118.9, 73.2], [304.8, 386.2], /US survey feet/],
  ['big-endian-predictor.tif', [390, 240], [1000, 1267], /heights 1,000 to 1,267 m/],
  ['alpha.tif', [390, 240], [1000, 1267], /16 of 1,000 cells have no data/],
  ['mercator-esri.tif', [195, 120], [1000, 1267], /projection stretches/],
  ['float64-predictor.tif', [390, 240], [1000, 1267], /64-bit/],
])('%s has its size and heights', async (name, size, range, said) => {
  const heightmap = await load(readFileSync(`tests/cases/maps/${name}`), name);
  expect(packMap(heightmap)).toMatchObject({ size: near(size, 0), range: near(range, 1) });
  expect(describeHeightmap(heightmap).join(' ')).toMatch(said);
});

test.each(['lzma.tif', 'masked.tif', 'slope.xyz', 'zip.exr', 'piz-half.exr', 'tiled-rle.exr'])(
  '%s has every height, and its gap',
  async (name) => expect([...(await read(sampleFile(name), name)).values]).toEqual(SLOPE),
);

describe('units', () => {
  test('the scale of a compound system is applied, and then its unit', async () => {
    const { values, assumed } = await read(sampleFile('scaled-feet.tif'), 'a.tif');
    expect([values[0], values[44], assumed]).toEqual([expect.closeTo(60 * US_FOOT, 4), NaN, {}]);
  });

  test.each([
    ['EPSG:3857', { ProjectedCSTypeGeoKey: 3857 }, 0.5],
    ['EPSG:3785', { ProjectedCSTypeGeoKey: 3785 }, 0.5],
    ['EPSG:3395', { ProjectedCSTypeGeoKey: 3395 }, 0.5],
    ['ESRI:54004', { ProjectedCSTypeGeoKey: 54_004 }, 0.5],
    ['ESRI:102100 in 16 bits', { ProjectedCSTypeGeoKey: 36_564 }, 0.5],
    ['a name alone', { ProjectedCSTypeGeoKey: 32_767, GTCitationGeoKey: 'WGS 84 / Pseudo-Mercator' }, 0.5],
    ['Transverse Mercator', { ProjectedCSTypeGeoKey: 32_632 }, 1],
    ['international feet', { ProjectedCSTypeGeoKey: 2222 }, 0.3048],
    ['kilometres', { ProjLinearUnitsGeoKey: 9036 }, 1000],
  ])('a unit of %s, where Mercator has 60° north', (_, keys, metres) => {
    expect(groundPerUnit(systemOfKeys(keys), 8_399_738)).toEqual(near([metres, metres], 4));
  });

  test('what is not known is said, and can be given, by hand or by a .prj', async () => {
    const grid = esriOf(2, 2, () => 100);
    const said = expect.stringMatching(/not known, and was taken to be metres/);
    expect((await read(grid, 'a.asc')).assumed).toEqual({ cellUnit: said, heightUnit: said });
    const given = await read(grid, 'a.asc', { cellUnit: 'km', heightUnit: 'cm' });
    expect([given.cell, given.values[0], given.assumed]).toEqual([[2000, 2000], 1, {}]);
    const prj = `PROJCS["a",GEOGCS["b",UNIT["Degree",0.01745]],PROJECTION["Transverse_Mercator"],UNIT["Foot",0.3048]]`;
    const { raster } = await load(grid, 'a.asc', {}, { 'a.prj': prj });
    expect([raster.cell, raster.assumed]).toEqual([
      [0.6096, 0.6096],
      { heightUnit: expect.stringContaining('cells are in feet') },
    ]);
  });
});

describe('an SRTM tile', () => {
  const tile = rawOf([-5, 20, 30, 40, -32_768, 60, 70, 80, 8848], 'Int16BE');

  test.each([
    ['N59E010.hgt', tile],
    ['s60w070.hgt.gz', gzipSync(tile)],
    ['tile.zip', zipSync({ 'N59E010.hgt': tile, '__MACOSX/._N59E010.hgt': tile })],
  ])('%s is as wide as a degree at 59.5°', async (name, file) => {
    const { raster } = await load(file, name);
    expect([...raster.values]).toEqual([-5, 20, 30, 40, NaN, 60, 70, 80, 8848]);
    expect([raster.cell.map((side) => Math.round(side / 500)), raster.assumed]).toEqual([[56, 111], {}]);
  });

  test('says when it has no latitude, or is cut off', async () => {
    expect((await read(tile, 'alps.hgt')).remarks.join()).toMatch(/no latitude/);
    await expect(read(tile.subarray(2), 'N59E010.hgt')).rejects.toThrow(/cut off/);
  });
});

describe('an XYZ grid', () => {
  const clean = '100 50 1.5\n102 50 2\n104 50 3\n100 53 4\n104 53 6\n';
  const rows = clean.trim().split('\n');
  test.each([
    ['as it is', clean],
    ['in any order', rows.toReversed().join('\r\n')],
    ['in UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    ['under a title', `Survey of 2020\n\nx, y, z\n${clean.replaceAll(' ', ', ')}`],
    ['from a German spreadsheet', clean.replaceAll(' ', ';').replaceAll('.', ',')],
    [
      'in quotes',
      clean
        .replaceAll('.', ',')
        .replace(/[\d,]+/g, '"$&"')
        .replaceAll(' ', ','),
    ],
    [
      'with its columns named',
      `id,Elevation (m),Northing,Easting\n${rows.map((row, id) => [id, ...row.split(' ').toReversed()]).join('\n')}`,
    ],
  ])('%s', async (_, file) => {
    const { values, cell } = await read(file, 'a.xyz');
    expect([[...values], cell]).toEqual([
      [4, NaN, 6, 1.5, 2, 3],
      [2, 3],
    ]);
  });

  test.each([
    [`${clean}102 53\n`, /Line 6 is cut off/],
    [`${clean}102 53 4x\n`, /Line 6: "4x" is not a number/],
    [`n/a 53 4\n${clean}`, /Line 1: "n\/a" is not a number/],
    [`${clean}100 50 7\n`, /Line 6.*another height/],
    [gridOf(40, 1, (at) => `${at} ${(at * 7) % 40} 1`).join('\n'), /scattered/],
    ['0 0 1\n1 0 1\n8000 8000 1\n0 1 1\n', /scattered/],
    [gridOf(8194, 1, (at) => `${at} 0 1`).join('\n'), /limit of 8,193/],
  ])('fault %# is named', (file, message) => expect(read(file, 'a.xyz')).rejects.toThrow(message));
});

test('an OpenEXR file that promises too much is refused from its header', async () => {
  const sized = (side) => {
    const file = Buffer.from(sampleFile('zip.exr'));
    const box = file.indexOf('dataWindow\0box2i\0') + 21;
    for (const at of [8, 12]) file.writeInt32LE(side - 1, box + at);
    return read(file, 'a.exr');
  };
  await expect(sized(8194)).rejects.toThrow(/limit of 8,193/);
  await expect(sized(8000)).rejects.toThrow(/cut off/);
});

test('a zip of hand-ins or of several maps is not taken for a heightmap', async () => {
  const png = sampleFile('gdal.png');
  const isMap = (files) => isZippedHeightmap(new Blob([zipSync(files)]));
  expect(await isMap({ 'a.png': png, 'a.png.json': png, 'a.water.png': png })).toBe(true);
  expect(await isMap({ 'a.png': png, 'ann.json': png })).toBe(false);
  await expect(load(zipSync({ 'a.png': png, 'b.png': png }), 'a.zip')).rejects.toThrow(/2 heightmaps/);
});

test('a B44 picture whose blocks are too short for its size is refused before it is unpacked', async () => {
  const numbers = (...values) => Buffer.from(Int32Array.from(values).buffer);
  const attribute = (name, type, value) => [Buffer.from(`${name}\0${type}\0`), numbers(value.length), value];
  const withBlock = (length) => {
    const header = Buffer.concat([
      numbers(20_000_630, 2),
      ...attribute('channels', 'chlist', Buffer.concat([Buffer.from('Y\0'), numbers(1, 0, 1, 1), Buffer.of(0)])),
      ...attribute('compression', 'compression', Buffer.of(7)),
      ...attribute('dataWindow', 'box2i', numbers(0, 0, 31, 31)),
      Buffer.of(0),
    ]);
    // Three bytes stand for 4 × 4 samples that are all 1.
    const flat = Buffer.alloc(length, Buffer.of(0xbc, 0, 0xfc));
    return read(Buffer.concat([header, numbers(header.length + 8, 0, 0, length), flat]), 'a.exr');
  };
  expect(new Set((await withBlock(64 * 3)).values)).toEqual(new Set([1]));
  await expect(withBlock(63 * 3)).rejects.toThrow(/too little data/);
});

describe('in a zip', () => {
  const grid = Buffer.from(esriOf(2, 2, () => 1100));

  test('a changed digit is not read as another height', async () => {
    const zip = Buffer.from(zipSync({ 'notes/': new Uint8Array(), 'a.asc': grid }, { level: 0, comment: 'Alps' }));
    expect((await load(zip, 'a.zip')).raster.values[0]).toBe(1100);
    zip.write('9', zip.indexOf('1100'));
    await expect(load(zip, 'a.zip')).rejects.toThrow(/zip is damaged/);
  });

  test('text beside the map that is too long to be read is not unpacked', async () => {
    const { beside } = await unzipHeightmap(
      new Blob([zipSync({ 'a.asc': grid, 'a.prj': new Uint8Array(2 ** 20 + 1), 'a.wld': grid })]),
    );
    expect([beside('a.prj'), beside('a.wld').size]).toEqual([undefined, grid.length]);
  });
});
