import { formatCount } from '../document/limits';
import { didYouMean, fail, GraphError, quote, type Place } from '../document/problems';
import { isRecord, getOwn, type Json } from '../document/types';
import type { InputSpec } from '../sdk/ports';

export const MOST_RECORDS = 50_000;
/** Ids are kept in 32-bit floats, which count exactly up to here. */
const LARGEST_ID = 2 ** 24 - 1;

type ReadField = (spec: InputSpec, value: unknown, place: Place) => Json;

/** Documents are immutable, so a long list is checked once and not on every drag of a slider. */
const checked = new WeakMap<object, Json>();

/** Checks values for single agents, by id. */
export function readRecords(spec: InputSpec, value: unknown, place: Place, readField: ReadField): Json {
  const { fields = {} } = spec;
  const refuse = (message: string): never => fail('bad-value', message, place);
  if (!isRecord(value)) return refuse(`This should be values by id, such as { "7": { … } }, not ${quote(value)}.`);
  if (checked.has(value)) return checked.get(value)!;
  if (Object.keys(value).length > MOST_RECORDS)
    fail('limit', `This has more than the limit of ${formatCount(MOST_RECORDS)} agents.`, place);

  const readEntry = (id: string, name: string, entry: unknown): Json => {
    const field = getOwn(fields, name);
    if (!field) return refuse(`Agent ${id} has no value ${quote(name)}.${didYouMean(name, Object.keys(fields))}`);
    try {
      return readField(field, entry, place);
    } catch (error) {
      if (!(error instanceof GraphError)) throw error;
      return refuse(`Agent ${id}, ${name}: ${error.problems[0]!.message}`);
    }
  };
  const records = Object.entries(value).map(([id, record]): [string, Json] => {
    if (!/^(0|[1-9]\d*)$/.test(id) || Number(id) > LARGEST_ID)
      refuse(`An id is a whole number from 0 to ${formatCount(LARGEST_ID)}, not ${quote(id)}.`);
    if (!isRecord(record)) return refuse(`Agent ${id} should be values by name, not ${quote(record)}.`);
    return [id, Object.fromEntries(Object.entries(record).map(([name, entry]) => [name, readEntry(id, name, entry)]))];
  });
  checked.set(value, Object.fromEntries(records));
  return checked.get(value)!;
}
