import { interpreterBackend } from '../backends/interpreter/interpreter';
import { formatCount } from '../document/limits';
import { quote, type Problem } from '../document/problems';
import type { AgentTable } from '../ir/agent-table';
import { STATE } from '../ir/columns';
import type { SpeciesPlan } from '../ir/plan';
import { Mapper } from './mapper';
import type { Simulation } from './simulation';

const SAMPLED = 1024;
const SEARCHERS = 256;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Some of a species' agents. */
interface Subset {
  readonly plan: SpeciesPlan;
  /** Of the whole species. */
  readonly count: number;
  readonly table: AgentTable;
}

/**
 * Foresees a step that would take many seconds because everyone sees everyone. A step cannot be stopped once begun,
 * and a graphics driver resets when one takes too long.
 */
export class PairBudget {
  private samples: Subset[] = [];

  /** Forgets where the agents were, so that the next check reads them again. */
  forget(): void {
    this.samples = [];
  }

  /** Says why not, if the next step would visit more pairs of neighbours than the back end allows. */
  check(simulation: Simulation): Problem | undefined {
    const { mostPairs } = simulation.backend;
    const { species, plan } = simulation;
    const searches = species.flatMap(({ plan: { searches: own } }, searcher) =>
      own.map((search) => ({ ...search, searcher })),
    );
    const possible = ({ searcher, target }: (typeof searches)[number]): number =>
      species[searcher]!.count * species[target]!.count;
    if (searches.reduce((sum, search) => sum + possible(search), 0) <= mostPairs) return undefined;

    const pairs = searches.map((search) => {
      const searchers = this.sample(simulation, search.searcher);
      const targets = this.sample(simulation, search.target);
      const mapper = new Mapper(search.reach, interpreterBackend);
      const reaches = mapper.run(searchers.table.floats.slice(0, SEARCHERS * mapper.width), simulation.sources());
      return possible(search) * shareInReach(searchers, reaches, targets, simulation);
    });
    if (pairs.reduce((sum, each) => sum + each, 0) <= mostPairs) return undefined;
    const worst = pairs.indexOf(Math.max(...pairs));
    const {
      name,
      count,
      plan: { origin },
    } = species[searches[worst]!.searcher]!;
    const each = formatCount(Number((pairs[worst]! / count).toPrecision(2)));
    const message = `Each of the ${formatCount(count)} ${quote(name)} has about ${each} neighbours, so one step would take far too long. Lower the count or the radius, or give them more room.`;
    return { severity: 'error', code: 'limit', message, path: plan.origins[origin]!.path, input: 'count' };
  }

  private sample(simulation: Simulation, index: number): Subset {
    const { plan, count } = simulation.species[index]!;
    const known = this.samples[index];
    if (known?.plan === plan && known.count === count) return known;
    // An even stride would fall in step with a grid of agents.
    const rows = new Uint32Array(Math.min(count, SAMPLED)).map((_, taken) =>
      count <= SAMPLED ? taken : Math.floor(((taken * GOLDEN) % 1) * count),
    );
    return (this.samples[index] = { plan, count, table: simulation.table(index).pick(rows) });
  }
}

/** `reaches` has a row for each of the first searchers, which starts with its radius. */
function shareInReach(
  searchers: Subset,
  reaches: Float32Array,
  targets: Subset,
  { plan, settings }: Simulation,
): number {
  const { width } = searchers.plan.schema;
  const periods = settings.world.size.map((size, axis) => (plan.step.wraps[axis] ? size : Infinity));
  let near = 0;
  let tried = 0;
  for (let from = 0; from * width < reaches.length; from++) {
    for (let to = 0; to < targets.table.count; to++) {
      if (searchers === targets && from === to) continue;
      let squared = 0;
      for (let axis = 0; axis < 3; axis += plan.step.flat ? 2 : 1) {
        const gap = Math.abs(
          searchers.table.get(from, STATE.position, axis) - targets.table.get(to, STATE.position, axis),
        );
        squared += Math.min(gap, periods[axis]! - gap) ** 2;
      }
      near += +(squared < reaches[from * width]! ** 2);
      tried++;
    }
  }
  return near / Math.max(tried, 1);
}
