import { EASINGS, type Easing, type Key } from '../../document/keyframes';
import type { Triple } from '../../document/types';
import { roundTo } from '../../editor/panels/fields/typed-number';

export type Keys = readonly Key[];

export const partsOf = ([, value]: Key): readonly number[] => (typeof value === 'number' ? [value] : value);

export function keyOf(time: number, parts: readonly number[], easing?: Easing): Key {
  const value = parts.length === 1 ? parts[0]! : (parts as Triple);
  return easing ? [time, value, easing] : [time, value];
}

/** The parts of the value at a time, as the node works them out when it does not loop. */
export function partsAt(keys: Keys, usual: Easing, time: number): readonly number[] {
  const next = keys.findIndex(([at]) => at > time);
  if (next <= 0) return partsOf(keys.at(next)!);
  const from = keys[next - 1]!;
  const paces = EASINGS[from[2] ?? usual];
  const gone = (time - from[0]) / (keys[next]![0] - from[0]);
  const eased = paces ? gone + gone * (1 - gone) * ((paces[0] - 1) * (1 - gone) - (paces[1] - 1) * gone) : 0;
  return partsOf(from).map((part, axis) => part + (partsOf(keys[next]!)[axis]! - part) * eased);
}

export const inOrder = (keys: Keys): Keys => keys.toSorted((a, b) => a[0] - b[0]);

/** With one more key, which lies on the curve. */
export function withKeyAt(keys: Keys, usual: Easing, time: number): Keys {
  const parts = partsAt(keys, usual, time).map((part) => roundTo(part, 1e-3));
  return inOrder([...keys, keyOf(time, parts, keys.findLast(([at]) => at <= time)?.[2])]);
}

/** A number becomes all three parts of a vector, and a vector its x. */
export function withOtherKind(keys: Keys): Keys {
  return keys.map((key) => {
    const [x, ...rest] = partsOf(key);
    return keyOf(key[0], rest.length > 0 ? [x!] : [x!, x!, x!], key[2]);
  });
}
