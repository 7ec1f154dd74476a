import { library } from '../../nodes';
import { counterColumns } from '../ir/columns';
import type { Goal, RunGoal } from '../document/lesson';
import { didYouMean, quote, type Problem } from '../document/problems';
import { getOwn, GROUP_OUTPUT, groupOf, type Graph, type GraphDocument } from '../document/types';
import { upstream } from '../document/upstream';
import { idsWithRole } from '../sdk/roles';
import { measure, MEASURE_NAMES, plotNames, stepsPerReading } from '../simulation/measures';
import type { Simulation } from '../simulation/simulation';
import type { GoalResult } from './goal-text';
import { withRun } from './with-run';

/** Runs a graph from its start on the CPU, for no longer than its goals need. Throws a `GraphError` if it cannot run. */
export function tryGoals(document: GraphDocument, goals: readonly Goal[]): GoalResult[] {
  return runGoals(document, goals).results;
}

/** The same, with what the nodes said in the run, and the advice on the graph. */
export function runGoals(
  document: GraphDocument,
  goals: readonly Goal[],
): { results: GoalResult[]; warnings: Problem[]; advice: readonly Problem[] } {
  return withRun(document, {}, (simulation) => {
    const used = typesInUse(document);
    const watches = new Map(
      goals.flatMap((goal) => ('uses' in goal ? [] : [[goal, new Watch(goal, simulation)] as const])),
    );
    for (let open = [...watches.values()]; ; simulation.step()) {
      for (const watch of open) watch.look();
      open = open.filter(({ isDecided }) => !isDecided);
      if (open.length === 0) break;
    }
    const results = goals.map((goal) => ('uses' in goal ? { isMet: used.has(goal.uses) } : watches.get(goal)!.result));
    return { results, warnings: simulation.warningsOfRun(), advice: simulation.advice() };
  });
}

/** Follows one goal through a run, at the moments that the editor's plots show. */
class Watch {
  result: GoalResult = { isMet: false };
  isDecided = false;
  private readonly first: number;
  private readonly last: number;
  private readonly every: number;
  private readonly species: readonly number[];
  private readonly sums: number[];
  private readings = 0;

  constructor(
    private readonly goal: RunGoal,
    private readonly simulation: Simulation,
  ) {
    const { timeStep } = simulation.settings;
    this.last = Math.round(goal.seconds / timeStep);
    this.first = goal.when === 'at' ? this.last : Math.round((goal.ignoreFirst ?? 0) / timeStep);
    this.every = stepsPerReading(timeStep);
    const asked = simulation.species.flatMap(({ name }, index) => ((goal.species ?? name) === name ? [index] : []));
    this.species = asked.filter((index) => this.namesOf(index).includes(goal.event ?? goal.measure!));
    this.sums = this.species.map(() => 0);
    if (this.species.length === 0) {
      this.result = { isMet: false, fault: this.whyNot(asked) };
      this.isDecided = true;
    }
  }

  look(): void {
    const { steps, settings } = this.simulation;
    const { when } = this.goal;
    if (this.isDecided || steps < this.first || (steps % this.every !== 0 && steps !== this.last)) return;
    let values = this.species.map((index) => this.read(index));
    // A Plot node has no value before the first step.
    if (steps === 0 && this.last > 0 && values.some(Number.isNaN)) return;
    this.readings++;
    if (when === 'average') values = values.map((value, at) => (this.sums[at]! += value) / this.readings);
    const value = values.reduce((worst, next) => (this.margin(next) < this.margin(worst) ? next : worst));
    const now = {
      isMet: this.margin(value) > 0,
      value,
      time: when === 'average' ? undefined : steps * settings.timeStep,
    };
    const gain = this.readings > 1 ? this.margin(value) - this.margin(this.result.value!) : undefined;
    if (gain === undefined || (when === 'within' ? gain > 0 : when !== 'throughout' || gain < 0)) this.result = now;
    this.isDecided = steps >= this.last || (when === 'within' && now.isMet);
  }

  /** How far inside the bounds a value is. What could not be measured is outside any. */
  private margin(value: number): number {
    const { over = -Infinity, under = Infinity } = this.goal;
    return Number.isFinite(value) ? Math.min(value - over, under - value) : -Infinity;
  }

  private namesOf(index: number): string[] {
    const species = this.simulation.species[index]!;
    if (this.goal.event !== undefined) return counterColumns(species.plan.schema).map(({ name }) => name);
    return [...MEASURE_NAMES, ...plotNames(species)];
  }

  private read(index: number): number {
    const { simulation, goal } = this;
    if (goal.measure !== undefined) return measure(simulation, index, [goal.measure])[goal.measure]!;
    const whose = simulation.species[index]!.name;
    const events = simulation.events().filter(({ name, species }) => name === goal.event && species === whose);
    return events.reduce((sum, { count }) => sum + count, 0);
  }

  private whyNot(asked: readonly number[]): string {
    const { species, event, measure: name = event! } = this.goal;
    const known = this.simulation.species.map((each) => each.name);
    if (asked.length === 0)
      return species === undefined
        ? 'There is no species.'
        : `There is no species ${quote(species)}.${didYouMean(species, known)}`;
    const names = asked.flatMap((index) => this.namesOf(index));
    const hint = didYouMean(name, names);
    return `${event === undefined ? 'There is no measure or Plot node' : 'Nothing reports the event'} ${quote(name)}.${hint}`;
  }
}

/** The types of the nodes that feed a species, inside the document's own groups too. */
function typesInUse(document: GraphDocument): Set<string> {
  const types = new Set<string>();
  const gather = (graph: Graph): void => {
    const isLive = (id: string): boolean => !getOwn(graph.nodes, id)?.muted;
    const outputs = Object.keys(graph.nodes).filter((id) => graph.nodes[id]!.type === GROUP_OUTPUT);
    const ends = [...idsWithRole(graph, library, 'species'), ...outputs];
    for (const id of upstream(graph, ends, isLive)) if (isLive(id)) types.add(graph.nodes[id]!.type);
  };
  gather(document);
  for (const type of types) {
    const group = groupOf(document, { type });
    if (group) gather(group);
  }
  return types;
}
