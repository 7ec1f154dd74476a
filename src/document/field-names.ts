import { didYouMean, fail, quote } from './problems';
import { getOwn, type Graph } from './types';

/** Which of the fields with these ids has this id, or else this title. */
export function indexOfField({ nodes }: Graph, ids: readonly string[], name: string): number {
  if (ids.includes(name)) return ids.indexOf(name);
  const titles = ids.map((id) => getOwn(nodes, id)?.title ?? id);
  const index = titles.indexOf(name);
  if (index < 0)
    fail('bad-value', `The graph has no field named ${quote(name)}.${didYouMean(name, [...ids, ...titles])}`);
  if (titles.lastIndexOf(name) > index) fail('bad-value', `Several fields are named ${quote(name)}. Give an id.`);
  return index;
}
