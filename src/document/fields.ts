import { formatCount } from './limits';
import { didYouMean, fail, GraphError, quote, type Place } from './problems';
import { cleanName, readNumber } from './text';
import { isRecord } from './types';

// Checks on the shape of a file's JSON. Each throws a `GraphError` that names the key.

export type Fields = Record<string, unknown>;

export function record(value: unknown, what: string, place: Place = {}): Fields {
  return isRecord(value) ? value : fail('format', `${what} should be an object { … }, not ${quote(value)}.`, place);
}

/** Respells each key that is a known one in other letter case, unless the known one is there too. */
export function withKnownCase(fields: Fields, known: readonly string[]): Fields {
  for (const key of Object.keys(fields)) {
    if (known.includes(key)) continue;
    const clean = cleanName(key);
    const meant = known.find((name) => name.toLowerCase() === clean);
    if (meant === undefined || Object.hasOwn(fields, meant)) continue;
    fields[meant] = fields[key];
    delete fields[key];
  }
  return fields;
}

/** Also puts a number that was written in quotes back as a number. */
export function numberField(
  fields: Fields,
  key: string,
  expected: string,
  isValid: (value: number) => boolean,
): number {
  const value = readNumber(fields[key]);
  if (value === undefined || !isValid(value)) {
    fail('format', `"${key}" should be ${expected}, not ${quote(fields[key])}.`);
  }
  fields[key] = value;
  return value;
}

export function textFields(fields: Fields, keys: readonly string[], place: Place = {}): void {
  for (const key of keys) {
    if (fields[key] !== undefined && typeof fields[key] !== 'string') {
      fail('format', `"${key}" should be text, not ${quote(fields[key])}.`, place);
    }
  }
}

/** A list that is left out is empty. */
export function listField(fields: Fields, key: string, most: number): unknown[] {
  const list = fields[key] ?? [];
  if (!Array.isArray(list)) fail('format', `"${key}" should be a list [ … ], not ${quote(list)}.`);
  if (list.length > most) fail('limit', `"${key}" has more than the limit of ${formatCount(most)} entries.`);
  return list;
}

/** For where a key that is ignored would change a result. Keys that are like no known one may be a later version's. */
export function refuseSlips(fields: Fields, known: readonly string[]): void {
  for (const key of Object.keys(fields)) {
    const hint = known.includes(key) ? '' : didYouMean(key, known);
    if (hint) fail('unknown-key', `The key ${quote(key)} is not known.${hint}`);
  }
}

/** Says where in the file a fault lies. */
export function within<T>(where: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    throw new GraphError(error.problems.map((problem) => ({ ...problem, message: `${where}: ${problem.message}` })));
  }
}
