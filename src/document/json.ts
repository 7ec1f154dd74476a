import { measureJson } from './json-size';
import { fail, messageOf } from './problems';

/** The library that finds a fault takes some 32 bytes for each space and escape. */
const MOST_PADDING = 8_000_000;

/** Parses strict JSON. Unlike `JSON.parse`, it never drops a repeated key in silence. `failAtFault` says where a fault is. */
export function parseJson(text: string, maxNodes: number, failAtFault?: (text: string) => void): unknown {
  const { keys, padding } = measureJson(text, maxNodes);
  if (padding === text.length) fail('syntax', 'The file is empty.');
  let reason = 'a key appears twice.';
  try {
    const value: unknown = JSON.parse(text);
    if (keysIn(value) === keys) return value;
  } catch (error) {
    reason = messageOf(error);
  }
  if (padding <= MOST_PADDING) failAtFault?.(text);
  return fail('syntax', `Not valid JSON: ${reason}`);
}

function keysIn(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const items: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return items.reduce<number>((sum, item) => sum + keysIn(item), items === value ? 0 : items.length);
}
