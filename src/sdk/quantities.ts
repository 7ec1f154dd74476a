import type { InputSpec } from './ports';

/** What a vector stands for. A port declares it by its unit, by being a place, or by its name. */
export type Quantity = 'force' | 'position' | 'velocity' | 'direction' | 'offset';

const WORDS: Readonly<Record<Quantity, RegExp>> = {
  force: /^(N|forces?|steering)$/,
  velocity: /^(m\/s|velocity|relativeVelocity)$/,
  position: /^(position|target|waypoint|predicted|opposite)$/,
  direction: /^(direction|heading|normal|axis|unit|flow)$/,
  offset: /^offset$/,
};

export function mayBeVector(type: string): boolean {
  return type === 'vec3' || type === 'number' || type === 'any';
}

/** Nothing for a port that takes or gives any vector, as those of maths do. */
export function declaredQuantity(name: string, { type, unit, isPlace }: InputSpec): Quantity | undefined {
  if (!mayBeVector(type)) return undefined;
  const meaningOf = (word = ''): Quantity | undefined =>
    (Object.keys(WORDS) as Quantity[]).find((quantity) => WORDS[quantity].test(word));
  // A group's second port of one name has a number after it.
  return isPlace ? 'position' : (meaningOf(unit) ?? meaningOf(name.replace(/-\d+$/, '')));
}

/** A rule's `force`, or a group's `cohesionForce`. */
export function isNamedAsForce(output: string): boolean {
  return output === 'force' || output.endsWith('Force');
}
