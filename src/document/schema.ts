// The parts from which the schemas of our files are made. A message says what is wrong with a value, as in "should be
// text", and `checked` puts the value's name in front.
import * as v from 'valibot';
import { formatCount } from './limits';
import { didYouMean, fail, quote, type ProblemPlace } from './problems';
import { cleanName, readBoolean, readNumber, readNumbers } from './text';
import { isRecord, type Pair, type Triple } from './types';

export type Schema<T> = v.GenericSchema<unknown, T>;
type Fields = Record<string, unknown>;
export type FieldsOf<Entries extends v.ObjectEntries> = Readonly<v.InferOutput<v.ObjectSchema<Entries, undefined>>>;
export type NumberBounds = Readonly<{ min: number; max: number; integer?: boolean }>;

export function shouldBe(expected: string): (issue: { input: unknown }) => string {
  return ({ input }) => `should be ${expected}, not ${quote(input)}.`;
}

/** A value that has several spellings. `read` gives the clean one, or nothing for a value that it refuses. */
function spelt<T>(read: (value: unknown) => T | undefined, message: (issue: { input: unknown }) => string): Schema<T> {
  return v.pipe(
    v.unknown(),
    v.rawTransform(({ dataset: { value }, addIssue }) => read(value) ?? (addIssue({ message }) as never)),
  );
}

export const ANYTHING = v.optional(v.unknown());
export const TEXT = v.string(shouldBe('text'));
export const BOOLEAN = spelt(readBoolean, shouldBe('true or false'));
export const FIELDS = v.custom<Fields>(isRecord, shouldBe('an object { … }'));

export function number(expected = 'a number', isValid: (value: number) => boolean = () => true): Schema<number> {
  return spelt((value) => [readNumber(value)].find((read) => read !== undefined && isValid(read)), shouldBe(expected));
}

export function numberWithin({ min, max, integer }: NumberBounds): Schema<number> {
  const expected = `a ${integer ? 'whole ' : ''}number from ${min} to ${formatCount(max)}`;
  return number(expected, (value) => value >= min && value <= max && (!integer || Number.isInteger(value)));
}

export const pair = (expected: string): Schema<Pair> => spelt((value) => readNumbers(value, 2), shouldBe(expected));
export const triple = (expected: string): Schema<Triple> => spelt((value) => readNumbers(value, 3), shouldBe(expected));

/** One of some words, in any letter case. */
export function word<const Word extends string>(words: readonly Word[]): Schema<Word> {
  const clean = (value: unknown): string => (typeof value === 'string' ? cleanName(value) : '');
  const message = shouldBe(`one of ${words.map(quote).join(', ')}`);
  return spelt(
    (value) => words.find((each) => each === clean(value)),
    (issue) => message(issue) + didYouMean(clean(issue.input), words),
  );
}

/** Its length is checked before any entry is. */
export function list<T>(entry: Schema<T>, most = Infinity): Schema<readonly T[]> {
  return v.pipe(
    v.custom<unknown[]>(Array.isArray, shouldBe('a list [ … ]')),
    v.maxLength(most, `has more than the limit of ${formatCount(most)} entries.`),
    v.array(entry),
  );
}

/** Entries by names that users chose. Valibot's `record` would drop one that is called "prototype" or "constructor". */
export function byName<T>(entry: Schema<T>): Schema<Readonly<Record<string, T>>> {
  return v.pipe(
    FIELDS,
    v.transform((fields) => new Map(Object.entries(fields))),
    v.map(v.string(), entry),
    v.transform((entries) => Object.fromEntries(entries)),
  );
}

/** Keeps every other key, in its place, which valibot's `looseObject` does not. `prepare` sees the keys first. */
export function object<Entries extends v.ObjectEntries>(
  entries: Entries,
  prepare: (fields: Fields, known: readonly string[]) => Fields = (fields) => fields,
): Schema<FieldsOf<Entries>> {
  const keys = Object.keys(entries);
  const known = v.object(entries, ({ path }) => {
    const { input, key } = path![0] as v.ObjectPathItem;
    return `has no ${quote(key)}.${misspellingOf(key, input, keys)}`;
  });
  const keeping = (fields: unknown): Schema<FieldsOf<Entries>> =>
    v.pipe(
      known,
      v.transform((read) => ({ ...(fields as Fields), ...read })),
    );
  return v.pipe(
    FIELDS,
    v.transform((fields): unknown => prepare(fields, keys)),
    v.lazy(keeping),
  );
}

/** Points out a key that may have been meant for one that is missing. */
export function misspellingOf(key: string, fields: Fields, known: readonly string[]): string {
  const found = Object.keys(fields).find((other) => !known.includes(other) && didYouMean(other, [key]));
  return found === undefined ? '' : ` Is ${quote(found)} meant for it?`;
}

/** Respells each key that is a known one in other letter case, unless the known one is there too. */
export function inAnyCase(fields: Fields, known: readonly string[]): Fields {
  return Object.keys(fields).reduce((result, key) => {
    if (known.includes(key)) return result;
    const clean = cleanName(key);
    const meant = known.find((name) => name.toLowerCase() === clean);
    if (meant === undefined || Object.hasOwn(result, meant)) return result;
    const { [key]: value, ...rest } = result;
    return { ...rest, [meant]: value };
  }, fields);
}

/** For where a key that is ignored would change a result. Keys that are like no known one may be a later version's. */
export function refuseMisspelt(fields: Fields, known: readonly string[]): Fields {
  for (const key of Object.keys(fields)) {
    const hint = known.includes(key) ? '' : didYouMean(key, known);
    if (hint) fail('unknown-key', `The key ${quote(key)} is not known.${hint}`);
  }
  return fields;
}

/** The clean form of a value, or a `GraphError` for its first fault. `placeOf` is given the keys that lead to that. */
export function checked<T>(
  schema: Schema<T>,
  value: unknown,
  name: string,
  placeOf?: (keys: string[]) => ProblemPlace,
): T {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [{ path = [], type, message }] = result.issues;
  const steps = path.filter(({ origin }) => origin === 'value');
  const keys = steps.map(({ key }) => String(key));
  return fail(type === 'max_length' ? 'limit' : 'format', `${nameOf(steps) ?? name} ${message}`, placeOf?.(keys));
}

/** What a message calls the value at the end of a path. One with a name of the user's is named by its place. */
function nameOf(steps: readonly v.IssuePathItem[]): string | undefined {
  const [last, parent, grandparent] = steps.toReversed();
  if (last?.type !== 'object') return last && (last.type === 'map' ? 'It' : `An entry of ${quote(parent!.key)}`);
  return quote(last.key) + (parent?.type === 'array' ? ` in an entry of ${quote(grandparent!.key)}` : '');
}
