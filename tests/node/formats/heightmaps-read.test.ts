import { deflateSync, gzipSync } from 'node:zlib';
import { encode } from 'fast-png';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { GraphError } from '../../../src/document/problems';
import { readHeightmap } from '../../../src/formats/heightmaps/read';
import { readScale } from '../../../src/formats/heightmaps/scale-file';
import { writeScale } from '../../../src/formats/heightmaps/scale-file';
import { loadHeightmap } from '../../../src/maps/pack-map';
import { seeded } from '../../support/graphs';
import { esriOf, gridOf, pngOf, rawOf, read, rolling, sampleFile, tiffWith } from '../../support/heightmaps';
import { FUZZ_TIMES, fuzzSeed } from '../../support/seeds';

const slopeWith = (gap) => gridOf(20, 6, (x, y) => (x === 4 && y === 2 ? gap : 100 + 7 * x + 31 * y));
const TIFFS = ['tiled-float.tif', 'big-endian-lzw.tif', 'degrees-bigtiff.tif', 'scaled.tif', 'lerc.tif'];
const MORE = ['lzma.tif', 'jpeg.tif', 'masked.tif', 'zip.exr', 'piz-half.exr', 'tiled-rle.exr'];
const land = gridOf(48, 30, rolling);

async function expectGrid(reading, width, values) {
  const raster = await reading;
  expect([raster.width, raster.height]).toEqual([width, values.length / width]);
  expect([...raster.values]).toEqual(values.map(Math.fround));
  return raster;
}

describe('files that GDAL and ImageMagick wrote', () => {
  test.each(['slope.asc', 'tiled-float.tif', 'big-endian-lzw.tif', 'lerc.tif'])(
    '%s has its heights, gap and cells',
    async (name) => {
      const raster = await expectGrid(read(sampleFile(name), name), 20, slopeWith(NaN));
      expect(raster).toMatchObject({
        cell: [30, 30],
        isMetres: true,
        assumed: { heightUnit: expect.stringContaining('metres') },
      });
    },
  );

  test('a thousandth of a degree at 60° north is 56 m across and 111 m down', async () => {
    const { cell } = await expectGrid(read(sampleFile('degrees-bigtiff.tif'), 'a.tif'), 20, slopeWith(NaN));
    expect(cell.map(Math.round)).toEqual([56, 111]);
  });

  test('a stored scale and offset are applied, but not to the mark for no data', () =>
    expectGrid(
      read(sampleFile('scaled.tif'), 'a.tif'),
      20,
      slopeWith(NaN).map((value) => value / 2 + 10),
    ));

  test('LZW through every width of code, and a full table', () =>
    expectGrid(
      read(sampleFile('long-lzw.tif'), 'a.tif'),
      80,
      gridOf(80, 60, (x, y) => (y < 10 ? 7 : (y * 80 + x) ** 3 % 65_521)),
    ));

  test('the clear grey of a PNG has no data', () =>
    expectGrid(read(sampleFile('gdal.png'), 'a.png'), 20, slopeWith(NaN)));
  test('an interlaced PNG', () => expectGrid(read(sampleFile('interlaced.png'), 'a.png'), 20, slopeWith(0)));
  test('the content decides, not the name', () =>
    expectGrid(read(sampleFile('gdal.png'), 'a.tif'), 20, slopeWith(NaN)));
});

describe('PNG', () => {
  const png = (depth, channels, data) =>
    encode({ width: 48, height: 30, depth, channels, data: (depth === 8 ? Uint8Array : Uint16Array).from(data) });

  test.each([8, 16].flatMap((depth) => [1, 2, 3, 4].map((channels) => [depth, channels])))(
    'greys of %i bits in %i channels keep their levels',
    async (depth, channels) => {
      const levels = land.map((level) => level >> (16 - depth));
      const pixelOf = (level) => [[level], [level, 9], [level, level, level], [level, level, level, 9]][channels - 1];
      const raster = await expectGrid(read(png(depth, channels, levels.flatMap(pixelOf)), 'a.png'), 48, levels);
      expect([raster.isMetres, raster.assumed]).toEqual([false, {}]);
    },
  );

  test('a palette of two bits, with a clear entry', () => {
    const chunks = { PLTE: [10, 10, 10, 20, 20, 20, 30, 30, 30, 40, 40, 40], tRNS: [255, 0] };
    const file = pngOf({ width: 3, height: 2, bits: 2, colourType: 3 }, [0, 0b00_01_10_00, 0, 0b11_10_00_00], chunks);
    return expectGrid(read(file, 'a.png'), 3, [10, NaN, 30, 40, 30, 10]);
  });

  const digits = (number) => [number >> 16, (number >> 8) & 255, number & 255];
  test.each([
    ['terrarium', /Terrarium/, (metres) => digits((metres + 32_768) * 256)],
    ['terrain-rgb', /Terrain-RGB/, (metres) => digits((metres + 10_000) * 10)],
  ])('a %s tile is known by its colours, says so, and can be overruled', async (encoding, said, colourOf) => {
    const metres = land.map((level) => Math.round(level / 10) / 2 - 400);
    const file = png(8, 3, metres.flatMap(colourOf));
    const raster = await expectGrid(read(file, 'tile.png'), 48, metres);
    expect(raster).toMatchObject({ isMetres: true, reading: { encoding }, assumed: { encoding: said } });
    expect((await read(file, 'tile.png', { encoding })).assumed).toEqual({});
    expect((await read(file, 'tile.png', { encoding: 'grey' })).isMetres).toBe(false);
  });

  test('a tinted picture is read by its brightness, and says so', async () => {
    const tinted = land.flatMap((level) => [100 + (level >> 10), 50 + (level >> 10), 0]);
    const { values, assumed } = await read(png(8, 3, tinted), 'a.png');
    expect(assumed.encoding).toMatch(/brightness/);
    expect(values[0]).toBeCloseTo(0.2126 * 129 + 0.7152 * 79, 3);
  });
});

describe('RAW', () => {
  test.each([
    ['UInt16LE', 'r16', 'little', 1],
    ['UInt16BE', 'r16', 'big', 1],
    ['FloatLE', 'r32', 'little', 1 / 37],
    ['FloatBE', 'r32', 'big', 1 / 37],
  ])('an oblong of %s is worked out from its bytes, and each guess is told', async (kind, sample, byteOrder, unit) => {
    const values = land.map((level) => level * unit);
    const { reading, assumed } = await expectGrid(read(rawOf(values, kind), 'land.raw'), 48, values);
    expect(reading).toMatchObject({ sample, byteOrder, columns: 48 });
    expect(Object.keys(assumed)).toEqual([
      'sample',
      'byteOrder',
      'columns',
      'firstRow',
      ...(sample === 'r32' ? ['heightUnit'] : []),
    ]);
  });

  test('what the name or the user gives is not guessed', async () => {
    const file = rawOf([1, 2, 3, 4, 5, 6], 'UInt16BE');
    const raster = await expectGrid(
      read(file, 'a_2x3.r16', { byteOrder: 'big', firstRow: 'north' }),
      2,
      [1, 2, 3, 4, 5, 6],
    );
    expect(raster.assumed).toEqual({});
    await expectGrid(
      read(file, 'a_2x3.r16', { byteOrder: 'little', columns: 3 }),
      3,
      [256, 512, 768, 1024, 1280, 1536],
    );
  });

  test('floats from 0 to 1 are levels, not metres', async () => {
    const fractions = land.map((level) => level / 65_535);
    expect((await read(rawOf(fractions, 'FloatLE'), 'a.r32')).isMetres).toBe(false);
  });
});

describe('ESRI ASCII', () => {
  const clean = 'ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 2.5\nNODATA_value -1\n1.5 -1 3\n4 5.25 -6\n';
  test.each([
    ['as it is', clean],
    ['from Windows', `\uFEFF${clean.replaceAll('\n', '\r\n')}\u001A`],
    ['in UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    ['in capitals, with tabs', clean.toUpperCase().replaceAll(' ', '\t')],
    ['with decimal commas', clean.replaceAll('.', ',')],
    ['from a spreadsheet', clean.replaceAll(' ', ',')],
    ['from a German spreadsheet', clean.replaceAll(' ', ';').replaceAll('.', ',')],
    ['under a title, with no last newline', `Survey of 2020\n\n${clean.trim()}`],
    ['with its rows wrapped', clean.replace(' 3\n4 ', '\n3 4\n')],
    ['with nan for no data', clean.replaceAll('-1', 'nan')],
  ])('%s', async (_, file) => {
    expect((await expectGrid(read(file, 'a.txt'), 3, [1.5, NaN, 3, 4, 5.25, -6])).cell).toEqual([2.5, 2.5]);
  });

  test('a comma that could mark thousands is remarked on, unless another shows that it marks decimals', async () => {
    const header = 'ncols 2\nnrows 2\ncellsize 1\n';
    const doubtful = await expectGrid(read(`${header}1,250 2\n3 4\n`, 'a.asc'), 2, [1.25, 2, 3, 4]);
    expect(doubtful.remarks).toEqual([expect.stringContaining('"1,250" was taken to mark decimals')]);
    expect((await read(`${header}1,250 2,5\n3 4\n`, 'a.asc')).remarks).toEqual([]);
  });

  test('a usual mark that the header leaves out is found, told, and can be overruled', async () => {
    const file = esriOf(2, 2, (x, y) => (x + y ? 5 : -9999));
    expect((await expectGrid(read(file, 'a.asc'), 2, [NaN, 5, 5, 5])).assumed.noData).toMatch(/-9999/);
    await expectGrid(read(file, 'a.asc', { noData: 'none' }), 2, [-9999, 5, 5, 5]);
  });

  test.each([
    [clean.replace('5.25', '5.2x'), /Line 8: "5.2x" is not a number/],
    [clean.replace('cellsize', 'cellsise'), /Line 5.*Did you mean "cellsize"/],
    [`${clean}7\n`, /Line 9: there are more/],
    [esriOf(2, 2, () => -9999), /None of its cells has data/],
  ])('fault %# is named', (file, message) => expect(read(file, 'a.asc')).rejects.toThrow(message));
});

describe('a file that cannot be read', () => {
  /** Counts what is read of a file of any size, of which only the start exists. */
  function vastFile(start, size) {
    const file = {
      size,
      taken: 0,
      slice(from = 0, to = size) {
        file.taken += Math.min(to, size) - (from < 0 ? size + from : from);
        return new Blob([start]).slice(from, to);
      },
    };
    return file;
  }
  function tiffOf(side) {
    const bytes = Buffer.from(sampleFile('big-endian-lzw.tif'));
    for (const entry of [0, 1]) bytes.writeUInt16BE(side, bytes.readUInt32BE(4) + 10 + entry * 12);
    return bytes;
  }

  test.each([
    ['a.png', pngOf({ width: 8194, height: 2 }, []), 1e9],
    ['a.png', pngOf({ width: 2 ** 31, height: 2 ** 31 }, []), 100],
    ['a.tif', tiffOf(60_000), 1e9],
    ['a.asc', 'ncols 100000\nnrows 100000\ncellsize 1\n1 2 3', 1e9],
    ['a.r16', 'x', 8194 ** 2 * 2],
    ['a.r32', 'x', 8194 ** 2 * 4],
    ['a.raw', 'x', 1e10],
  ])('oversized %s is refused from its first megabyte (%#)', async (name, start, size) => {
    const file = vastFile(start, size);
    await expect(readHeightmap(file, name)).rejects.toThrow(/limit of 8,193/);
    expect(file.taken).toBeLessThan(2 ** 20);
  });

  test.each([
    ['a.png', pngOf({ width: 8193, height: 8193 }, [0, 1, 2])],
    ['a.asc', 'ncols 8193\nnrows 8193\ncellsize 1\n1 2 3'],
    ['a.tif', tiffOf(8193)],
  ])('a small %s that promises the largest grid is refused with no room made for it', async (name, file) => {
    const before = process.memoryUsage().arrayBuffers;
    await expect(read(file, name)).rejects.toThrow(/cut off/);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 24);
  });

  const small = { 256: 2, 257: 2 };
  const bomb = deflateSync(Buffer.alloc(2 ** 22));
  const vastLerc = Buffer.concat([Buffer.from('Lerc2 '), Buffer.from(Uint32Array.of(2, 6e4, 6e4, 36e8, 8, 99).buffer)]);
  test.each([
    ['PNG', pngOf({ width: 2, height: 2 }, Buffer.alloc(2 ** 22)), /unpacks to far more/],
    ['Deflate', tiffWith(bomb, { ...small, 259: 8 }), /unpacks to far more/],
    ['Deflate under too many rows', tiffWith(bomb, { ...small, 259: 8, 278: 2 ** 31 }), /unpacks to far more/],
    ['Deflate round LERC', tiffWith(bomb, { ...small, 259: 34_887, 50_674: [4, 1] }), /unpacks to far more/],
    ['LERC', tiffWith(vastLerc, { ...small, 259: 34_887 }), /unpacks to far more/],
    ['a vast tile', tiffWith(bomb, { ...small, 259: 8, 322: 16_384, 323: 16_384 }), /tiles are far larger/],
    ['strips that share data', tiffWith(bomb, { 256: 2, 257: 999, 278: 1 }, 999), /damaged/],
    ['WebP', tiffWith(bomb, { ...small, 259: 50_001 }), /WebP.*Save it again/],
  ])('a small file that could fill memory is refused: %s', (_, file, message) =>
    expect(read(file, 'a')).rejects.toThrow(message),
  );

  test.each([
    ['header', 19],
    ['rows', 45],
  ])('a PNG with one bit wrong in its %s is refused by its checksum', async (_, at) => {
    const file = Buffer.from(pngOf({ width: 2, height: 2 }, Buffer.alloc(99)));
    file[at] ^= 1;
    await expect(read(file, 'a.png')).rejects.toThrow('a checksum is wrong');
  });

  test('a little more than the picture is let through, and runs stop with it', async () => {
    await expectGrid(read(pngOf({ width: 2, height: 2 }, Buffer.alloc(99)), 'a.png'), 2, [0, 0, 0, 0]);
    const runs = tiffWith([1, 9, 0, 128, 129, 1, 129, 1], { ...small, 259: 32_773 });
    await expectGrid(read(runs, 'a.tif'), 2, [9, 257, 257, 257]);
  });

  const files = [...TIFFS, 'gdal.png', 'interlaced.png', 'slope.asc'].map((name) => [name, sampleFile(name)]);
  files.push(...MORE.map((name) => [name, sampleFile(name)]));
  files.push(['land.r16', rawOf(gridOf(33, 33, rolling), 'UInt16LE')]);

  // The smaller copies at the end of a tiled OpenEXR file are never read.
  test.each(files.filter(([name]) => name !== 'tiled-rle.exr'))(
    '%s, cut off anywhere, says so',
    async (name, bytes) => {
      // A RAW file that ends with a whole row is a sound oblong, so these cuts fall within rows.
      for (const share of [0.04, 0.25, 0.5, 0.75, 0.96])
        await expect(read(bytes.subarray(0, Math.floor(bytes.length * share)), name)).rejects.toThrow(/cut off/);
    },
  );

  test.each([
    ['', /empty/],
    [Buffer.from('ffd8ffe00010', 'hex'), /JPEG/],
    ['<!DOCTYPE html>', /web page/],
    ['PK\u0003\u0004', /unpacked/],
  ])('what is no heightmap is named (%#)', (file, message) => expect(read(file, 'a.png')).rejects.toThrow(message));

  const ROUNDS = 120 * FUZZ_TIMES;
  function mutated(bytes, random) {
    const copy = Buffer.from(bytes);
    const pick = (count) => Math.floor(random() * count);
    for (let left = 1 + pick(3); left > 0; left--)
      copy[pick(random() < 0.5 ? Math.min(copy.length, 300) : copy.length)] = [0, 255, 127, 45, 57, pick(256)][pick(6)];
    return copy;
  }
  async function expectResultOrError(reading) {
    const outcome = await reading.catch((error) => error);
    if (outcome instanceof Error) return expect(outcome).toBeInstanceOf(GraphError);
    expect(outcome.values.length).toBe(outcome.width * outcome.height);
    expect(outcome.values.some(Number.isFinite)).toBe(true);
    expect(outcome.values.some((value) => Math.abs(value) === Infinity)).toBe(false);
    return expect((outcome.cell ?? []).every((side) => side > 0 && Number.isFinite(side))).toBe(true);
  }

  test.each(files)('%s with bytes changed gives a grid or a clear error', async (name, bytes) => {
    const random = seeded(fuzzSeed(bytes.length));
    const rounds = /\.r16$|^piz|^lzma|^jpeg|^masked/.test(name) ? ROUNDS / 12 : ROUNDS;
    for (let round = 0; round < rounds; round++) await expectResultOrError(read(mutated(bytes, random), name));
  });

  const hgt = rawOf(
    gridOf(9, 9, (x) => x),
    'Int16BE',
  );
  const scale = writeScale({ columns: 9, rows: 9, size: [80, 80], low: 0, high: 50, topLevel: 65_535 });
  test.each([
    ['slope.xyz', sampleFile('slope.xyz')],
    ['N46E007.hgt', hgt],
    ['N46E007.hgt.gz', gzipSync(hgt)],
    [
      'slope.zip',
      zipSync(
        { 'slope.asc': sampleFile('slope.asc'), 'slope.prj': Buffer.from('LOCAL_CS["a",UNIT["b",2]]') },
        { mtime: '2020-01-01' },
      ),
    ],
    ['exported.zip', zipSync({ 'a.r16': hgt, 'a.r16.json': Buffer.from(scale) }, { level: 0, mtime: '2020-01-01' })],
  ])('so does %s', async (name, bytes) => {
    const random = seeded(fuzzSeed(bytes.length));
    for (let round = 0; round < ROUNDS; round++) {
      const loading = loadHeightmap(new Blob([mutated(Buffer.from(bytes), random)]), name, undefined, {});
      await expectResultOrError(loading.then(({ raster }) => raster));
    }
  });

  test('so does a PNG whose checksums hold but whose header and rows are random', async () => {
    const random = seeded(fuzzSeed(7));
    const oneOf = (...choices) => choices[Math.floor(random() * choices.length)];
    for (let round = 0; round < ROUNDS; round++) {
      const width = oneOf(0, 2, 3, 9);
      const height = oneOf(1, 2, 5);
      const header = {
        width,
        height,
        bits: oneOf(1, 4, 8, 16, 7),
        colourType: oneOf(0, 2, 3, 4, 6),
        interlace: oneOf(0, 1),
      };
      const bytes = (length) => Array.from({ length }, () => oneOf(0, 1, 2, 3, 4));
      await expectResultOrError(
        read(pngOf(header, bytes(oneOf(20, 500)), { PLTE: bytes(6), tRNS: bytes(2) }), 'a.png'),
      );
    }
  });

  test('and a scale file', () => {
    const text = JSON.stringify({
      flockwrightScale: 1,
      columns: 9,
      rows: 9,
      size: [80, 60],
      low: -2,
      high: 7.5,
      topLevel: 65_535,
    });
    expect(() => readScale(Buffer.from(''))).toThrow(/empty/);
    const random = seeded(fuzzSeed(3));
    for (let round = 0; round < ROUNDS * 3; round++) {
      let scale;
      try {
        scale = readScale(mutated(Buffer.from(text), random));
      } catch (error) {
        expect(error).toBeInstanceOf(GraphError);
      }
      if (scale) expect([scale.columns, scale.low, scale.high, ...scale.size].every(Number.isFinite)).toBe(true);
    }
  });
});
