// What a release promises to keep: its nodes, its commands' flags and the package's names. `npm run freeze` adds to the lists.
import { isRecord } from '../../src/document/types';

const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

export function nodesOf(library) {
  return mapValues(Object.fromEntries([...library].sort(([a], [b]) => (a < b ? -1 : 1))), ({ inputs, outputs }) => ({
    defaults: mapValues(inputs, (spec) => spec.default ?? null),
    choices: Object.fromEntries(
      Object.entries(inputs).flatMap(([name, { options }]) => (options ? [[name, options]] : [])),
    ),
    outputs: Object.keys(outputs),
  }));
}

/** Each flag, and each of its choices. */
export function flagsOf(command) {
  return command.options.flatMap(({ long, required, argChoices = required ? ['VALUE'] : [''] }) =>
    argChoices.map((each) => `${long} ${each}`.trim()),
  );
}

/**
 * The list `added`, with whatever `present` has that neither it nor `released` holds. No entry is changed or dropped.
 * Outputs are listed whole, since their order counts.
 */
export function withAdditions(added, present, released, key = '') {
  if (key === 'defaults') {
    const fresh = Object.entries(present).filter(([name]) => !Object.hasOwn({ ...released, ...added }, name));
    return fresh.length > 0 ? { ...added, ...Object.fromEntries(fresh) } : added;
  }
  if (isRecord(present)) {
    const entries = Object.entries(present)
      .map(([name, value]) => [name, withAdditions(added?.[name], value, released?.[name], name)])
      .filter(([, value]) => value !== undefined);
    return entries.length > 0 ? { ...added, ...Object.fromEntries(entries) } : added;
  }
  const known = [...new Set([...(released ?? []), ...(added ?? [])])];
  const fresh = present.filter((item) => !known.includes(item));
  if (fresh.length === 0) return added ?? (released ? undefined : []);
  return [...(key === 'outputs' ? known : (added ?? [])), ...fresh];
}
