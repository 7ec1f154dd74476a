import type { Triple } from '../../document/types';
import type { ServiceHost } from '../../worker/service';

declare module '../../worker/service' {
  interface Services {
    individuals: typeof IndividualsService;
  }
}

export default class IndividualsService {
  constructor(private readonly host: ServiceHost) {}

  placeOf(species: string, id: number): Triple | undefined {
    const { simulation } = this.host;
    const index = simulation?.species.findIndex(({ name }) => name === species) ?? -1;
    if (index < 0) return undefined;
    const { ids, positions } = simulation!.agents(index);
    const at = ids.indexOf(id) * 3;
    return at < 0 ? undefined : [positions[at]!, positions[at + 1]!, positions[at + 2]!];
  }
}
