import { formatCount, LIMITS } from '../document/limits';
import { fail, quote } from '../document/problems';
import type { Triple } from '../document/types';
import { scaled } from '../geometry/vectors';
import { columnsWith, counterColumns, ORDER, STATE } from '../ir/columns';
import type { Simulation } from '../simulation/simulation';
import type { RayHit, RayOptions } from './agent-map';
import { infoOf, lanesOf, startOf, valueNamed, valuesOfRow } from './agent-values';
import type { AgentValue, NewAgent, ValueInfo } from './agent-values';
import { isSpeciesOwn } from './events';
import { Population, type Guard } from './population';
import { Sight, type FlockAgents } from './sight';
import { idSetOf, lengthOf, listOf, tripleOf } from './values';

/** One agent, after the last step. */
export interface AgentState {
  readonly id: number;
  readonly serial: number;
  readonly position: Triple;
  readonly velocity: Triple;
  /** A mode is given by its number. */
  readonly values: Readonly<Record<string, number | Triple>>;
  /** Where it has been sent, if anywhere. */
  readonly order?: Triple;
}

/** What a game does to the agents of one species. `Flock` says what each call means. */
export class Herd {
  readonly population: Population;
  readonly sight: Sight;
  /** Until then the species has no arrival of its own to look for. */
  mayHaveOrders = false;

  constructor(
    private readonly simulation: Simulation,
    private readonly index: number,
    guard: Guard,
  ) {
    this.population = new Population(simulation, index, guard);
    this.sight = new Sight(simulation, this.population);
  }

  /** The names of the events that its agents can have, or with `areDue` can have as things stand. */
  eventNames(areDue = false): string[] {
    const { plan } = this.population;
    return counterColumns(plan.schema)
      .filter((column) => !areDue || this.mayHaveOrders || !isSpeciesOwn(plan, column, 'arrived'))
      .flatMap(({ name, role }) => (role === 'deaths' ? [name, 'born'] : name));
  }

  agents(fraction: number): FlockAgents {
    const agents = this.sight.agents(fraction);
    this.population.identity.showAll(agents);
    return agents;
  }

  agent(given: number): AgentState | undefined {
    const { population } = this;
    const found = population.find(given);
    if (!found) return undefined;
    const { table, row, id } = found;
    const [goal, state] = columnsWith(table.schema, 'order');
    return {
      id,
      serial: this.show(id),
      position: table.vector(row, STATE.position),
      velocity: table.vector(row, STATE.velocity),
      values: valuesOfRow(population.plan.values, table, row),
      ...(state && table.get(row, state) !== ORDER.none && { order: table.vector(row, goal!) }),
    };
  }

  valueNames(): ValueInfo[] {
    return this.population.plan.values.map(infoOf);
  }

  values(name: string): Float32Array {
    const { column } = valueNamed(this.simulation, this.index, name);
    return this.population.table().read(column, this.population.livingRows());
  }

  setValue(id: number, name: string, value: AgentValue): void {
    const named = valueNamed(this.simulation, this.index, name);
    const lanes = lanesOf(named, value);
    const { table, row } = this.population.open(id);
    table.setLanes(row, named.column, lanes);
    if (named.clock) table.set(row, named.clock, 0);
  }

  move(id: number, position: Triple): void {
    const place = tripleOf(position, 'A position');
    const found = this.population.open(id);
    found.table.setLanes(found.row, STATE.position, place);
    this.sight.placed(found);
  }

  push(id: number, change: Triple): void {
    const added = tripleOf(change, 'A change of velocity');
    const { table, row } = this.population.open(id);
    const velocity = added.map((part, axis) => part + table.get(row, STATE.velocity, axis));
    table.setLanes(row, STATE.velocity, tripleOf(velocity, 'The velocity that this comes to'));
    this.sight.changed();
  }

  order(id: number, place: Triple | null | undefined): void {
    const wanted = place === null || place === undefined ? undefined : tripleOf(place, 'A goal');
    const { table, row } = this.population.open(id);
    const [goal, state] = columnsWith(table.schema, 'order');
    if (!goal || !state) fail('bad-value', `The species ${quote(this.population.name)} takes no orders.`);
    const isSame = wanted?.every((part, axis) => Math.fround(part) === table.get(row, goal, axis));
    if (isSame && table.get(row, state) !== ORDER.none) return;
    table.setLanes(row, goal, wanted ?? [0, 0, 0]);
    table.set(row, state, wanted ? ORDER.given : ORDER.none);
    this.mayHaveOrders = true;
    this.simulation.pace();
  }

  /** `others` is how many agents the whole flock has. */
  spawn(agents: readonly NewAgent[], others: number): number[] {
    const { population } = this;
    const total = others + listOf(agents, 'The agents').length;
    if (total > LIMITS.agents)
      fail('limit', `This makes ${formatCount(total)} agents in all, over the limit of ${formatCount(LIMITS.agents)}.`);
    const added = population.add(startOf(this.simulation, this.index, agents, population.identity.next));
    for (const agent of added) this.sight.placed(agent);
    return added.map(({ id }) => id);
  }

  remove(ids: Iterable<number>): void {
    for (const id of idSetOf(ids)) {
      const found = this.population.find(id);
      if (!found) continue;
      this.population.remove(found);
      this.sight.placed(found);
    }
  }

  near(position: Triple, radius: number, fraction: number): number[] {
    const place = tripleOf(position, 'A position');
    const ids = this.sight.map(fraction).near(place, lengthOf(radius, 'A radius'));
    for (const id of ids) this.show(id);
    return ids;
  }

  onRay(origin: Triple, direction: Triple, options: RayOptions, fraction: number): RayHit[] {
    const way = tripleOf(direction, "A ray's direction");
    const length = Math.hypot(...way);
    if (length === 0) fail('bad-value', "A ray's direction cannot be [0, 0, 0].");
    if (typeof options !== 'object')
      fail('bad-value', `A ray's options should be an object { radius, reach }, not ${quote(options)}.`);
    for (const [key, value] of Object.entries(options)) {
      if (key !== 'radius' && key !== 'reach')
        fail('unknown-key', `A ray has no option ${quote(key)}. It has "radius" and "reach".`);
      if (value !== undefined) lengthOf(value, `A ray's ${key}`);
    }
    const unit = scaled(way, 1 / length) as Triple;
    const { look } = this.simulation.species[this.index]!;
    const hits = this.sight.map(fraction).onRay(tripleOf(origin, "A ray's origin"), unit, options, look);
    return hits.map(({ id, distance }) => ({ id, serial: this.show(id), distance }));
  }

  /** Notes that the game knows of whoever has this id now, and returns that one's serial. */
  show(id: number): number {
    const { population } = this;
    const serial = population.serialOf(population.rowOf(id)!);
    population.identity.show(serial);
    return serial;
  }
}
