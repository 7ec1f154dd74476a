import type { AgentTable } from '../ir/agent-table';
import type { Simulation } from '../simulation/simulation';
import type { ServiceHost } from './service';

/** Shows a service the agents' tables whenever they are stale. No frame waits for them, so they may come a few late. */
export class TableReader {
  isStale = true;
  private isReading = false;

  /** `use` gets a table for each of `simulation.species`, and may not keep them. */
  constructor(
    private readonly host: Pick<ServiceHost, 'simulation' | 'redraw' | 'fail'>,
    private readonly use: (tables: readonly AgentTable[], simulation: Simulation) => void,
  ) {}

  readIfStale(): void {
    const { simulation, redraw, fail } = this.host;
    if (!simulation || !this.isStale || this.isReading) return;
    const { plan } = simulation;
    this.isStale = false;
    this.isReading = true;
    const reading = simulation.readLater((tables) => {
      this.isReading = false;
      if (simulation === this.host.simulation && plan === simulation.plan) this.use(tables, simulation);
      redraw();
    });
    reading.catch((error: unknown) => {
      this.isReading = false;
      fail(error);
    });
  }
}
