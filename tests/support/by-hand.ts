// Arithmetic on printed text, written apart from the product's: it rewrites the innermost bracket until one value is left.
import { expect } from 'vitest';

const spread = (a, b, combine) => {
  if (!Array.isArray(a) && !Array.isArray(b)) return combine(a, b);
  return [0, 1, 2].map((axis) => combine(a[axis] ?? a, b[axis] ?? b));
};
const norm = (a) => Math.hypot(...[a].flat());
const cross = ([a, b, c], [d, e, f]) => [b * f - c * e, c * d - a * f, a * e - b * d];
const CALLS = {
  '': (...parts) => (parts.length === 1 ? parts[0] : parts),
  min: Math.min,
  max: Math.max,
  exp: Math.exp,
  ln: Math.log,
  floor: Math.floor,
  size: norm,
  unit: (a) => spread(a, norm(a), (x, y) => x / y),
  clamp: (x, low, high) => (x < low ? low : x > high ? high : x),
};
const INFIX = {
  '^': (a, b) => a ** b,
  '×': (a, b) => (Array.isArray(a) && Array.isArray(b) ? cross(a, b) : spread(a, b, (x, y) => x * y)),
  '/': (a, b) => spread(a, b, (x, y) => x / y),
  '·': (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2],
  '+': (a, b) => spread(a, b, (x, y) => x + y),
  '−': (a, b) => spread(a, b, (x, y) => x - y),
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '≤': (a, b) => a <= b,
  '∧': (a, b) => a && b,
  '∨': (a, b) => a || b,
};
const PREFIX = { '−': (a) => spread(a, -1, (x, y) => x * y), '¬': (a) => !a, '√': Math.sqrt };
const NUMBER = /\d+(?:\.\d+)?(?:e−?\d+)?/g;

export function byHand(printed) {
  const values = [];
  const keep = (value) => `$${values.push(value) - 1}`;
  const flat = (part) => {
    let text = part.trim();
    const rewrite = (pattern, work) => {
      while (pattern.test(text)) text = text.replace(pattern, (_, ...found) => keep(work(...found)));
    };
    rewrite(/\$(\d+)²/, (a) => values[a] ** 2);
    rewrite(/([−¬√])\$(\d+)/, (sign, a) => PREFIX[sign](values[a]));
    for (const signs of ['\\^', '×/·', '+−', '<>≤', '∧', '∨'])
      rewrite(new RegExp(`\\$(\\d+) ([${signs}]) \\$(\\d+)`), (a, sign, b) => INFIX[sign](values[a], values[b]));
    rewrite(/\$(\d+) \? \$(\d+) : \$(\d+)/, (test, a, b) => values[values[test] ? a : b]);
    if (!/^\$\d+$/.test(text)) throw new Error(`This is not arithmetic: ${printed}`);
    return values[text.slice(1)];
  };
  let text = printed
    .replace(NUMBER, (digits) => keep(Number(digits.replace('−', '-'))))
    .replace(/yes|no/g, (word) => keep(word === 'yes'))
    .replace(/\|([^|]+)\|/g, 'size($1)')
    .replace(/⌊(.+)⌋/, 'floor($1)');
  const bracket = /([a-z]*)\(([^()]*)\)/;
  while (bracket.test(text))
    text = text.replace(bracket, (_, name, inside) => keep(CALLS[name](...inside.split(',').map(flat))));
  return flat(text);
}

/** To within one in the last digit that is printed, and never more loosely than three digits. */
export function expectToDigits(worked, printed, sum = '') {
  const value = byHand(printed);
  if (typeof value === 'boolean') return expect(worked, sum).toBe(value);
  const units = printed.match(NUMBER).map((digits) => {
    const [mantissa, exponent = '0'] = digits.replace('−', '-').split('e');
    return digits === '0' ? Infinity : 10 ** (Number(exponent) - (mantissa.split('.')[1]?.length ?? 0));
  });
  const unit = Math.min(...units, Math.max(...[value].flat().map(Math.abs)) / 100);
  const miss = Math.max(...[spread(worked, value, (a, b) => Math.abs(a - b))].flat());
  expect(miss, `${sum} gives ${worked}, not ${printed}`).toBeLessThanOrEqual(unit * 1.0001 + 1e-12);
}
