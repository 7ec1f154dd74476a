import { STATE, styleColumn } from '../ir/columns';
import { blendPoses, posesIn, type Poses } from '../simulation/poses';
import type { Simulation } from '../simulation/simulation';
import { AgentMap, spaceOf } from './agent-map';
import { placeAmong } from './identity';
import type { AgentRow, Population } from './population';

export interface FlockAgents extends Poses {
  /**
   * A number for each that no other agent of its species ever has. Any call that takes an id also takes this. A plain id
   * that has gone to a newborn throws, until the game has been shown that newborn by `agents`, a search or an event.
   */
  readonly serials: Float64Array;
}

/** After so many changes it is quicker to make a map afresh than to go through them at each search. */
const MOST_CHANGES = 1024;

/** What a game sees of one species: its agents, some fraction of the way through the last step. */
export class Sight {
  private before: Poses | undefined;
  private after: FlockAgents | undefined;
  private blended: { readonly fraction: number; readonly agents: FlockAgents } | undefined;
  private isWatched = false;
  /** The ids of those that the game has moved since the step, and which therefore stand where they are. */
  private readonly moved = new Set<number>();
  private latest: { readonly fraction: number; readonly map: AgentMap } | undefined;

  constructor(
    private readonly simulation: Simulation,
    private readonly population: Population,
  ) {}

  agents(fraction: number): FlockAgents {
    const after = this.exact();
    if (!this.before || fraction === 1) return after;
    if (this.blended?.fraction === fraction) return this.blended.agents;
    const blended = blendPoses(this.before, after, fraction, this.simulation.settings);
    for (const id of this.moved) {
      const at = placeAmong(after.ids, id);
      if (after.ids[at] === id) blended.positions.set(after.positions.subarray(at * 3, at * 3 + 3), at * 3);
    }
    this.blended = { fraction, agents: { ...blended, serials: after.serials } };
    return this.blended.agents;
  }

  map(fraction: number): AgentMap {
    if (this.latest?.fraction !== fraction || this.latest.map.changed.size > this.latest.map.strays + MOST_CHANGES)
      this.latest = { fraction, map: new AgentMap(this.agents(fraction), spaceOf(this.simulation)) };
    return this.latest.map;
  }

  /** Call it before a step. Only one that `blends` keeps the poses to start from. */
  leave(blends: boolean): void {
    const before = blends && this.isWatched ? this.exact() : undefined;
    this.forget();
    this.before = before;
  }

  /** An agent has been added, moved or removed. */
  placed({ table, row, id }: AgentRow): void {
    const scale = styleColumn(table.schema, 'scale');
    const body = { position: table.vector(row, STATE.position), scale: scale ? table.get(row, scale) : 1 };
    this.latest?.map.changed.set(id, table.isAlive(row) ? body : undefined);
    this.moved.add(id);
    this.changed();
  }

  /** Something other than a place has. */
  changed(): void {
    this.blended = undefined;
    this.after = undefined;
  }

  forget(): void {
    this.changed();
    this.before = undefined;
    this.latest = undefined;
    this.moved.clear();
  }

  private exact(): FlockAgents {
    const { population } = this;
    this.isWatched = true;
    return (this.after ??= {
      ...posesIn(population.table(), this.simulation.species[population.index]!.look, population.livingRows()),
      serials: population.serials(),
    });
  }
}
