import { Interpreter } from '../backends/interpreter/interpreter';
import { quote, type Problem } from '../document/problems';
import type { Executor } from '../ir/executor';
import type { GridShape } from '../ir/grid';
import { firstFaultyRow, type Plan } from '../ir/plan';
import { rowWidth } from './agents';
import type { SpeciesInfo } from './binding';
import type { ProgramInputs } from './uniforms';

interface Run {
  readonly plan: Plan;
  readonly species: readonly SpeciesInfo[];
  readonly executor: Executor;
}

/** Replays, in the interpreter, one agent whose steering was ignored, to name the node that overflowed. */
export function blameNonFinite(
  { plan, species, executor }: Run,
  { words, tables }: ProgramInputs,
  grids: readonly (GridShape | undefined)[],
): Problem | undefined {
  const states = species.map((_, index) => executor.read(index).slice());
  const faulty = species.find((each, index) => firstFaultyRow(states[index]!, rowWidth(each.plan)) >= 0);
  if (!faulty) return undefined;
  const replay = new Interpreter(plan.step);
  states.forEach((rows, index) => replay.write(index, rows));
  replay.setTables(tables);
  const { path } = plan.origins[replay.findNonFinite(words, grids)] ?? plan.origins[faulty.plan.origin]!;
  const message = `A number here is too large to hold, so the steering of some of ${quote(faulty.name)} is ignored.`;
  return { severity: 'warning', code: 'not-finite', message, path };
}
