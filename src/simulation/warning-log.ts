import type { Problem } from '../document/problems';

/** Keeps the first warning of each job in a run, for a host that looks only at its end. */
export class WarningLog {
  private readonly first = new Map<string, Problem>();

  /** `standing` are the warnings of the moment, by their jobs' keys. */
  note(standing: ReadonlyMap<string, Problem>, seconds: number): void {
    for (const [key, warning] of standing) {
      if (this.first.has(key)) continue;
      this.first.set(key, { ...warning, message: `For a time, from ${+seconds.toFixed(2)} s: ${warning.message}` });
    }
  }

  /** Those that stand, and those that have passed. */
  with(standing: ReadonlyMap<string, Problem>): Problem[] {
    return [...new Map([...this.first, ...standing]).values()];
  }

  clear(): void {
    this.first.clear();
  }
}
