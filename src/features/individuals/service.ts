import type { Triple } from '../../document/types';
import { AGENTS_CSV_HEADER, agentsCsvRows, headerWith } from '../../formats/write-agents';
import { marked } from '../../formats/csv';
import { listsFor, valueColumnsOf } from '../../formats/value-columns';
import type { ServiceHost } from '../../worker/service';

declare module '../../worker/service' {
  interface Services {
    individuals: typeof IndividualsService;
  }
}

export default class IndividualsService {
  constructor(private readonly host: ServiceHost) {}

  /** The agents as they are now, with all their values. It starts a run again. */
  csv(): string | undefined {
    const { simulation } = this.host;
    if (!simulation?.species.length) return undefined;
    const columns = valueColumnsOf(simulation.plan.species);
    const rows = simulation.species.flatMap(({ name, plan }, index) => {
      const lists = listsFor(columns, plan.values, simulation.values(index));
      return [...agentsCsvRows(simulation.steps, simulation.time, name, simulation.agents(index), { columns, lists })];
    });
    return marked(headerWith(AGENTS_CSV_HEADER, columns) + rows.join(''));
  }

  placeOf(species: string, id: number): Triple | undefined {
    const { simulation } = this.host;
    const index = simulation?.species.findIndex(({ name }) => name === species) ?? -1;
    if (index < 0) return undefined;
    const { ids, positions } = simulation!.agents(index);
    const at = ids.indexOf(id) * 3;
    return at < 0 ? undefined : [positions[at]!, positions[at + 1]!, positions[at + 2]!];
  }
}
