import { formatCount } from '../document/limits';
import { fail, quote } from '../document/problems';
import { AgentTable, MOST_IDS } from '../ir/agent-table';
import { STATE, STATUS, type Column } from '../ir/columns';
import type { SpeciesPlan } from '../ir/plan';
import { RowIndex } from '../ir/row-index';
import type { StartAgents } from '../simulation/agents';
import type { Simulation } from '../simulation/simulation';
import { Identity, idIn, type IdRange } from './identity';

/** Runs work that may touch the caller's graphics context. */
export type Guard = <T>(work: () => T) => T;

/** Where one agent's columns are, until the simulation is next used. */
export interface AgentRow {
  readonly table: AgentTable;
  readonly row: number;
  readonly id: number;
}

/** Of a species that has just started. A roster may have given it any ids. */
export function firstRange(simulation: Simulation, index: number): IdRange {
  const { count, plan } = simulation.species[index]!;
  const table = plan.listing && count > 0 ? simulation.table(index) : undefined;
  return { places: count, next: table ? table.id(table.rowsById().at(-1)!) + 1 : count, hasSpawned: false };
}

/** The rows of one species, as a game reads and changes them between two steps. All its changes cost one `flush`. */
export class Population {
  identity: Identity;
  /** Only where a read makes one. */
  private copy: AgentTable | undefined;
  private rows: RowIndex | undefined;
  private living: Uint32Array | undefined;
  private isChanged = false;
  private hasLostRows = false;
  /** By id, in order. */
  private readonly newcomers = new Map<number, AgentRow>();

  constructor(
    private readonly simulation: Simulation,
    readonly index: number,
    private readonly guard: Guard,
  ) {
    this.identity = new Identity(firstRange(simulation, index));
  }

  get plan(): SpeciesPlan {
    return this.simulation.species[this.index]!.plan;
  }

  get name(): string {
    return this.simulation.species[this.index]!.name;
  }

  /** How many have been added that the simulation does not count yet. */
  get waiting(): number {
    return this.newcomers.size;
  }

  /** With everyone in it, until the simulation is next used. */
  table(): AgentTable {
    if (this.newcomers.size > 0) this.guard(() => this.flush());
    return this.ownTable();
  }

  /** The rows of `table()` that hold an agent, in order of id. */
  livingRows(): Uint32Array {
    const table = this.table();
    return (this.living ??= table.livingRowsById());
  }

  /** Empty rows too. */
  rowOf(id: number): AgentRow | undefined {
    const newcomer = this.newcomers.get(id);
    if (newcomer) return newcomer;
    const table = this.ownTable();
    const row = (this.rows ??= new RowIndex(table)).rowOf(id);
    return row < 0 ? undefined : { table, row, id };
  }

  /** The living agent that a game means by an id or a serial, if there is one. */
  find(given: number): AgentRow | undefined {
    if (!Number.isSafeInteger(given)) fail('bad-value', `An id should be a whole number, not ${quote(given)}.`);
    const found = this.rowOf(idIn(given));
    const isMeant = found?.table.isAlive(found.row) && this.identity.canMean(given, this.serialOf(found));
    return isMeant ? found : undefined;
  }

  /** The same, for a change. */
  open(given: number): AgentRow {
    const found = this.find(given);
    if (found) {
      this.isChanged = true;
      return found;
    }
    const heir = this.rowOf(idIn(given));
    return fail(
      'bad-value',
      heir?.table.isAlive(heir.row)
        ? `The agent ${given} of ${quote(this.name)} is gone, and a newborn has its place.`
        : `The species ${quote(this.name)} has no living agent ${given}.`,
    );
  }

  serialOf({ table, row, id }: AgentRow): number {
    const deaths = this.column('deaths');
    return this.identity.serialOf(id, deaths ? table.get(row, deaths) : 0);
  }

  /** Of `livingRows()`. */
  serials(): Float64Array {
    const rows = this.livingRows();
    const table = this.table();
    const deaths = this.column('deaths');
    const serials = new Float64Array(rows.length);
    for (let at = 0; at < rows.length; at++)
      serials[at] = this.identity.serialOf(table.id(rows[at]!), deaths ? table.get(rows[at]!, deaths) : 0);
    return serials;
  }

  /** Their ids run on from `identity.next`. */
  add(start: StartAgents): AgentRow[] {
    const { length } = start.ids;
    if (length === 0) return [];
    if (this.identity.next + length > MOST_IDS)
      fail('limit', `This species has used all of its ${formatCount(MOST_IDS)} ids.`);
    const table = this.guard(() => this.simulation.newAgents(this.index, start));
    this.identity.addGuests(length);
    const guest = this.column('guest');
    return Array.from(start.ids, (id, row) => {
      if (guest) table.set(row, guest, 1);
      this.newcomers.set(id, { table, row, id });
      return { table, row, id };
    });
  }

  /** In a species that has births, the graph's own places stay, to be filled again. */
  remove({ table, row, id }: AgentRow): void {
    table.set(row, STATE.status, STATUS.absent);
    if (this.isPlace(table, row)) this.identity.skip(id, 1);
    else this.hasLostRows = true;
    this.isChanged = true;
    this.living = undefined;
  }

  /** Hands the changes to the simulation. Call it inside the guard. */
  flush(): void {
    if (this.newcomers.size > 0 || this.hasLostRows) {
      const tables = [this.ownTable(), ...new Set([...this.newcomers.values()].map(({ table }) => table))];
      // Those of the game's that the graph has killed go too, or they would pile up.
      const kept = tables.map((table) => table.rowsWhere((row) => table.isAlive(row) || this.isPlace(table, row)));
      const joined = AgentTable.join(tables, kept);
      this.simulation.changeAgents(this.index, () => joined);
      this.forget();
    } else if (this.isChanged && this.copy) this.simulation.putBack(this.index, this.copy);
    this.isChanged = false;
  }

  /** Call it once the simulation has changed its rows. Changes that are not flushed are lost. */
  forget(): void {
    this.copy = undefined;
    this.rows = undefined;
    this.living = undefined;
    this.isChanged = false;
    this.hasLostRows = false;
    this.newcomers.clear();
  }

  /** After a change of count, which numbers new rows on from the highest id that is left. Others may have had those. */
  resized(grown: number): void {
    const { identity } = this;
    this.forget();
    identity.places += grown;
    if (grown <= 0) return;
    const table = this.ownTable();
    const mostDeaths = this.column('deaths') ? this.simulation.steps : 0;
    table
      .rowsById()
      .subarray(-grown)
      .forEach((row, at) => {
        if (identity.hasSpawned) table.set(row, STATE.id, identity.next + at);
        else if (table.id(row) < identity.next) identity.skip(table.id(row), mostDeaths + 1);
      });
    identity.next += grown;
    this.simulation.putBack(this.index, table);
  }

  /** After the simulation has gone back to other rows, which may be of a graph that did not mark its guests. */
  wentBack(range: IdRange): void {
    this.forget();
    this.identity = new Identity(range);
    const guest = this.column('guest');
    if (!guest || !range.hasSpawned) return;
    const table = this.ownTable();
    for (let row = 0; row < table.count; row++) if (this.identity.isGuest(table.id(row))) table.set(row, guest, 1);
    this.simulation.putBack(this.index, table);
  }

  private isPlace(table: AgentTable, row: number): boolean {
    const guest = this.column('guest');
    return guest !== undefined && table.get(row, guest) <= 0;
  }

  private column(role: 'deaths' | 'guest'): Column | undefined {
    return this.plan.schema.columns.find((column) => column.role === role);
  }

  private ownTable(): AgentTable {
    const { simulation, index } = this;
    if (!simulation.backend.queuesSteps) return simulation.table(index);
    return (this.copy ??= this.guard(() => simulation.table(index)));
  }
}
