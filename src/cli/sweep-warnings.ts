import { formatCount } from '../document/limits';
import { describeProblem, type Problem } from '../document/problems';
import { describeRun, type Run, type Sweep } from '../study/sweep';

/** Gathers the warnings of a sweep's runs. Those that differ only in their numbers are one, told of its first run. */
export class SweepWarnings {
  private readonly kinds = new Map<string, { run: Run; warning: Problem; runs: number }>();

  private readonly known: ReadonlySet<string>;

  /** Those that are `printed` already are left out. */
  constructor(
    private readonly sweep: Sweep,
    printed: readonly Problem[] = [],
  ) {
    this.known = new Set(printed.map(describeProblem));
  }

  add(run: Run, warnings: readonly Problem[]): void {
    for (const warning of warnings) {
      if (this.known.has(describeProblem(warning))) continue;
      const kind = JSON.stringify([warning.path, warning.message.replace(/\d[\d.,]*/g, '')]);
      const known = this.kinds.get(kind);
      const first = known && known.run.index < run.index ? known : { run, warning };
      this.kinds.set(kind, { ...first, runs: (known?.runs ?? 0) + 1 });
    }
  }

  lines(): string[] {
    return [...this.kinds.values()]
      .sort((a, b) => a.run.index - b.run.index)
      .map(({ run, warning, runs }) => {
        const others = runs > 1 ? `, and ${formatCount(runs - 1)} more of the runs` : '';
        return `${describeProblem(warning)} (With ${describeRun(this.sweep, run)}${others}.)`;
      });
  }
}
