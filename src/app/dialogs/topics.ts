import { cleanName } from '../../document/text';
import type { GraphDocument } from '../../document/types';
import type { NodeLibrary } from '../../sdk/node';
import { FIRST_EXAMPLE } from '../sharing/examples';

export const TOPICS = [
  'Flocks',
  'Land',
  'Routes',
  'Crowds',
  'Games',
  'Published models',
  'Exercises',
  'Lessons',
] as const;
export type Topic = (typeof TOPICS)[number];

/** An example's heading in the gallery: its `topic` key, or else what its nodes suggest. */
export function topicOf(name: string, { topic, lesson, nodes }: GraphDocument, library: NodeLibrary): Topic {
  const named = TOPICS.find((each) => typeof topic === 'string' && cleanName(each) === cleanName(topic));
  if (named) return named;
  if (lesson) return 'Lessons';
  // It shows a little of everything.
  if (name === FIRST_EXAMPLE) return 'Flocks';
  const types = Object.values(nodes).map(({ type }) => type);
  const countIn = (category: string): number => types.filter((type) => library.get(type)?.category === category).length;
  if (countIn('crowds') > 0) return 'Crowds';
  if (countIn('routes') > 0) return 'Routes';
  // A Terrain with no features is only a floor.
  return countIn('terrain') > 1 ? 'Land' : 'Flocks';
}
