import { readFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import { readHeightmap } from '../../src/formats/heightmaps/read';

export const sampleFile = (name) => readFileSync(new URL(`../samples/heightmaps/${name}`, import.meta.url));
export const read = (content, name, wanted) => readHeightmap(new Blob([content]), name, wanted);

export const gridOf = (width, height, at) =>
  Array.from({ length: width * height }, (_, index) => at(index % width, Math.floor(index / width)));

/** Whole numbers that roll as land does, from 2,000 to 58,000. */
export const rolling = (x, y) =>
  Math.round(30_000 + 20_000 * Math.sin(x / 9) * Math.cos(y / 7) + 8000 * Math.sin(y / 5));

/** `kind` names a method of Buffer, such as UInt16LE. */
export function rawOf(values, kind) {
  const bytes = kind.startsWith('Float') ? 4 : 2;
  const buffer = Buffer.alloc(values.length * bytes);
  values.forEach((value, at) => buffer[`write${kind}`](value, at * bytes));
  return buffer;
}

export function esriOf(width, height, at, header = 'xllcorner 0\nyllcorner 0\ncellsize 2\n') {
  const rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (__, x) => at(x, y)).join(' '));
  return `ncols ${width}\nnrows ${height}\n${header}${rows.join('\n')}\n`;
}

/** A PNG with sound checksums, whatever its header claims. `lines` has a filter byte before each row. */
export function pngOf({ width, height, bits = 16, colourType = 0, interlace = 0 }, lines, chunks = {}) {
  const number = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  const chunk = ([type, data]) => {
    const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  const IHDR = [...number(width), ...number(height), bits, colourType, 0, 0, interlace];
  const all = { IHDR, ...chunks, IDAT: deflateSync(Buffer.from(lines)), IEND: [] };
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...Object.entries(all).map(chunk)]);
}

export async function bytesIn(pieces) {
  const parts = [];
  for await (const piece of pieces) parts.push(Buffer.from(piece));
  return Buffer.concat(parts);
}

/** A 16-bit grey TIFF whose strips or tiles all point at the same `data`. `tags` are by number. */
export function tiffWith(data, tags, blocks = 1) {
  const [starts, lengths] = 322 in tags ? [324, 325] : [273, 279];
  const all = { 258: 16, 262: 1, 277: 1, ...tags };
  [all[starts], all[lengths]] = [8, data.length].map((value) => Array.from({ length: blocks }, () => value));
  const longs = (values) => Buffer.from(Uint32Array.from(values).buffer);
  let body = Buffer.from(data);
  const entries = Object.entries(all).map(([tag, value]) => {
    const values = [value].flat();
    const entry = longs([4 * 2 ** 16 + Number(tag), values.length, values.length > 1 ? 8 + body.length : values[0]]);
    if (values.length > 1) body = Buffer.concat([body, longs(values)]);
    return entry;
  });
  const count = Buffer.of(entries.length, 0);
  return Buffer.concat([Buffer.from('II*\0'), longs([8 + body.length]), body, count, ...entries, longs([0])]);
}
