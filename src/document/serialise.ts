import { compareText } from './text';
import { isRecord, type GraphDocument } from './types';

const LEADING_KEYS = (
  'flockwright name type title description help seed timeStep world ' +
  'dimensions size edges position folded muted inputs outputs nodes groups'
).split(' ');
/** Objects whose keys are names that users chose, which are simply sorted. */
const NAME_TABLES = new Set(['nodes', 'groups', 'inputs']);

/** The canonical text of a document: one order of keys, and one line for each value. */
export function serialiseDocument(document: GraphDocument): string {
  return `${write(document, '', false)}\n`;
}

function write(value: unknown, indent: string, isNameTable: boolean): string {
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    const items = value.map((item) => write(item, inner, false));
    const isFlat = value.every((item) => typeof item !== 'object' || item === null);
    return isFlat ? `[${items.join(', ')}]` : `[\n${inner}${items.join(`,\n${inner}`)}\n${indent}]`;
  }
  if (!isRecord(value)) return JSON.stringify(value) ?? 'null';
  const keys = Object.keys(value)
    .filter((key) => value[key] !== undefined)
    .sort((a, b) => (isNameTable ? 0 : rank(a) - rank(b)) || compareText(a, b));
  const fields = keys.map(
    (key) => `${JSON.stringify(key)}: ${write(value[key], inner, !isNameTable && NAME_TABLES.has(key))}`,
  );
  if (keys.length === 0) return '{}';
  if (keys.length === 1 && keys[0] === 'from' && !isNameTable) return `{ ${fields[0]} }`;
  return `{\n${inner}${fields.join(`,\n${inner}`)}\n${indent}}`;
}

function rank(key: string): number {
  const index = LEADING_KEYS.indexOf(key);
  return index < 0 ? LEADING_KEYS.length : index;
}
