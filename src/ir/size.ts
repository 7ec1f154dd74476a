import { firstOf } from './families';
import { allStatements, type Kernel } from './kernel';

const sizes = new WeakMap<Kernel, number>();

/** How many statements a kernel has, with those of a loop counted once. */
export function sizeOf(kernel: Kernel): number {
  const first = firstOf(kernel);
  if (!sizes.has(first)) sizes.set(first, [...allStatements(first.body)].length);
  return sizes.get(first)!;
}
