import { fail, quote } from '../../document/problems';
import { readNumber } from '../../document/text';
import type { Bounds } from '../bounds';

/** A target `value` for the mean over seeds, or else bounds that each run must keep. */
export interface Want extends Bounds {
  /** A column of a sweep, such as `speed`, `blue.polarisation` or a Plot's name. */
  readonly measure: string;
  readonly value?: number;
  /** How far from the value is near enough. For bounds, how far outside them is a small miss. */
  readonly within?: number;
  /** The search strives for it, but the wish is met without it. */
  readonly isOptional?: boolean;
}

const SIGNS = { '>=': 'atLeast', '≥': 'atLeast', '<=': 'atMost', '≤': 'atMost', '>': 'over', '<': 'under' } as const;
const FORMS = 'Write a number, or 5±0.2, >=5, <=5 or 4:6.';

/** Reads what follows a measure's name: `5`, `5±0.2`, `>=5`, `<5` or `4:6`. Throws a `GraphError`. */
export function readWant(measure: string, typed: string): Want {
  const text = typed.trim().replace(/^=\s*/, '');
  const numberIn = (part: string): number =>
    readNumber(part.trim()) ?? fail('bad-value', `${quote(part.trim())} is not a number. ${FORMS}`);
  const sign = Object.entries(SIGNS).find(([written]) => text.startsWith(written));
  if (sign) return { measure, [sign[1]]: numberIn(text.slice(sign[0].length)) };
  const [, first, mark, second] = /^(.+?)(±|\+-|:)(.*)$/s.exec(text) ?? [];
  if (first === undefined) return { measure, value: numberIn(text) };
  const [a, b] = [numberIn(first), numberIn(second!)];
  if (mark !== ':') return b > 0 ? { measure, value: a, within: b } : fail('bad-value', 'The ± must be above 0.');
  return a < b ? { measure, atLeast: a, atMost: b } : fail('bad-value', 'The lower end comes first.');
}

/** As `readWant` reads it. */
export function wantText(want: Want): string {
  const { value, within, atLeast, atMost, over, under } = want;
  if (value !== undefined) return within === undefined ? `${value}` : `${value} ± ${within}`;
  const [low, high] = [atLeast ?? over, atMost ?? under];
  if (low !== undefined && high !== undefined) return `${low}:${high}`;
  if (low !== undefined) return `${over === undefined ? '>=' : '>'} ${low}`;
  return `${under === undefined ? '<=' : '<'} ${high}`;
}
