import { KNOWN_KEYS } from './graph-schema';
import { closestName, didYouMean, quote, warning, type ProblemPlace, type Problem } from './problems';
import type { GraphDocument } from './types';

/** Unknown keys are kept, but one that is a letter away from a known key is probably misspelt. */
export function misspeltKeys(fields: object, known: readonly string[], place: ProblemPlace = {}): Problem[] {
  return Object.keys(fields)
    .filter((key) => !known.includes(key) && closestName(key, known) !== undefined)
    .map((key) => unusedKeyWarning(key, didYouMean(key, known), place));
}

export function unusedKeyWarning(key: string, hint: string, place: ProblemPlace): Problem {
  return warning('unknown-key', `The key ${quote(key)} has no effect.${hint}`, place);
}

/** Those outside the nodes, whose own are found as they are expanded. */
export function misspeltSettings(document: GraphDocument): Problem[] {
  const ports = Object.values(document.groups ?? {}).flatMap(({ inputs, outputs }) => [...inputs, ...outputs]);
  return [
    ...misspeltKeys(document, KNOWN_KEYS.document),
    ...KNOWN_KEYS.world
      .filter((key) => key in document)
      .map((key) => unusedKeyWarning(key, ' It belongs inside "world".', {})),
    ...misspeltKeys(document.world ?? {}, KNOWN_KEYS.world),
    ...ports.flatMap((port) => misspeltKeys(port, KNOWN_KEYS.port)),
  ];
}
