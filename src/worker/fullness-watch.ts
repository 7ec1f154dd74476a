import type { Problem } from '../document/problems';
import { breeds, fullnessWarnings } from '../simulation/fullness';
import type { Simulation } from '../simulation/simulation';

/** A large flock is read back less often, so that watching it costs little. */
const BYTES_A_MILLISECOND = 10_000;

/** The warnings of species that have been full, which only the agents' rows can tell. It never waits for the GPU. */
export class FullnessWatch {
  private found: readonly Problem[] = [];
  private lookedAt: { species: Simulation['species']; steps: number; time: number } | undefined;
  private isLooking = false;

  /** `onLooked` is called after each look. */
  constructor(private readonly onLooked: () => void) {}

  /** The latest, which may be a few steps old. Asking starts the next look, at once unless the flock `isPlaying`. */
  of(simulation: Simulation, isPlaying: boolean): readonly Problem[] {
    if (!simulation.species.some(breeds)) return (this.found = []);
    const { lookedAt } = this;
    const hasMoved = lookedAt?.steps !== simulation.steps || lookedAt.species !== simulation.species;
    const rests =
      isPlaying && performance.now() - (lookedAt?.time ?? -Infinity) < simulation.tableBytes() / BYTES_A_MILLISECOND;
    if (hasMoved && !rests && !this.isLooking) void this.look(simulation);
    return this.found;
  }

  private async look(simulation: Simulation): Promise<void> {
    const { plan, species, steps } = simulation;
    this.lookedAt = { species, steps, time: performance.now() };
    this.isLooking = true;
    // It fails only when the context is lost, which the next step reports.
    this.found = await simulation
      .readLater((tables) => fullnessWarnings({ plan, species }, (index) => tables[index]!))
      .catch(() => this.found);
    this.isLooking = false;
    this.onLooked();
  }
}
