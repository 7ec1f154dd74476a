// A force that is too strong for the time step overshoots, and the limit of speed hides that from every other check.
import { Interpreter } from '../backends/interpreter/interpreter';
import { quote, warning, type Problem } from '../document/problems';
import { AgentTable } from '../ir/agent-table';
import type { Cells } from '../ir/cells';
import { STATE } from '../ir/columns';
import type { GridShape } from '../ir/grid';
import type { Plan } from '../ir/plan';
import type { SpeciesInfo } from './bound-graph';
import type { ProgramInputs } from './uniforms';

/** A hard start has died down by then, and the look costs little beside the run. */
export const STEPS_BEFORE_LOOKING = 50;
/** The interpreter is slow, so larger flocks are not looked at. */
const MOST_AGENTS = 1000;
/** One reversal may be a bounce. */
const REVERSALS = 3;
const BACKWARDS = -0.9;
/** In body lengths a step. Trembling at rest is less. */
const LEAST_STRIDE = 0.02;

interface Run {
  readonly plan: Plan;
  readonly species: readonly SpeciesInfo[];
  readonly settings: { readonly timeStep: number };
  table(index: number): AgentTable;
  allCells(): Cells[];
}

export function isWorthLooking(species: readonly SpeciesInfo[]): boolean {
  return species.reduce((sum, { count }) => sum + count, 0) <= MOST_AGENTS;
}

export function leastSpeedOf({ look }: SpeciesInfo, timeStep: number): number {
  return (LEAST_STRIDE * look.size) / timeStep;
}

/** Plays the next few steps in the interpreter, and warns of each species of which most turn right round on every one. */
export function reversalWarnings(
  run: Run,
  { words, tables }: ProgramInputs,
  grids: readonly (GridShape | undefined)[],
): Problem[] {
  const { plan, species, settings } = run;
  if (!isWorthLooking(species)) return [];
  const replay = new Interpreter(plan.step);
  let now = species.map((_, index) => run.table(index));
  now.forEach(({ floats }, index) => replay.write(index, floats));
  replay.writeFields(run.allCells());
  replay.setTables(tables);
  let suspects = [...species.keys()].filter((index) => !species[index]!.look.ghostsOf);
  for (let turn = 0; turn < REVERSALS && suspects.length > 0; turn++) {
    const before = now;
    replay.step(words, grids);
    now = before.map(({ schema }, index) => AgentTable.from({ schema, floats: replay.read(index).slice() }));
    suspects = suspects.filter((index) =>
      mostReverse(before[index]!, now[index]!, leastSpeedOf(species[index]!, settings.timeStep)),
    );
  }
  return suspects.map((index) => {
    const { name, plan: own } = species[index]!;
    const message = `Most of ${quote(name)} turn right round on every step, because the steering is too strong for the time step. Shorten the time step, weaken the steering, or lower max speed.`;
    return warning('unstable', message, { path: plan.origins[own.origin]!.path, input: 'steering' });
  });
}

function mostReverse(before: AgentTable, after: AgentTable, leastSpeed: number): boolean {
  const earlier = new Map(
    Array.from(before.livingRowsById(), (row) => [before.id(row), before.vector(row, STATE.velocity)]),
  );
  const reversed = after.livingRowsById().filter((row) => {
    const [x, y, z] = after.vector(row, STATE.velocity);
    const [oldX, oldY, oldZ] = earlier.get(after.id(row)) ?? [0, 0, 0];
    const speed = Math.hypot(x, y, z);
    return speed > leastSpeed && x * oldX + y * oldY + z * oldZ < BACKWARDS * speed * Math.hypot(oldX, oldY, oldZ);
  });
  return reversed.length * 2 > earlier.size;
}
