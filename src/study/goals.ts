import { isRunGoal, type ForceGoal, type Goal, type InputGoal, type NodeGoal } from '../document/goal';
import { GraphError, messageOf, orElse, type Problem } from '../document/problems';
import { settingsOf, type GraphDocument } from '../document/types';
import type { Simulation } from '../simulation/simulation';
import { marginOf } from './bounds';
import { tryForceGoal } from './goal-kinds/force-goal';
import { tryInputGoal } from './goal-kinds/input-goal';
import { missingWire } from './goal-kinds/needed-wires';
import { tryNodeGoal } from './goal-kinds/node-goal';
import { RunWatch } from './goal-kinds/run-goal';
import { Trial } from './goal-kinds/trial';
import { describeFault, type GoalResult } from './goal-text';
import { withRun } from './with-run';

/** Runs a graph from its start on the CPU, for no longer than its goals need. Throws a `GraphError` if it cannot run. */
export function tryGoals(document: GraphDocument, goals: readonly Goal[]): GoalResult[] {
  return runGoals(document, goals).results;
}

/** For a student: where the graph cannot run, each goal says why. */
export function showGoals(document: GraphDocument, goals: readonly Goal[]): GoalResult[] {
  return orElse(
    () => tryGoals(document, goals),
    (error) => goals.map(() => ({ isMet: false, fault: describeFault(error, document) })),
  );
}

/** As `tryGoals`, with what the nodes said in the run on the graph's own seed, and the advice on the graph. */
export function runGoals(
  document: GraphDocument,
  goals: readonly Goal[],
): { results: GoalResult[]; warnings: Problem[]; advice: readonly Problem[] } {
  const { found, ...heard } = withRun(document, {}, (simulation) => ({
    found: tryOnOneSeed(simulation, goals),
    warnings: simulation.warningsOfRun(),
    advice: simulation.advice(),
  }));
  const first = settingsOf(document).seed;
  for (const [goal, result] of found) if ((goal.seeds ?? 1) > 1) found.set(goal, { ...result, seed: first });
  for (let tried = 1; ; tried++) {
    const open = goals.filter((goal) => tried < (goal.seeds ?? 1) && found.get(goal)!.isMet);
    if (open.length === 0) break;
    const seed = first + tried;
    for (const [goal, result] of withRun({ ...document, seed }, {}, (simulation) => tryOnOneSeed(simulation, open)))
      if (isWorse(goal, result, found.get(goal)!)) found.set(goal, { ...result, seed });
  }
  return { results: goals.map((goal) => found.get(goal)!), ...heard };
}

/** Than a result that met the goal. */
function isWorse(goal: Goal, result: GoalResult, met: GoalResult): boolean {
  if (!result.isMet || !isRunGoal(goal)) return !result.isMet;
  return goal.when === 'within' ? result.time! > met.time! : marginOf(goal, result.value!) < marginOf(goal, met.value!);
}

function tryOnOneSeed(simulation: Simulation, goals: readonly Goal[]): Map<Goal, GoalResult> {
  const results = new Map<Goal, GoalResult>();
  const watches = new Map<Goal, RunWatch>();
  let trial: Trial | undefined;
  for (const goal of goals) {
    try {
      const reason = goal.wires && missingWire(goal.wires, (trial ??= new Trial(simulation)));
      if (reason !== undefined) results.set(goal, { isMet: false, reason });
      else if (isRunGoal(goal)) watches.set(goal, new RunWatch(goal, simulation));
      else results.set(goal, tryOnGraph(goal, (trial ??= new Trial(simulation))));
    } catch (error) {
      if (!(error instanceof GraphError)) throw error;
      results.set(goal, { isMet: false, fault: messageOf(error).split('\n')[0] });
    }
  }
  for (let open = [...watches.values()]; ; simulation.step()) {
    for (const watch of open) watch.look();
    open = open.filter(({ isDecided }) => !isDecided);
    if (open.length === 0) break;
  }
  for (const [goal, { result }] of watches) results.set(goal, result);
  return results;
}

function tryOnGraph(goal: NodeGoal | InputGoal | ForceGoal, trial: Trial): GoalResult {
  if ('uses' in goal) return tryNodeGoal(goal, trial);
  return 'input' in goal ? tryInputGoal(goal, trial) : tryForceGoal(goal, trial);
}
