import { getOwn, type Graph, type GraphDocument } from './types';

/** Whether two versions of a document differ only in their layout and their teaching. What an edit left alone is the same object. */
export function sameMeaning(a: GraphDocument, b: GraphDocument): boolean {
  return sameGraph(a, b) && sameEntries(a.groups ?? {}, b.groups ?? {}, sameGraph);
}

function sameGraph(a: Graph, b: Graph): boolean {
  const isRestSame = sameBut(a, b, ['nodes', 'groups', 'frames', 'notes', 'lesson', 'progress', 'sweep']);
  return isRestSame && sameEntries(a.nodes, b.nodes, (first, second) => sameBut(first, second, ['position', 'folded']));
}

function sameEntries<T>(
  a: Readonly<Record<string, T>>,
  b: Readonly<Record<string, T>>,
  same: (a: T, b: T) => boolean,
): boolean {
  if (a === b) return true;
  const entries = Object.entries(a);
  if (entries.length !== Object.keys(b).length) return false;
  return entries.every(([key, value]) => Object.hasOwn(b, key) && (value === b[key] || same(value, b[key]!)));
}

function sameBut(a: object, b: object, ignored: readonly string[]): boolean {
  const [first, second] = [a, b] as Record<string, unknown>[];
  return Object.keys({ ...a, ...b }).every(
    (key) => ignored.includes(key) || getOwn(first, key) === getOwn(second, key),
  );
}
