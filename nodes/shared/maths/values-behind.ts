import type { Value } from '../../../src/sdk';

/** All that these values are worked out from, through memories too. */
export function valuesBehind(roots: readonly Value[]): Set<Value> {
  const behind = new Set(roots);
  for (const { args, source } of behind) {
    for (const arg of args) behind.add(arg);
    if (source.kind === 'memory' && source.memory.next) behind.add(source.memory.next);
  }
  return behind;
}
