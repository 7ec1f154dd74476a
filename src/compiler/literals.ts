import { formatColour, readColour } from '../document/colour';
import { EASING_NAMES } from '../document/keyframes';
import { formatCount } from '../document/limits';
import { didYouMean, fail, quote, within, type ProblemPlace } from '../document/problems';
import { cleanName, hasAmbiguousMark, readBoolean, readDecimal, readNumber, readNumbers } from '../document/text';
import type { Json } from '../document/types';
import { isWireType, WIRE_TYPE_NAMES, type InputSpec } from '../sdk/ports';
import { readFile } from './file-literal';
import { readRecords } from './record-literal';

const FLOAT_MAX = 3.4e38;
export const MOST_POINTS = 4096;
export const LONGEST_TABLE_SIDE = 64;

/** Checks a value that was typed into an input, and returns it in its one clean form. */
export function readLiteral(spec: InputSpec, value: unknown, place: ProblemPlace): Json {
  const refuse = (expected: string, hint = ''): never =>
    fail('bad-value', `This should be ${expected}, not ${quote(value)}.${hint}`, place);
  const checked = (numbers: number[] | undefined, expected: string): number[] =>
    numbers?.map((number) => checkRange(spec, number, place)) ?? refuse(expected);
  const word = typeof value === 'string' && spec.type !== 'text' ? cleanName(value) : undefined;
  const single = (expected: string): number => {
    const number = word?.includes(',') ? readDecimal(word) : readNumber(value);
    const hint = hasAmbiguousMark(word ?? '') ? ' Its comma could mark decimals or thousands.' : '';
    return number === undefined ? refuse(expected, hint) : checkRange(spec, number, place);
  };

  switch (spec.type) {
    case 'float':
      return single('a number');
    case 'vec3':
      return checked(readNumbers(value, 3), 'a vector [x, y, z]');
    case 'number':
      return Array.isArray(value)
        ? checked(readNumbers(value, 3), 'a vector [x, y, z]')
        : single('a number or a vector [x, y, z]');
    case 'bool':
      return readBoolean(value) ?? refuse('true or false');
    case 'choice': {
      const options = spec.options ?? [];
      if (word !== undefined && options.includes(word)) return word;
      return refuse(`one of ${options.map(quote).join(', ')}`, didYouMean(word ?? '', options));
    }
    case 'text':
      return typeof value === 'string' ? value : refuse('text');
    case 'colour': {
      const colour = word?.startsWith('#') ? readColour(word) : undefined;
      return colour === undefined ? refuse('a colour such as "#3b82f6"') : formatColour(colour);
    }
    case 'points':
    case 'outline':
      return readPoints(spec, value, place);
    case 'curve':
      return readCurve(spec, value, place);
    case 'keys':
    case 'vectorKeys':
      return readKeys(spec.type === 'keys' ? 'float' : 'vec3', value, place);
    case 'table':
      return readTable(spec, value, place);
    case 'file':
      return readFile(spec, value, place);
    default:
      if (!isWireType(spec.type)) return readRecords(spec, value, place, readLiteral);
      const message = `This takes a wire that carries ${WIRE_TYPE_NAMES[spec.type]}, not ${quote(value)}.`;
      return fail('wrong-type', message, place);
  }
}

function checkRange({ min, max, integer }: InputSpec, value: number, place: ProblemPlace): number {
  if (max !== undefined && value > max)
    fail('limit', `${quote(value)} is over the limit of ${formatCount(max)}.`, place);
  if (min !== undefined && value < min)
    fail('bad-value', `This should be at least ${min}, not ${quote(value)}.`, place);
  if (Math.abs(value) > FLOAT_MAX) fail('bad-value', `${quote(value)} is too large for a 32-bit number.`, place);
  if (integer && !Number.isInteger(value))
    fail('bad-value', `This should be a whole number, not ${quote(value)}.`, place);
  return value;
}

function readCurve(spec: InputSpec, value: unknown, place: ProblemPlace): number[][] {
  const points = readPoints(spec, value, place);
  const back = points.findIndex((point, index) => index > 0 && point[0]! < points[index - 1]![0]!);
  if (back > 0)
    fail('bad-value', `A curve runs in ascending x, but point ${back + 1} lies before point ${back}.`, place);
  return points;
}

/** Among vectors a number stands for all three parts, and `[time, x, y, z]` is a key too. */
function readKeys(type: 'float' | 'vec3', value: unknown, place: ProblemPlace): Json[] {
  if (!Array.isArray(value) || value.length === 0)
    fail('bad-value', `This should be a list of keys [time, value], not ${quote(value)}.`, place);
  if (value.length > MOST_POINTS)
    fail('limit', `This has more than the limit of ${formatCount(MOST_POINTS)} keys.`, place);
  let before = -Infinity;
  return value.map((key: unknown, index) =>
    within(`Key ${index + 1}`, () => {
      const parts: unknown[] = Array.isArray(key) ? key : (readNumbers(key, 2) ?? []);
      const [when, what, ...rest] = parts.length > 3 ? [parts[0], parts.slice(1, 4), ...parts.slice(4)] : parts;
      if (parts.length < 2 || rest.length > 1)
        fail('bad-value', `This should be [time, value], not ${quote(key)}.`, place);
      const time = readLiteral({ type: 'float' }, when, place) as number;
      if (time < before) fail('bad-value', `Keys run in order of time, but this lies before key ${index}.`, place);
      before = time;
      const spread = type === 'vec3' && !Array.isArray(what) ? [what, what, what] : what;
      const easing = rest.map((name) => readLiteral({ type: 'choice', options: EASING_NAMES }, name, place));
      return [time, readLiteral({ type }, spread, place), ...easing];
    }),
  );
}

function readTable(spec: InputSpec, value: unknown, place: ProblemPlace): number[][] {
  const width = Array.isArray(value) && Array.isArray(value[0]) ? value[0].length : 0;
  if (!Array.isArray(value) || width === 0)
    fail('bad-value', `This should be rows of numbers, such as [[1, 2], [3, 4]], not ${quote(value)}.`, place);
  if (Math.max(value.length, width) > LONGEST_TABLE_SIDE)
    fail('limit', `This has more than the limit of ${LONGEST_TABLE_SIDE} rows or columns.`, place);
  return value.map(
    (row: unknown, index) =>
      readNumbers(row, width)?.map((number) => checkRange(spec, number, place)) ??
      fail('bad-value', `Row ${index} should be ${width} numbers, not ${quote(row)}.`, place),
  );
}

function readPoints(spec: InputSpec, value: unknown, place: ProblemPlace): number[][] {
  const form = spec.type === 'points' ? '[x, y, z]' : spec.type === 'curve' ? '[x, y]' : '[x, z]';
  const fewest = spec.min ?? 1;
  if (!Array.isArray(value) || value.length < fewest) {
    fail('bad-value', `This should be a list of at least ${fewest} points ${form}, not ${quote(value)}.`, place);
  }
  if (value.length > MOST_POINTS)
    fail('limit', `This has more than the limit of ${formatCount(MOST_POINTS)} points.`, place);
  return value.map((point: unknown, index) => {
    // A path in a flat world is naturally written without heights.
    const lifted =
      spec.type === 'points' && Array.isArray(point) && point.length === 2 ? [point[0], 0, point[1]] : point;
    const numbers = readNumbers(lifted, spec.type === 'points' ? 3 : 2);
    if (!numbers?.every((number) => Math.abs(number) <= 1e9)) {
      fail('bad-value', `Point ${index + 1} should be ${form} within ±1e9, not ${quote(point)}.`, place);
    }
    return numbers;
  });
}
