import { formatCount } from '../document/limits';
import { quote, warning, type Problem } from '../document/problems';
import type { AgentTable } from '../ir/agent-table';
import { columnsWith } from '../ir/columns';
import type { Plan } from '../ir/plan';
import type { SpeciesInfo } from './bound-graph';

export function breeds({ plan }: SpeciesInfo): boolean {
  return columnsWith(plan.schema, 'fullAt').length > 0;
}

/**
 * Warns of each species in which a parent has found no place for a child. The agents' rows remember that, so it lasts
 * until the count is raised or the run goes back.
 */
export function fullnessWarnings(
  run: { readonly plan: Plan; readonly species: readonly SpeciesInfo[] },
  tableOf: (index: number) => AgentTable,
): Problem[] {
  return run.species.flatMap((species, index) => {
    if (!breeds(species)) return [];
    const { name, count, typedCount, plan } = species;
    const table = tableOf(index);
    const fullAt = columnsWith(plan.schema, 'fullAt')[0]!;
    const parent = columnsWith(plan.schema, 'parent')[0]!;
    if (table.findRow((row) => table.get(row, fullAt) >= typedCount) < 0) return [];
    const isAnyBorn = table.findRow((row) => table.get(row, parent) >= 0) >= 0;
    const remedy =
      count !== Math.round(typedCount)
        ? 'Its count was set by a start file or a game, so a child can only take the place of one that has died.'
        : isAnyBorn
          ? 'Raise count, or let more die.'
          : 'Restart, so that it begins with only startWith, and keep count above that.';
    const message = `${quote(name)} has been full, with ${formatCount(count)} alive, so some births did not happen. ${remedy}`;
    return [warning('limit', message, { path: run.plan.origins[plan.origin]!.path, input: 'count' })];
  });
}
