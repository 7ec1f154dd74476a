export interface Finding {
  /** A fault is a wrong answer that passes, or a solution that does not. */
  readonly severity: 'fault' | 'note';
  /** Such as "Step 2". */
  readonly where: string;
  readonly message: string;
  /** What to do about it, in the words of the lesson editor. Every fault has one. */
  readonly remedy?: string;
}

export interface CheckReport {
  readonly findings: readonly Finding[];
  /** Each wrong answer that was tried, with its step. */
  readonly tried: readonly string[];
}

export function faultsIn({ findings }: CheckReport): Finding[] {
  return findings.filter(({ severity }) => severity === 'fault');
}

export function summaryOf(report: CheckReport): string {
  const faults = faultsIn(report).length;
  const tried = `${report.tried.length} wrong ${report.tried.length === 1 ? 'answer' : 'answers'}`;
  if (faults > 0) return `${faults} ${faults === 1 ? 'fault' : 'faults'}, after trying the solution and ${tried}.`;
  return report.tried.length === 0 ? 'There was nothing to try.' : `The solution passes, and of ${tried} none does.`;
}
