// Writes the outlines that Shape from Text uses, from DejaVu Sans Bold:
//   node scripts/font.js DejaVuSans-Bold.ttf && npm run format
// A glyph is its advance and its parts, with spaces between them, in 128ths of an em. A part is either `=NAME,X,Y`, which
// is another glyph moved, or a TrueType contour, with four digits in base 36 for each point: (x + 256) × 1024 +
// (y + 256) × 2, plus 1 if it lies on the curve.
import { readFileSync, writeFileSync } from 'node:fs';

const RANGES = [
  [0x20, 0x7e],
  [0xa1, 0x17f],
  [0x1a0, 0x1a1],
  [0x1af, 0x1b0],
  [0x218, 0x21b],
  [0x386, 0x3ce],
  [0x400, 0x45f],
  [0x490, 0x491],
  [0x1ea0, 0x1ef9],
];
const SIGNS = 'ẞ–—‘’‚“”„•…‹›€←↑→↓−★♥❤♪✓';

const font = readFileSync(process.argv[2]);
const word = (at) => font.readUInt16BE(at);
const tables = Object.fromEntries(
  Array.from({ length: word(4) }, (_, index) => 12 + index * 16).map((at) => [
    font.toString('latin1', at, at + 4),
    font.readUInt32BE(at + 8),
  ]),
);
const units = (value) => Math.round((value * 128) / word(tables.head + 18));

function glyphNumberOf(code) {
  const records = Array.from({ length: word(tables.cmap + 2) }, (_, index) => tables.cmap + 4 + index * 8);
  const map = records.map((at) => tables.cmap + font.readUInt32BE(at + 4)).find((at) => word(at) === 12);
  for (let at = map + 16; at < map + font.readUInt32BE(map + 4); at += 12) {
    const [first, last, glyph] = [0, 4, 8].map((offset) => font.readUInt32BE(at + offset));
    if (code >= first && code <= last) return glyph + code - first;
  }
  return 0;
}

function contoursAt(start, count) {
  const ends = Array.from({ length: count }, (_, index) => word(start + index * 2) + 1);
  let at = start + count * 2 + 2 + word(start + count * 2);
  const flags = [];
  while (flags.length < ends.at(-1)) {
    const flag = font[at++];
    flags.push(...Array(flag & 8 ? font[at++] + 1 : 1).fill(flag));
  }
  const [xs, ys] = [0, 1].map((axis) => {
    let value = 0;
    return flags.map((flag) => {
      const isSame = flag & (16 << axis);
      if (flag & (2 << axis)) value += isSame ? font[at++] : -font[at++];
      else if (!isSame) value += font.readInt16BE((at += 2) - 2);
      return units(value) + 256;
    });
  });
  const points = flags.map((flag, index) =>
    (xs[index] * 1024 + ys[index] * 2 + (flag & 1)).toString(36).padStart(4, '0'),
  );
  return ends.map((end, index) => points.slice(ends[index - 1] ?? 0, end).join(''));
}

function componentsAt(start) {
  const parts = [];
  for (let at = start, flags = 32; flags & 32; at += flags & 1 ? 8 : 6) {
    flags = word(at);
    if (flags & 0xc8) throw new Error('A glyph has a scaled part.');
    const [x, y] = [0, 1].map((axis) =>
      flags & 1 ? font.readInt16BE(at + 4 + axis * 2) : font.readInt8(at + 4 + axis),
    );
    parts.push(`=${nameOf(word(at + 2))},${units(x)},${units(y)}`);
  }
  return parts;
}

const codes = RANGES.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, index) => first + index));
const wanted = [...codes.map((code) => String.fromCodePoint(code)), ...Array.from(SIGNS)].filter((sign) =>
  /\P{C}/u.test(sign),
);
const numbers = new Map(
  wanted.map((sign) => [sign, glyphNumberOf(sign.codePointAt(0))]).filter(([, number]) => number),
);

/** An accent that is no character of ours is added under its number. */
function nameOf(number) {
  const [name] = [...numbers].find(([sign, each]) => each === number && !/[ ,]/.test(sign)) ?? [`#${number}`];
  numbers.set(name, number);
  return name;
}

const glyphs = {};
for (const [name, number] of numbers) {
  const [start, end] = [number, number + 1].map((index) => tables.glyf + font.readUInt32BE(tables.loca + index * 4));
  const count = start === end ? 0 : font.readInt16BE(start);
  const parts = count < 0 ? componentsAt(start + 10) : count > 0 ? contoursAt(start + 10, count) : [];
  glyphs[name] = [units(word(tables.hmtx + Math.min(number, word(tables.hhea + 34) - 1) * 4)), ...parts].join(' ');
}

const names = Array.from({ length: word(tables.name + 2) }, (_, index) => tables.name + 6 + index * 12);
const record = names.find((at) => word(at) === 1 && word(at + 6) === 13);
const licenceAt = tables.name + word(tables.name + 4) + word(record + 10);
const licence = font
  .toString('latin1', licenceAt, licenceAt + word(record + 8))
  .replace(/[ \r]+$/gm, '')
  .trim();

writeFileSync('scripts/licences/font.txt', `The outlines of Shape from Text, after DejaVu Sans Bold\n\n${licence}\n`);
writeFileSync(
  'src/geometry/places/font.ts',
  `// Outlines after DejaVu Sans Bold, written by scripts/font.js. Their licence is scripts/licences/font.txt.
export const GLYPHS: Readonly<Record<string, string>> = ${JSON.stringify(glyphs)};
`,
);
