import type { RunGoal } from '../../document/goal';
import { didYouMean, fail, quote } from '../../document/problems';
import { counterColumns } from '../../ir/columns';
import { measure, MEASURE_NAMES, plotNames, stepsPerReading } from '../../simulation/measures';
import type { Simulation } from '../../simulation/simulation';
import { marginOf } from '../bounds';
import type { GoalResult } from '../goal-text';
import { speciesAsked } from './trial';

/** Follows one goal through a run, at the moments that the editor's plots show. */
export class RunWatch {
  result: GoalResult = { isMet: false };
  isDecided = false;
  private readonly first: number;
  private readonly last: number;
  private readonly every: number;
  private readonly species: readonly number[];
  private readonly sums: number[];
  private readings = 0;

  /** Throws a `GraphError` if the run has nothing of the kind to measure. */
  constructor(
    private readonly goal: RunGoal,
    private readonly simulation: Simulation,
  ) {
    const { timeStep } = simulation.settings;
    this.last = Math.round(goal.seconds / timeStep);
    this.first = goal.when === 'at' ? this.last : Math.round((goal.ignoreFirst ?? 0) / timeStep);
    this.every = stepsPerReading(timeStep);
    const asked = speciesAsked(simulation, goal);
    this.species = asked.filter((index) => this.namesOf(index).includes(goal.event ?? goal.measure!));
    this.sums = this.species.map(() => 0);
    if (this.species.length === 0) fail('bad-value', this.whyNot(asked));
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

  private margin(value: number): number {
    return marginOf(this.goal, value);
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
    const { event, measure: name = event! } = this.goal;
    const names = asked.flatMap((index) => this.namesOf(index));
    const hint = didYouMean(name, names);
    if (event === undefined) return `There is no measure or Plot node ${quote(name)}.${hint}`;
    return `Nothing reports the event ${quote(name)}.${hint || ' Is the node that reports it wired to this species?'}`;
  }
}
