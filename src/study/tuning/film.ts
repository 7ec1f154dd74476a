import type { Triple } from '../../document/types';
import { STATE } from '../../ir/columns';
import type { Simulation } from '../../simulation/simulation';

const SECONDS = 4;
const FRAMES_A_SECOND = 15;
const MOST_AGENTS = 400;

/** The last seconds of a run, for a thumbnail. */
export interface Film {
  readonly frameSeconds: number;
  /** The world's size along the axes that wrap, and 0 along the others. */
  readonly period: Triple;
  /** Whether distances leave out height. */
  readonly isOnMap: boolean;
  readonly species: readonly { readonly colour: string; readonly size: number }[];
  /** For each frame and species, the positions and velocities of some of its agents. */
  readonly frames: readonly (readonly Shot[])[];
}

export interface Shot {
  readonly positions: Float32Array;
  readonly velocities: Float32Array;
}

export function stepsPerFrame(timeStep: number): number {
  return Math.max(1, Math.round(1 / FRAMES_A_SECOND / timeStep));
}

export function filmSteps(timeStep: number, steps: number): number[] {
  const all = Array.from({ length: SECONDS * FRAMES_A_SECOND }, (_, back) => steps - back * stepsPerFrame(timeStep));
  return all.filter((step) => step >= 0);
}

/** The same agents in every frame, picked by id. */
export function frameOf(simulation: Simulation): Shot[] {
  const total = simulation.species.reduce((sum, { count }) => sum + count, 0);
  return simulation.species.map(({ count }, index) => {
    const table = simulation.table(index);
    const every = Math.ceil(Math.min(total, count * 8) / MOST_AGENTS);
    const rows = table.livingRowsById().filter((row) => table.get(row, STATE.id) % every === 0);
    return { positions: table.read(STATE.position, rows), velocities: table.read(STATE.velocity, rows) };
  });
}
