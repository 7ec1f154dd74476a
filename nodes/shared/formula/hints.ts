// What to tell someone who writes a formula as another language would have it.
import { closestName, quote } from '../../../src/sdk';
import { FUNCTIONS } from './operators';
import type { Token } from './tokens';

const INSTEAD = new Map(
  Object.entries({
    '&&': 'and',
    '&': 'and',
    '||': 'or',
    '!': 'not',
    '**': '^',
    '%': 'mod(a, b)',
    '|': 'length(v) or abs(x)',
    '[': 'vec(x, y, z) for a vector, and round brackets otherwise',
    '²': '^2',
    '³': '^3',
    '·': '* or dot(a, b)',
    '√': 'sqrt(x)',
    '°': 'the number alone, since angles are in degrees',
    '=': '== to compare',
    pow: 'a ^ b',
    if: 'condition ? a : b',
    tan: 'sin(a) / cos(a)',
    atan: 'atan2(y, x)',
    asin: 'atan2(x, sqrt(1 - x^2))',
    acos: 'atan2(sqrt(1 - x^2), x)',
    ceil: '-floor(-x)',
    round: 'floor(x + 0.5)',
    sign: '(x > 0) - (x < 0)',
    count: 'sum(condition)',
  }),
);

/** A sentence to append to a message about a sign or a function that formulas lack, or nothing. */
export function insteadOf(text: string): string {
  return INSTEAD.has(text) ? ` Write ${INSTEAD.get(text)}.` : '';
}

export function unknownFunction(name: string, isValue: boolean): string {
  const known = [...FUNCTIONS.values()].find(({ node }) => node.keywords?.includes(name))?.name;
  const meant = name.length > 1 ? (known ?? closestName(name, FUNCTIONS.keys())) : undefined;
  const guess = meant && !isValue ? ` Did you mean ${quote(meant)}?` : ' To multiply, put * before the bracket.';
  return `There is no function ${quote(name)}.${insteadOf(name) || guess}`;
}

/** For a token that follows a whole value. `wanted` is what could have come there. */
export function unexpected(token: Token, before: Token, wanted: string): string {
  const { kind, text } = token;
  if (kind === 'stray' || text === '**') return `A formula cannot hold ${quote(text)}.${insteadOf(text)}`;
  if (kind !== 'name' && kind !== 'number' && text !== '(')
    return `${wanted} should come ${kind === 'end' || kind === 'break' ? 'here' : `before ${quote(text)}`}.${insteadOf(text)}`;
  if (before.kind === 'name' && FUNCTIONS.has(before.text))
    return `A function needs brackets, as in ${before.text}(…).`;
  return `An operator is missing before ${quote(text)}. To multiply, write *.`;
}
