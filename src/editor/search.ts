import { distance } from 'fastest-levenshtein';
import type { NodeDefinition, NodeDescription } from '../sdk/node';

/** A preset comes after a node whose name is as like the query. */
const PRESET_WEIGHT = 0.95;

/** A kind of node, or one of its presets. */
export interface Offer {
  readonly definition: NodeDefinition;
  readonly preset?: string;
  readonly label: string;
}

/** The nodes that match every word of a query, best first. A node's `keywords` are its synonyms. */
export function searchNodes<Node extends NodeDescription>(
  query: string,
  nodes: Iterable<Node>,
  weightOf: (node: Node) => number = () => 1,
): Node[] {
  const phrase = query.trim().toLowerCase().slice(0, 80);
  if (phrase === '') return [...nodes];
  return [...nodes]
    .map((node) => ({ node, score: scoreOf(phrase, node) * weightOf(node) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.node.title.length - b.node.title.length)
    .map(({ node }) => node);
}

/** The same, with the presets that match by their names, or by the choices that they make, such as a body. */
export function searchOffers(query: string, definitions: readonly NodeDefinition[]): Offer[] {
  const nodes = definitions.map((definition) => ({ ...definition, offer: { definition, label: definition.title } }));
  const speciesFirst = definitions.toSorted((a, b) => +(b.role === 'species') - +(a.role === 'species'));
  const presets = (query.trim().length < 3 ? [] : speciesFirst).flatMap((definition) =>
    Object.entries(definition.presets ?? {}).map(([preset, values]) => ({
      type: '',
      title: preset,
      help: '',
      keywords: Object.entries(values).flatMap(([input, value]) =>
        definition.inputs[input]?.type === 'choice' ? [value as string, `${value as string}s`] : [],
      ),
      offer: { definition, preset, label: `${definition.title}: ${preset}` },
    })),
  );
  const all: (NodeDescription & { offer: Offer })[] = [...nodes, ...presets];
  return searchNodes(query, all, ({ offer }) => (offer.preset ? PRESET_WEIGHT : 1)).map(({ offer }) => offer);
}

function scoreOf(phrase: string, node: NodeDescription): number {
  const helpWords = wordsOf(node.help);
  const scoreTerm = (term: string): number =>
    Math.max(
      likeness(term, node.title),
      likeness(term, node.type) * 0.9,
      ...(node.keywords ?? []).map((keyword) => likeness(term, keyword) * 0.7),
      term.length > 2 && helpWords.some((word) => word.startsWith(term)) ? 10 : 0,
    );
  const byWord = Math.min(...phrase.split(/\s+/).map(scoreTerm));
  return Math.max(scoreTerm(phrase), byWord * 0.9);
}

/** From 100 for the very name down to 0 for no likeness. */
function likeness(term: string, name: string): number {
  const text = name.toLowerCase();
  const words = wordsOf(name);
  if (text === term) return 100;
  if (text.startsWith(term)) return 80;
  if (words.some((word) => word.startsWith(term))) return 65;
  if (term.length > 1 && words.map((word) => word[0]).join('') === term) return 50;
  if (term.length < 3) return 0;
  if (text.includes(term)) return 40;
  const slips = term.length < 5 ? 0 : term.length < 8 ? 1 : 2;
  if ([text, ...words].some((word) => distance(term, word.slice(0, term.length + 1)) <= slips)) return 35;
  if (slips > 0 && distance(term, text.slice(0, term.length)) <= slips) return 30;
  return text[0] === term[0] && hasInOrder(text, term) ? 20 : 0;
}

function hasInOrder(text: string, letters: string): boolean {
  let next = 0;
  for (const letter of text) if (letter === letters[next]) next++;
  return next >= letters.length;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}
