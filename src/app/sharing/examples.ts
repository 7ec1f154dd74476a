import { parseDocument } from '../../document/parse';
import { didYouMean, fail, quote } from '../../document/problems';
import type { GraphDocument } from '../../document/types';

export const FIRST_EXAMPLE = 'first-flight';

function byName<T>(files: Record<string, T>): Map<string, T> {
  return new Map(Object.entries(files).map(([path, item]) => [path.replace(/^.*\/|\.\w+$/g, ''), item]));
}

const graphs = byName(import.meta.glob<string>('../../../graphs/*.json', { query: '?raw', import: 'default' }));
const pictures = byName(
  import.meta.glob<string>('../pictures/*.webp', { query: '?no-inline', import: 'default', eager: true }),
);

/** A newcomer's first steps lead the gallery, and the rest follow by name. */
const LEADING = [FIRST_EXAMPLE, 'three-rules', 'obstacle-course', 'follow-the-path'];
export const EXAMPLE_NAMES: readonly string[] = [...new Set([...LEADING, ...graphs.keys()])].filter((name) =>
  graphs.has(name),
);

export async function loadExample(name: string): Promise<GraphDocument> {
  const load = graphs.get(name);
  if (!load) fail('format', `There is no example named ${quote(name)}.${didYouMean(name, graphs.keys())}`);
  return parseDocument(await load());
}

export function pictureOf(name: string): string | undefined {
  return pictures.get(name);
}
