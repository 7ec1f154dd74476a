import { formatCount, LIMITS } from '../document/limits';
import { didYouMean, fail, orElse, quote, type ProblemPlace } from '../document/problems';
import { readNumber, readNumbers } from '../document/text';
import { isRecord, getOwn, type Json } from '../document/types';
import type { InputSpec } from '../sdk/ports';

export const MOST_RECORDS = 50_000;

type ReadField = (spec: InputSpec, value: unknown, place: ProblemPlace) => Json;

/** Documents are immutable, so a long list is checked once and not on every drag of a slider. */
const checked = new WeakMap<object, Json>();

/** Checks values for single agents, by id. */
export function readRecords(spec: InputSpec, value: unknown, place: ProblemPlace, readField: ReadField): Json {
  const { fields = {} } = spec;
  const refuse = (message: string): never => fail('bad-value', message, place);
  if (!isRecord(value)) return refuse(`This should be values by id, such as { "7": { … } }, not ${quote(value)}.`);
  if (checked.has(value)) return checked.get(value)!;
  if (Object.keys(value).length > MOST_RECORDS)
    fail('limit', `This has more than the limit of ${formatCount(MOST_RECORDS)} agents.`, place);

  const readEntry = (id: string, name: string, entry: unknown): Json => {
    const field = getOwn(fields, name);
    if (!field) return refuse(`Agent ${id} has no value ${quote(name)}.${didYouMean(name, Object.keys(fields))}`);
    return orElse(
      () => (field.type === 'records' ? readValues(entry) : readField(field, entry, place)),
      ({ problems }) => refuse(`Agent ${id}, ${name}: ${problems[0]!.message}`),
    );
  };
  const records = Object.entries(value).map(([id, record]): [string, Json] => {
    if (!/^(0|[1-9]\d*)$/.test(id) || Number(id) > LIMITS.agentId)
      refuse(`An id is a whole number from 0 to ${formatCount(LIMITS.agentId)}, not ${quote(id)}.`);
    if (!isRecord(record)) return refuse(`Agent ${id} should be values by name, not ${quote(record)}.`);
    return [id, Object.fromEntries(Object.entries(record).map(([name, entry]) => [name, readEntry(id, name, entry)]))];
  });
  checked.set(value, Object.fromEntries(records));
  return checked.get(value)!;
}

/** One agent's values, by the ids of nodes. */
function readValues(values: unknown): Json {
  if (!isRecord(values)) fail('bad-value', `This should be values by name, not ${quote(values)}.`);
  const read = (name: string, value: unknown): Json =>
    readNumber(value) ??
    readNumbers(value, 3) ??
    fail('bad-value', `${quote(name)} should be a number, a vector or the name of a mode, not ${quote(value)}.`);
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, typeof value === 'string' ? value : read(name, value)]),
  );
}
