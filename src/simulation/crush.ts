import { interpreterBackend } from '../backends/interpreter/interpreter';
import { formatCount } from '../document/limits';
import { quote, type Problem } from '../document/problems';
import type { SpeciesPlan } from '../ir/plan';
import { rowWidth } from './agents';
import { Mapper } from './mapper';
import type { Simulation } from './simulation';

/** In one step. The interpreter and software GL are the slow ones. */
export const MOST_PAIRS = { fast: 2e9, slow: 4e8 };

const SAMPLED = 1024;
const SEARCHERS = 256;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

interface Sample {
  readonly plan: SpeciesPlan;
  readonly count: number;
  readonly rows: Float32Array;
}

/**
 * Foresees a step that would take many seconds because everyone sees everyone. A step cannot be stopped once begun,
 * and a graphics driver resets when one takes too long.
 */
export class CrushGuard {
  private samples: Sample[] = [];

  /** Forgets where the agents were, so that the next check reads them again. */
  forget(): void {
    this.samples = [];
  }

  /** Says why not, if the next step would visit more than so many pairs of neighbours. */
  check(simulation: Simulation, mostPairs: number): Problem | undefined {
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
      const reaches = mapper.run(searchers.rows.slice(0, SEARCHERS * mapper.width), simulation.sources());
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

  private sample({ species, executor }: Simulation, index: number): Sample {
    const { plan, count } = species[index]!;
    const known = this.samples[index];
    if (known?.plan === plan && known.count === count) return known;
    const all = executor.read(index);
    const width = rowWidth(plan);
    const rows = new Float32Array(Math.min(count, SAMPLED) * width);
    for (let taken = 0; taken * width < rows.length; taken++) {
      // An even stride would fall in step with a grid of agents.
      const row = count <= SAMPLED ? taken : Math.floor(((taken * GOLDEN) % 1) * count);
      rows.set(all.subarray(row * width, (row + 1) * width), taken * width);
    }
    return (this.samples[index] = { plan, count, rows });
  }
}

/** `reaches` has a row for each of the first searchers, which starts with its radius. */
function shareInReach(
  searchers: Sample,
  reaches: Float32Array,
  targets: Sample,
  { plan, settings }: Simulation,
): number {
  const width = rowWidth(searchers.plan);
  const targetWidth = rowWidth(targets.plan);
  const periods = settings.world.size.map((size, axis) => (plan.step.wraps[axis] ? size : Infinity));
  let near = 0;
  let tried = 0;
  for (let from = 0; from < reaches.length; from += width) {
    for (let to = 0; to < targets.rows.length; to += targetWidth) {
      if (searchers === targets && from === to) continue;
      let squared = 0;
      for (let axis = 0; axis < 3; axis += plan.step.flat ? 2 : 1) {
        const gap = Math.abs(searchers.rows[from + axis]! - targets.rows[to + axis]!);
        squared += Math.min(gap, periods[axis]! - gap) ** 2;
      }
      near += +(squared < reaches[from]! ** 2);
      tried++;
    }
  }
  return near / Math.max(tried, 1);
}
