import type { Triple } from '../../document/types';
import type { Service, ServiceHost } from '../service';

export default class Individuals implements Service {
  constructor(private readonly host: ServiceHost) {}

  /** An agent's own size and colour are written by a step, and its start by a restart. This shows edits to them in a pause. */
  updated(isFresh: boolean): void {
    const { simulation, isPlaying } = this.host;
    if (!simulation || isFresh || isPlaying || simulation.isDraft) return;
    if (!Object.values(simulation.document.nodes).some(({ type }) => type === 'individuals')) return;
    if (simulation.steps === 0) simulation.restart();
    else {
      const now = simulation.snapshot();
      simulation.restore({ ...now, species: now.species.map((rows) => ({ ...rows, tintColumn: undefined })) });
    }
    this.host.changed();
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
