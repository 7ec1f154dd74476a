import { Interpreter } from '../backends/interpreter/interpreter';
import { quote, warning, type Problem } from '../document/problems';
import type { AgentTable } from '../ir/agent-table';
import { OVERFLOW, type Cells } from '../ir/cells';
import type { GridShape } from '../ir/grid';
import type { Plan } from '../ir/plan';
import type { SpeciesInfo } from './bound-graph';
import type { ProgramInputs } from './uniforms';

interface Run {
  readonly plan: Plan;
  readonly species: readonly SpeciesInfo[];
  table(index: number): AgentTable;
  allCells(): Cells[];
}

const FIELD_OVERFLOWS =
  'Some cells have grown too large to hold. If its rule should not make them, shorten the time step or weaken the rule.';

/** Replays, in the interpreter, one agent whose steering was ignored, to name the node that overflowed. */
export function blameNonFinite(
  run: Run,
  { words, tables }: ProgramInputs,
  grids: readonly (GridShape | undefined)[],
): Problem | undefined {
  const { plan, species } = run;
  const fields = run.allCells();
  const overflown = plan.fields.find((_, index) => fields[index]!.floats.includes(OVERFLOW));
  if (overflown) return warning('not-finite', FIELD_OVERFLOWS, { path: plan.origins[overflown.origin]!.path });
  const agents = species.map((_, index) => run.table(index));
  const faulty = species.find((_, index) => agents[index]!.faultyRow() >= 0);
  if (!faulty) return undefined;
  const replay = new Interpreter(plan.step);
  agents.forEach(({ floats }, index) => replay.write(index, floats));
  replay.writeFields(fields);
  replay.setTables(tables);
  const { path } = plan.origins[replay.findNonFinite(words, grids)] ?? plan.origins[faulty.plan.origin]!;
  const message = `A number here is too large to hold, so the steering of some of ${quote(faulty.name)} is ignored.`;
  return warning('not-finite', message, { path });
}
