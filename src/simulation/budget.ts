import { formatBytes, formatCount, LIMITS } from '../document/limits';
import { fail } from '../document/problems';
import type { JobPlan, Plan } from '../ir/plan';
import type { Demand } from '../sdk/resources';

const REMEDY = 'Use fewer such nodes, make them coarser, or give them fewer obstacles or agents.';

const TOTALS = {
  trees: { limit: LIMITS.trees, excess: () => `has more than the limit of ${formatCount(LIMITS.trees)} trees` },
  effort: {
    limit: LIMITS.jobEffort,
    excess: () => `takes more than the limit of about ${LIMITS.jobEffort / 1e9} s of work to prepare`,
  },
  bytes: {
    limit: LIMITS.jobBytes,
    excess: () => `takes more than the limit of ${formatBytes(LIMITS.jobBytes)} to prepare`,
  },
};

type Total = keyof typeof TOTALS;

/** Adds up what a graph's jobs take. It counts and never times, so every machine refuses the same graphs. */
export class Budget {
  private readonly demands = new Map<JobPlan, Partial<Demand>>();
  private readonly spent = { trees: 0, effort: 0, bytes: 0 };

  constructor(private readonly origins: Plan['origins']) {}

  has(job: JobPlan): boolean {
    return this.demands.has(job);
  }

  charge(job: JobPlan, demand: Partial<Demand>): void {
    const sum = { ...this.demands.get(job) };
    this.demands.set(job, sum);
    for (const total of Object.keys(TOTALS) as Total[]) {
      const amount = demand[total] || 0;
      sum[total] = (sum[total] ?? 0) + amount;
      this.spent[total] += amount;
      if (this.spent[total] > TOTALS[total].limit) this.refuse(total);
    }
  }

  /** Blames the dearest job, which the last need not be. */
  private refuse(total: Total): never {
    const [job] = [...this.demands].reduce((most, each) =>
      (each[1][total] ?? 0) > (most[1][total] ?? 0) ? each : most,
    );
    const remedy = total === 'trees' ? 'Widen their "spacing", or plant less.' : REMEDY;
    const message = `The graph ${TOTALS[total].excess()}, and no node adds more than this one. ${remedy}`;
    fail('limit', message, { path: this.origins[job.origin]!.path });
  }
}
