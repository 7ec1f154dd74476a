// Each look lies in a small part of the ranges, which a sample may miss. These are tried beside the sample.
import { library } from '../../../nodes';
import { clamp } from '../../geometry/clamp';
import type { GraphDocument } from '../../document/types';
import { inputsFedBy, startOf, type FreeValue } from './free-values';
import { LOOKS, type Guess, type LookName } from './looks';
import { liveSpecies } from './rules';
import { valueOf } from './scale';
import type { Values } from './trials';

/** The three rules are told apart by the units of their weights. */
const WEIGHTS = new Map<string | undefined, keyof Guess>([
  ['/s', 'alignment'],
  ['/s²', 'cohesion'],
  ['m²/s²', 'separation'],
]);

export function guessesFor(document: GraphDocument, free: readonly FreeValue[], look: LookName | undefined): Values[] {
  const size = valueOf(document, `${liveSpecies(document)[0]}.size`) ?? 1;
  const guesses: readonly Guess[] = look ? LOOKS[look].guesses : [];
  return guesses.map((guess) =>
    startOf(free).map((own, index) => {
      const { place, low, high, isWhole } = free[index]!;
      const part = isWhole ? undefined : partOf(document, place);
      if (part === undefined) return own;
      if (part === 'pace') return own || high / 2;
      const value =
        part === 'sight' || part === 'nearby' ? (guess[part] ?? guess.sight) * size : own * (guess[part] ?? 1);
      return clamp(Number(value.toPrecision(3)), low, high);
    }),
  );
}

/** What a value does for a flock. A slider does what its first input does. */
function partOf(document: GraphDocument, given: FreeValue['place']): keyof Guess | 'pace' | undefined {
  const definitionOf = (id: string): ReturnType<typeof library.get> => library.get(document.nodes[id]!.type);
  const isSlider = definitionOf(given.node)?.role === 'parameter';
  const { node, input } = (isSlider && inputsFedBy(document, given.node)[0]) || given;
  const { role, inputs = {} } = definitionOf(node) ?? {};
  if (role === 'species') return input === 'minSpeed' ? 'pace' : undefined;
  if (role === 'neighbours' && input === 'radius') {
    const weights = inputsFedBy(document, node).map((taker) => definitionOf(taker.node)?.inputs.weight);
    return weights.every((weight) => weight?.scalesAs === '/s') ? 'nearby' : 'sight';
  }
  const specs = Object.values(inputs);
  if (!specs.some(({ type, seenWithin }) => type === 'neighbours' || seenWithin)) return undefined;
  if (specs.some(({ seenWithin }) => seenWithin === input)) return 'sight';
  return WEIGHTS.get(inputs[input]?.scalesAs);
}
