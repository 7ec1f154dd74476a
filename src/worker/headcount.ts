import type { AgentTable } from '../ir/agent-table';
import type { Simulation } from '../simulation/simulation';

/** Above this many places, reading them all back costs more than the figure is worth. */
const MOST_COUNTED = 50_000;

function livingIn(tables: readonly AgentTable[]): number {
  return tables.reduce((sum, table) => sum + table.rowsWhere((row) => table.isAlive(row)).length, 0);
}

/** How many agents are alive, in a run where some are born and die. It never waits for the GPU. */
export class Headcount {
  private last: { simulation: Simulation; steps: number; places: number; living?: number } | undefined;
  private isCounting = false;

  /** `onCounted` is called when a new count has come. */
  constructor(private readonly onCounted: () => void) {}

  /** The latest count, which may be a few steps old. Asking starts the next. */
  of(simulation: Simulation, places: number): number | undefined {
    if (places > MOST_COUNTED) return undefined;
    const { steps } = simulation;
    const last = this.last?.simulation === simulation && this.last.places === places ? this.last : undefined;
    if (!this.isCounting && last?.steps !== steps) void this.count(simulation, places);
    return last?.living;
  }

  private async count(simulation: Simulation, places: number): Promise<void> {
    const { steps } = simulation;
    this.isCounting = true;
    let living: number | undefined;
    try {
      living = await simulation.readLater(livingIn);
    } catch {
      // The status then gives the most that can be alive, and whatever failed is reported by the next step.
    }
    this.last = { simulation, steps, places, living };
    this.isCounting = false;
    if (living !== undefined) this.onCounted();
  }
}
