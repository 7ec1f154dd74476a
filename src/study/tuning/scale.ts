// The nodes' defaults and sliders suit a body of a metre that goes at a few metres a second. These suit any other.
import { library } from '../../../nodes';
import { orElse } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import type { InputSpec } from '../../sdk/ports';
import { definitionWithRole } from '../../sdk/roles';
import { numberInput } from './free-values';
import { liveSpecies, rulesOf } from './rules';

/** Things that differ by less than this factor are of one scale. */
const ALIKE = 3;
/** The powers of length and of time in each unit. Masses stay as they are. */
const POWERS = new Map<string | undefined, readonly [length: number, time: number]>([
  ['m', [1, 0]],
  ['s', [0, 1]],
  ['/s', [0, -1]],
  ['°/s', [0, -1]],
  ['/√s', [0, -0.5]],
  ['/s²', [0, -2]],
  ['m/s', [1, -1]],
  ['m/s²', [1, -2]],
  ['N', [1, -2]],
  ['m²/s²', [2, -2]],
]);

/** How many times as large, and as fast. */
export interface Scale {
  readonly length: number;
  readonly speed: number;
}

export const SAME_SCALE: Scale = { length: 1, speed: 1 };

export function isAlike(ratio: number): boolean {
  return !(ratio > 0) || (ratio > 1 / ALIKE && ratio < ALIKE);
}

/** What a value is multiplied by, so that the same motion plays out at another scale. */
export function factorFor({ unit, scalesAs = unit }: InputSpec, { length, speed }: Scale): number {
  const [ofLength, ofTime] = POWERS.get(scalesAs) ?? [0, 0];
  return length ** ofLength * (length / speed) ** ofTime;
}

export function valueOf(document: GraphDocument, input: string): number | undefined {
  return orElse(
    () => numberInput(document, input).own,
    () => undefined,
  );
}

/** The crowd rules are in the true measures of people, whatever the limits of their species. */
export function hasTrueMeasures(document: GraphDocument, species?: readonly string[]): boolean {
  return [...rulesOf(document, species).values()].some(({ role }) => role === 'navigator');
}

/** That of the first species, beside the default one. */
export function scaleIn(document: GraphDocument): Scale {
  const [species] = liveSpecies(document);
  if (species === undefined || hasTrueMeasures(document)) return SAME_SCALE;
  const { inputs } = definitionWithRole(library, 'species');
  const ratioOf = (input: string): number =>
    (valueOf(document, `${species}.${input}`) ?? NaN) / (inputs[input]!.default as number) || 1;
  const scale = { length: ratioOf('size'), speed: ratioOf('maxSpeed') };
  return isAlike(scale.length) && isAlike(scale.speed) ? SAME_SCALE : scale;
}
