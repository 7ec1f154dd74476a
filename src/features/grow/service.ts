import type { Triple } from '../../document/types';
import { STATE } from '../../ir/columns';
import type { Service, ServiceHost } from '../../worker/service';

/** As a growing flock's world changes size, it spreads the agents with it. Else they would be left in a knot in the middle. */
export default class GrowService implements Service {
  private before: { readonly size: Triple; readonly counts: ReadonlyMap<string, number> } | undefined;

  constructor(private readonly host: ServiceHost) {}

  updated(isFresh: boolean): void {
    const { before, host } = this;
    const { simulation } = host;
    this.before = undefined;
    if (simulation?.document.grow === undefined) return;
    const { size } = simulation.settings.world;
    this.before = { size, counts: new Map(simulation.species.map(({ name, count }) => [name, count])) };
    if (!before || isFresh || simulation.steps === 0) return;
    const [across, along] = [size[0] / before.size[0], size[2] / before.size[2]];
    if (across === 1 && along === 1) return;
    simulation.species.forEach(({ name, count }, index) => {
      const kept = before.counts.get(name) ?? 0;
      host.selector.guarded(() =>
        simulation.changeAgents(index, (table) => {
          // New agents come last, and were spawned in the new world.
          for (let row = 0; row < Math.min(kept, count); row++) {
            table.set(row, STATE.position, table.get(row, STATE.position, 0) * across, 0);
            table.set(row, STATE.position, table.get(row, STATE.position, 2) * along, 2);
          }
          return table;
        }),
      );
    });
    // No replay would repeat this, so it is a jump.
    host.notify((service) => service.updated?.(true));
  }
}
