import type { Census } from '../../../src/sdk';

export function strandedWarning(census: Census | undefined): string | undefined {
  const count = census?.species.reduce(
    (all, { reports }) => reports.isStranded!.reduce((sum, one) => sum + one, all),
    0,
  );
  return describeStranded(count ?? 0);
}

export function describeStranded(count: number): string | undefined {
  if (count === 0) return undefined;
  return count === 1
    ? 'One agent has no way to its goal, and waits.'
    : `${count.toLocaleString('en')} agents have no way to their goal, and wait.`;
}
