import { fail, quote } from '../../document/problems';
import { readWrittenNumber } from '../../document/text';
import { isMeasureName, MEASURES, type MeasureInfo } from '../../simulation/measures/names';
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

const SIGNS = [
  [/^(>=|≥|at least)/i, 'atLeast'],
  [/^(<=|≤|at most)/i, 'atMost'],
  [/^(>|over)/i, 'over'],
  [/^(<|under)/i, 'under'],
] as const;
const FORMS = 'Write a number, or 5±0.2, >=5, <=5 or 4:6.';

/** Reads what follows a measure's name: `5`, `5±0.2`, `>=5`, `<5` or `4:6`, or a result's words. Throws a `GraphError`. */
export function readWant(measure: string, typed: string): Want {
  const text = typed.trim().replace(/^=\s*/, '');
  const name = measure.slice(measure.lastIndexOf('.') + 1);
  const info: MeasureInfo | undefined = isMeasureName(name) ? MEASURES[name] : undefined;
  const numberIn = (part: string, whole = info?.max === 1 ? 1 : undefined): number =>
    readAmount(part.trim(), info?.unit, whole) ?? fail('bad-value', `${quote(part.trim())} is not a number. ${FORMS}`);
  const sign = SIGNS.find(([written]) => written.test(text));
  if (sign) return { measure, [sign[1]]: numberIn(text.replace(sign[0], '')) };
  const [, first, mark, second] = /^(.+?)(±|\+\/?-|:| to )(.*)$/s.exec(text) ?? [];
  if (first === undefined) return { measure, value: numberIn(text) };
  const a = numberIn(first);
  if (mark === ':' || mark === ' to ') {
    const b = numberIn(second!);
    return a < b ? { measure, atLeast: a, atMost: b } : fail('bad-value', 'The lower end comes first.');
  }
  const within = numberIn(second!, info?.max === 1 ? 1 : Math.abs(a));
  return within > 0 ? { measure, value: a, within } : fail('bad-value', 'The ± must be above 0.');
}

/** A number that may end in its unit, or be a percentage of `whole`. */
function readAmount(text: string, unit: string | undefined, whole: number | undefined): number | undefined {
  if (unit && text.endsWith(unit)) return readWrittenNumber(text.slice(0, -unit.length));
  if (whole === undefined || !text.endsWith('%')) return readWrittenNumber(text);
  const percent = readWrittenNumber(text.slice(0, -1));
  return percent === undefined ? undefined : Number(((percent * whole) / 100).toPrecision(12));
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

/** A sentence, if a want lies beyond all that its measure can ever be. */
export function whyImpossible(want: Want): string | undefined {
  const name = want.measure.slice(want.measure.lastIndexOf('.') + 1);
  if (!isMeasureName(name)) return undefined;
  const { title, max = Infinity }: MeasureInfo = MEASURES[name];
  const least = name === 'flatness' || name === 'elongation' ? 1 : 0;
  const { value = NaN, within = 0, atLeast = NaN, atMost = NaN, over = NaN, under = NaN } = want;
  const isHigh = value - within > max || atLeast > max || over >= max;
  const isLow = value + within < least || atMost < least || under <= least;
  if (!isHigh && !isLow) return undefined;
  return `${title} is never ${isHigh ? `above ${max}` : `below ${least}`}, so it cannot be ${wantText(want)}.`;
}
