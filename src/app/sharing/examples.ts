import { parseDocument } from '../../document/parse';
import { didYouMean, fail, quote } from '../../document/problems';
import type { GraphDocument } from '../../document/types';

export const FIRST_EXAMPLE = 'first-flight';

export function byName<T>(files: Record<string, T>): Map<string, T> {
  return new Map(
    Object.entries(files).map(([path, item]) => [path.replace(/^.*\/(graphs|pictures)\/|\.\w+$/g, ''), item]),
  );
}

const graphs = byName(
  import.meta.glob<string>(['../../../graphs/*.json', '../../../graphs/lessons/*.json'], {
    query: '?raw',
    import: 'default',
  }),
);

/** A newcomer's first steps lead their topics in the gallery, and the rest follow by name. */
const LEADING = [FIRST_EXAMPLE, 'three-rules', 'obstacle-course', 'follow-the-path', 'two-flocks'];
const BY_NAME = [...graphs.keys()].sort(new Intl.Collator('en', { numeric: true }).compare);
export const EXAMPLE_NAMES: readonly string[] = [...new Set([...LEADING, ...BY_NAME])].filter((name) =>
  graphs.has(name),
);

export async function loadExample(name: string): Promise<GraphDocument> {
  const load = graphs.get(name);
  if (!load) fail('format', `There is no example named ${quote(name)}.${didYouMean(name, graphs.keys())}`);
  return parseDocument(await load());
}
