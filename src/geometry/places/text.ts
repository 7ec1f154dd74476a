import { boundsOf, type Bounds, type Point } from '../polygon';
import { weightedChoice, type Sampler } from './even-points';
import { GLYPHS } from './font';
import type { Sheet } from './sheet';

interface Glyph {
  readonly advance: number;
  readonly contours: readonly (readonly Point[])[];
}

interface Letter extends Bounds {
  readonly contours: Glyph['contours'];
  readonly at: Point;
}

/** In the font's units, of which an em has 128. */
const LINE_HEIGHT = 156;
/** Beyond the font's own, since agents are larger than points. */
const TRACKING = 8;
const CURVE_STEPS = [0.25, 0.5, 0.75, 1];
const SHARES = { centre: 0.5, left: 0, right: 1 };
const UNSEEN = /[\p{Cf}\p{Variation_Selector}]/gu;

const glyphs = new Map<string, Glyph>();

/** scripts/font.js says how a glyph is written. */
function glyphOf(character: string): Glyph | undefined {
  if (glyphs.has(character) || !Object.hasOwn(GLYPHS, character)) return glyphs.get(character);
  const [advance, ...parts] = GLYPHS[character]!.split(' ');
  const contours = parts.flatMap((part) => {
    if (!part.startsWith('=')) return [flattened(part)];
    const [name, x, y] = part.slice(1).split(',');
    return glyphOf(name!)!.contours.map((contour) => contour.map((point): Point => [point[0] + +x!, point[1] + +y!]));
  });
  return glyphs.set(character, { advance: Number(advance), contours }).get(character);
}

function flattened(written: string): Point[] {
  const points = written.match(/.{4}/g)!.map((digits) => {
    const number = parseInt(digits, 36);
    return { x: (number >> 10) - 256, y: ((number >> 1) & 511) - 256, isOnCurve: number % 2 === 1 };
  });
  return points.flatMap(({ x, y, isOnCurve }, index): Point[] => {
    if (isOnCurve) return [[x, y]];
    // Between two control points, the curve passes half way.
    const [start, end] = [index - 1, (index + 1) % points.length].map((at): Point => {
      const other = points.at(at)!;
      return other.isOnCurve ? [other.x, other.y] : [(other.x + x) / 2, (other.y + y) / 2];
    }) as [Point, Point];
    const along = (t: number, axis: 0 | 1): number =>
      (1 - t) * (1 - t) * start[axis] + 2 * t * (1 - t) * [x, y][axis]! + t * t * end[axis];
    return CURVE_STEPS.map((t) => [along(t, 0), along(t, 1)]);
  });
}

function isInked(contours: Glyph['contours'], x: number, y: number): boolean {
  let winding = 0;
  for (const contour of contours) {
    let from = contour.at(-1)!;
    for (const to of contour) {
      if (from[1] <= y !== to[1] <= y && x < from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1]))
        winding += to[1] > from[1] ? 1 : -1;
      from = to;
    }
  }
  return winding !== 0;
}

/** `missing` are the characters that the font lacks, each of which leaves a gap. */
export function textSheet(text: string, align: keyof typeof SHARES): Sheet & { missing: string[] } {
  const missing = new Set<string>();
  const glyphsFor = (character: string): Glyph[] => {
    const plain = Object.hasOwn(GLYPHS, character) ? character : character.normalize('NFKC');
    const found = Array.from(plain.replace(/\s/g, ' '), glyphOf);
    if (found.every((glyph) => glyph !== undefined)) return found;
    missing.add(character);
    return [glyphOf(' ')!];
  };
  const lines = text
    .normalize('NFC')
    .replace(UNSEEN, '')
    .split(/\r\n?|[\n\u2028]/);
  const letters = lines.flatMap((line, row) => {
    const set = Array.from(line.trimEnd()).flatMap(glyphsFor);
    let x = -SHARES[align] * set.reduce((sum, { advance }) => sum + advance + TRACKING, 0);
    return set.flatMap(({ advance, contours }): Letter[] => {
      const at: Point = [x, -row * LINE_HEIGHT];
      x += advance + TRACKING;
      return contours.length > 0 ? [{ ...boundsOf(contours.flat()), contours, at }] : [];
    });
  });
  const { low, high } = boundsOf(
    letters.flatMap((letter) => [letter.low, letter.high].map(([x, y]): Point => [x + letter.at[0], y + letter.at[1]])),
  );
  const chooseLetter = weightedChoice(
    Float64Array.from(letters, (letter) => (letter.high[0] - letter.low[0]) * (letter.high[1] - letter.low[1])),
  );
  const sampler: Sampler = (random) => {
    const letter = letters[chooseLetter(random)];
    if (!letter) return undefined;
    const x = letter.low[0] + random() * (letter.high[0] - letter.low[0]);
    const y = letter.low[1] + random() * (letter.high[1] - letter.low[1]);
    if (!isInked(letter.contours, x, y)) return undefined;
    return { point: [x + letter.at[0] - low[0], y + letter.at[1] - low[1], 0] };
  };
  return { width: high[0] - low[0], height: high[1] - low[1], sampler, missing: [...missing] };
}
