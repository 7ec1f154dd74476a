// The values of a sweep, as people type and paste them. Where a text could mean two things, it is refused.
import { formatCount } from '../document/limits';
import { fail, orElse, quote } from '../document/problems';
import { readNumber, readWrittenNumber } from '../document/text';
import type { Json } from '../document/types';
import type { InputSpec } from '../sdk/ports';
import { typedValue, type NamedInput } from './setting';
import { checkDistinct, MOST_RUNS, rangeBetween, tooManyRuns, valueText } from './sweep';

export interface ValueList {
  readonly values: readonly Json[];
  /** What a reader may not expect of it. */
  readonly notes: readonly string[];
}

/** Throws a `GraphError` that says how to write it instead. */
export function readValueList(named: NamedInput, typed: string): ValueList {
  const text = tidied(typed);
  const notes: string[] = [];
  const values = itemsIn(named.spec, text, notes).map((item) => typedValue(named, item));
  if (values.length === 0) fail('bad-value', 'It needs at least one value.');
  checkDistinct(values);
  return { values, notes: [...new Set(notes)] };
}

const MOST_LISTED = 12;

/** Such as "3 values: 0.5; 1; 2". No mark between them could be part of a number. */
export function describeValueList(values: readonly Json[], unit?: string): string {
  const shown = values.length > MOST_LISTED ? [...values.slice(0, 6), '…', ...values.slice(-2)] : values;
  const count = `${formatCount(values.length)} ${values.length === 1 ? 'value' : 'values'}`;
  return `${count}${unit ? ` in ${unit}` : ''}: ${shown.map(valueText).join('; ')}`;
}

/** Plain characters, in place of those that word processors and East Asian keyboards give. */
function tidied(text: string): string {
  return text
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[\u2010-\u2013\u2212]/g, '-')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/、/g, ', ')
    .replace(/[^\S\t\r\n]+/g, ' ')
    .trim();
}

function itemsIn(spec: InputSpec | undefined, text: string, notes: string[]): string[] {
  const hasBrackets = /[[(]/.test(text);
  if (!spec || !['float', 'number', 'vec3'].includes(spec.type))
    return nonEmpty(text.match(/(?:\[[^\]]*\]|[^,;\t\r\n])+/g) ?? []);
  if (spec.type !== 'vec3' && !hasBrackets) return numbersIn(spec, text, notes).map(String);
  const vectorIn = (inside: string): string => {
    const hasPlainCommas = /^[^,\s;]+,[^,\s;]+,[^,\s;]+$/.test(inside.trim());
    const numbers = numbersIn(spec, hasPlainCommas ? inside.replaceAll(',', ';') : inside, notes);
    if (numbers.length !== 3) fail('bad-value', `${quote(inside)} is no vector. Write each as [x, y, z].`);
    return JSON.stringify(numbers);
  };
  // Rows from a spreadsheet have no brackets.
  if (!hasBrackets) return nonEmpty(text.split(/[;\r\n]/)).map(vectorIn);
  return text.split(/[[(]([^[\]()]*)[\])]/).flatMap((part, index) => {
    const isInside = index % 2 === 1;
    // A list of numbers in brackets, as a program prints it.
    if (spec.type === 'float' || !isInside) return numbersIn(spec, part, notes).map(String);
    return vectorIn(part);
  });
}

function nonEmpty(items: readonly string[]): string[] {
  return items.map((item) => item.trim()).filter(Boolean);
}

function numbersIn(spec: InputSpec, typed: string, notes: string[]): number[] {
  const { unit } = spec;
  const withoutUnit = unit
    ? typed.replaceAll(` ${unit}`, unit).replace(new RegExp(`(\\d)${escaped(unit)}(?=[\\s,;:]|$)`, 'g'), '$1')
    : typed;
  const text = withoutUnit.replace(/ ?: ?/g, ':').replaceAll(' %', '%');
  const parts = nonEmpty(text.replace(/^[\s,]+/, '').split(/[;\t\r\n]|,(?![^\s,])| ,/));
  const pieces = parts.flatMap((part) => (isOneNumber(part, parts.length > 1) ? part : part.split(' ')));
  const read = (items: readonly string[], said: string[]): number[] => {
    const numbers: number[] = [];
    for (const item of items) {
      for (const number of numbersOfItem(spec, item, said)) numbers.push(number);
      if (numbers.length > MOST_RUNS) tooManyRuns();
    }
    return numbers;
  };
  if (!pieces.some((piece) => piece.includes(','))) return read(pieces, notes);

  const listed = nonEmpty(pieces.flatMap((piece) => piece.split(',')));
  const attempt = (items: readonly string[]): number[] | undefined =>
    orElse<number[] | undefined>(
      () => read(items, []),
      () => undefined,
    );
  // Nobody lists 000 or 05.
  const asList = listed.some((item) => /^0\d/.test(item)) ? undefined : attempt(listed);
  const asMarks = attempt(pieces);
  const areOtherwiseParted = pieces.length > 1 && !/,\s|\s,/.test(text);
  const areThousands = /^[^,]+(,\d{3}){2,}$/.test(text) && asList !== undefined;
  if (asList && !areOtherwiseParted && (!asMarks || areThousands)) return read(listed, notes);
  // A list with a space missing would still rise or fall. 0,5, 1,5 as four numbers does neither.
  const isSure = !asList || areOtherwiseParted || (pieces.length > 1 && !isInOrder(asList));
  if (!isSure)
    fail(
      'bad-value',
      `${quote(typed)} could mean ${shortList(asMarks!)} or ${shortList(asList)}. Write decimals with a point, or put a semicolon between the values.`,
    );
  notes.push(`Commas inside numbers are read as ${spec.integer ? 'marks of thousands' : 'decimal commas'}.`);
  return read(pieces, notes);
}

function escaped(text: string): string {
  return text.replace(/[^\w\s]/g, '\\$&');
}

/** A space parts thousands where the values are parted otherwise, or where no value would start so. */
function isOneNumber(part: string, isOneOfSeveral: boolean): boolean {
  return /^-?\d{1,3}( \d{3})+([.,]\d+)?$/.test(part) && (isOneOfSeveral || part.includes(' 0'));
}

function isInOrder(numbers: readonly number[]): boolean {
  const signs = new Set(numbers.slice(1).map((number, index) => Math.sign(number - numbers[index]!)));
  return signs.size === 1 && !signs.has(0);
}

function shortList(numbers: readonly number[]): string {
  return [...numbers.slice(0, 6), ...(numbers.length > 6 ? ['…'] : [])].join('; ');
}

function numbersOfItem(spec: InputSpec, item: string, notes: string[]): number[] {
  const parts = item.split(':');
  if (parts.length === 1) return [numberOf(spec, item, notes)];
  if (parts.length !== 3) failAsRange(item);
  const [from, to, step] = parts.map((part) => numberOf(spec, part, notes)) as [number, number, number];
  const range = rangeBetween(from, to, step);
  if (range.length === 1 && from !== to)
    fail('bad-value', `One step of ${step} from ${from} passes ${to}. The step comes last: FROM:TO:STEP.`);
  if (range.at(-1) !== to) notes.push(`Steps of ${step} end at ${range.at(-1)}, short of ${to}.`);
  return range;
}

function failAsRange(text: string): never {
  fail('bad-value', `${quote(text)} is not a range. Write it as FROM:TO:STEP, such as 0:10:2.`);
}

function numberOf({ unit, integer }: InputSpec, text: string, notes: string[]): number {
  const isPercent = text.endsWith('%');
  const bare = isPercent ? text.slice(0, -1) : text;
  if (/^-?0\d/.test(bare) && readNumber(bare) !== undefined)
    fail('bad-value', `${quote(text)} looks like a part of a number. Put a semicolon between the values.`);
  const number = readWrittenNumber(bare, integer ? 'thousands' : undefined);
  if (number === undefined) {
    if (/^to$|\d(-|\.\.+|…)-?\d/.test(text)) failAsRange(text);
    const isAmbiguous = readWrittenNumber(bare, 'decimals') !== undefined;
    const hint = isAmbiguous ? ' Its comma could mark decimals or thousands.' : '';
    fail('bad-value', `${quote(text)} is not a number.${hint}`);
  }
  if (integer && !Number.isInteger(number)) fail('bad-value', `${quote(text)} is not a whole number.`);
  if (!isPercent) return number;
  if (unit || integer)
    fail('bad-value', `${quote(text)} is a share, and this input is ${unit ? `in ${unit}` : 'a whole number'}.`);
  notes.push('100% is read as 1.');
  return Number((number / 100).toPrecision(15));
}
