import { IN_GAME } from '../../nodes/shared/routes/in-game';
import { didYouMean, fail, quote } from '../document/problems';
import type { NodeLibrary } from '../sdk/node';
import { StepClock } from '../simulation/clock';
import type { Simulation } from '../simulation/simulation';
import { spaceOf } from './agent-map';
import { StepWatch, type AgentEvent } from './events';
import { Herd } from './herd';
import type { IdRange } from './identity';
import { Listeners } from './listeners';
import { MovingSolids } from './moving-solids';
import type { Guard } from './population';
import { SetValues } from './set-values';

/** A simulation with all that a game has waiting for it. It puts those changes, the steps and the events in order. */
export class GameRun {
  readonly set: SetValues;
  readonly solids: MovingSolids;
  /** In the order of the species. */
  readonly herds: readonly Herd[];
  readonly listeners = new Listeners((event) => this.announce(event));
  clock = new StepClock();
  /** How often the run has been left for another, by a load, a restore or its end. */
  private departures = 0;

  constructor(
    readonly simulation: Simulation,
    library: NodeLibrary,
    private readonly guard: Guard,
  ) {
    this.set = new SetValues(library);
    if (simulation.graph.literals.has(IN_GAME.key)) this.set.setHostValue(IN_GAME.key, true);
    this.solids = new MovingSolids(this.set);
    this.herds = simulation.species.map((_, index) => new Herd(simulation, index, guard));
  }

  /** The simulation, with all that has been set. */
  get edited(): Simulation {
    return this.set.isWaiting ? this.use((simulation) => simulation) : this.simulation;
  }

  get ids(): IdRange[] {
    return this.herds.map(({ population }) => population.identity.range);
  }

  /** How far through the last step the game sees the agents. A listener sees them as its event left them. */
  get fraction(): number {
    return this.listeners.isBusy ? 1 : this.clock.fraction;
  }

  /** With all that has been set. */
  herd(species: string | undefined): Herd {
    const names = this.edited.species.map(({ name }) => name);
    const herd = this.herds[names.indexOf(species ?? names[0]!)];
    if (herd) return herd;
    if (species === undefined) fail('bad-value', 'The graph has no species.');
    return fail(
      'bad-value',
      `The graph has no species named ${quote(species)}.${didYouMean(species, names) || ` Give one of the ids ${quote(names)}.`}`,
    );
  }

  /** Any number of edits between two uses cost one update. */
  use<T>(work: (simulation: Simulation) => T): T {
    return this.guard(() => {
      for (const { population } of this.herds) population.flush();
      this.applyEdits();
      return work(this.simulation);
    });
  }

  /** Listeners hear each step's events before the next, so a run does not depend on how many steps a call takes. */
  takeSteps(count: number, blends: boolean): void {
    const { departures, listeners, herds } = this;
    const all = herds.map(({ population }) => population);
    const thrown: unknown[] = [];
    for (let left = count; left > 0 && departures === this.departures;) {
      const events = this.use((simulation) => {
        const isHeard = herds.some((herd) => herd.eventNames(true).some((name) => listeners.wants(name)));
        const watched = isHeard ? all.filter((_, index) => herds[index]!.eventNames(true).length > 0) : [];
        const watch = new StepWatch(all, watched, spaceOf(simulation));
        do {
          left--;
          for (const { sight } of herds) sight.leave(blends && left === 0);
          this.stepOnce();
          for (const population of all) population.forget();
        } while (left > 0 && !isHeard);
        return watch.events(simulation.steps);
      });
      for (const error of listeners.tell(events)) thrown.push(error);
    }
    if (thrown.length > 0) throw thrown[0];
  }

  /** Call it inside `use`, once the simulation has gone back to other agents. */
  wentBack(ids: readonly IdRange[]): void {
    this.clock = new StepClock();
    this.departures++;
    this.listeners.dropEvents();
    this.herds.forEach((herd, index) => {
      herd.population.wentBack(ids[index]!);
      herd.sight.forget();
      herd.mayHaveOrders = true;
    });
  }

  dispose(): void {
    this.departures++;
    this.listeners.clear();
    this.simulation.dispose();
  }

  private stepOnce(): void {
    const { simulation, solids } = this;
    const began = simulation.time;
    solids.beforeStep(simulation);
    this.applyEdits();
    simulation.step();
    solids.afterStep(began, simulation.time);
    this.applyEdits();
  }

  private applyEdits(): void {
    if (!this.set.isWaiting) return;
    const { simulation } = this;
    const before = simulation.species;
    this.set.applyTo(simulation);
    simulation.species.forEach(({ count, plan }, index) => {
      const old = before[index]!;
      if (count === old.count && plan === old.plan) return;
      this.herds[index]!.population.resized(count - old.count);
      this.herds[index]!.sight.forget();
    });
  }

  private announce({ species, serial, other }: AgentEvent): void {
    const named = (name: string | undefined): Herd | undefined =>
      this.herds.find(({ population }) => population.name === name);
    named(species)!.population.identity.show(serial);
    const herd = named(other?.species);
    if (herd?.population.rowOf(other!.id)) herd.show(other!.id);
  }
}
