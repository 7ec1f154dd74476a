import type { Problem } from '../document/problems';
import type { AgentTable } from '../ir/agent-table';
import { STATE } from '../ir/columns';
import { isWorthLooking, leastSpeedOf, STEPS_BEFORE_LOOKING } from '../simulation/reversals';
import type { Simulation } from '../simulation/simulation';

/** Agents that keep turning round get less far than this share of the way that their speed would take them. */
const HEADWAY = 0.3;

/** Looks for agents that turn round on every step, once after each edit or restart. It waits for the GPU only on a suspicion. */
export class ReversalWatch {
  found: readonly Problem[] = [];
  private earlier: { readonly steps: number; readonly tables: Promise<readonly AgentTable[]> } | undefined;
  private hasLooked = false;

  forget(): void {
    this.found = [];
    this.earlier = undefined;
    this.hasLooked = false;
  }

  async look(simulation: Simulation): Promise<void> {
    const { steps, species, settings } = simulation;
    const { earlier } = this;
    if (this.hasLooked || !isWorthLooking(species)) return;
    if (!earlier || steps < earlier.steps) {
      this.earlier = { steps, tables: copiesOf(simulation) };
      return;
    }
    if (steps < earlier.steps + STEPS_BEFORE_LOOKING) return;
    this.hasLooked = true;
    const [before, after] = await Promise.all([earlier.tables, copiesOf(simulation)]);
    if (this.earlier !== earlier) return;
    // The sure test would make the viewport stutter, so it is kept for a species that goes fast and gets nowhere.
    const seconds = (steps - earlier.steps) * settings.timeStep;
    const isSuspect = after.some(
      (table, index) =>
        before[index] && getsNowhere(before[index], table, seconds, leastSpeedOf(species[index]!, settings.timeStep)),
    );
    if (isSuspect) this.found = simulation.warningsOfRun().filter(({ code }) => code === 'unstable');
  }
}

/** It fails only when the context is lost, which the next step reports. */
function copiesOf(simulation: Simulation): Promise<readonly AgentTable[]> {
  return simulation.readLater((tables) => tables.map((table) => table.copy())).catch(() => []);
}

function getsNowhere(before: AgentTable, after: AgentTable, seconds: number, leastSpeed: number): boolean {
  const starts = new Map(
    Array.from(before.livingRowsById(), (row) => [before.id(row), before.vector(row, STATE.position)]),
  );
  const stuck = after.livingRowsById().filter((row) => {
    const start = starts.get(after.id(row));
    if (!start) return false;
    const speed = Math.hypot(...after.vector(row, STATE.velocity));
    const way = Math.hypot(...after.vector(row, STATE.position).map((at, axis) => at - start[axis]!));
    return speed > leastSpeed && way < HEADWAY * speed * seconds;
  });
  return stuck.length * 2 > starts.size;
}
