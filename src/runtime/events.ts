import type { Triple } from '../document/types';
import { MOST_IDS, type AgentTable } from '../ir/agent-table';
import { columnsWith, counterColumns, STATE, STATUS, type Column } from '../ir/columns';
import type { SpeciesPlan } from '../ir/plan';
import { RowIndex } from '../ir/row-index';
import { ALL_SPECIES } from '../sdk/whole-species';
import { squaredDistance, type Space } from './agent-map';
import type { Population } from './population';

export interface AgentEvent {
  /** An Event node's name, or one of the built-in `arrived`, `unreachable`, `ate`, `born`, `gave birth` and `died`. */
  readonly name: string;
  readonly species: string;
  readonly id: number;
  /** As in `agents()`. */
  readonly serial: number;
  /** What `steps` came to with the step on which it happened. */
  readonly step: number;
  /** Where the agent was after that step, or just before it if it died. */
  readonly position: Triple;
  /**
   * The prey, the hunter, the parent or the child, if there is one. For an Event node or another death, it is the neighbour
   * without whom the condition would not have held, by way of a Nearest, a Count, a Sum or a Formula.
   */
  readonly other?: Party;
  /** The serial of that one, whose id may soon be a newborn's. */
  readonly otherSerial?: number;
}

interface Party {
  readonly species: string;
  readonly id: number;
}

/** Within a step, what agents did comes before the deaths that it caused, and those before the births. */
const TURN = { event: 0, deaths: 1, birth: 2 };

interface Happening {
  readonly turn: number;
  readonly event: Omit<AgentEvent, 'other' | 'otherSerial'>;
  readonly from: Population;
  /** How many of the same this agent has had on this step. */
  readonly repeat: number;
  readonly suspects: readonly Party[];
  /** Whether the suspect is this agent's child. */
  readonly isChild: boolean;
}

/** Finds what happens on one step. Make it before that step, for the species that are `watched`. */
export class StepWatch {
  private readonly before: ReadonlyMap<Population, { readonly table: AgentTable; readonly rows: RowIndex }>;

  constructor(
    private readonly all: readonly Population[],
    watched: readonly Population[],
    private readonly space: Space,
  ) {
    this.before = new Map(
      watched.map((population) => {
        const table = population.table().copy();
        return [population, { table, rows: new RowIndex(table) }];
      }),
    );
  }

  /** Call it after the step. */
  events(step: number): AgentEvent[] {
    const happenings = [...this.before.keys()].flatMap((population) => this.happeningsIn(population, step));
    const victims = new Map<string, Party[]>();
    for (const { turn, event, suspects } of happenings) {
      if (turn !== TURN.deaths) continue;
      for (const hunter of suspects.map(keyOf))
        (victims.get(hunter) ?? victims.set(hunter, []).get(hunter)!).push({ species: event.species, id: event.id });
    }
    return happenings
      .sort((a, b) => a.turn - b.turn || a.from.index - b.from.index || a.event.id - b.event.id)
      .map(({ event, repeat, isChild, suspects: [first] }) => {
        // A row names only the nearest of several that it took at once. The rest name it.
        const isAnother = (victim: Party): boolean => first !== undefined && keyOf(victim) !== keyOf(first);
        const other = repeat === 0 ? first : victims.get(keyOf(event))?.filter(isAnother)[repeat - 1];
        return other ? { ...event, other, otherSerial: this.serialOf(other, isChild) } : event;
      });
  }

  /** Of the last agent to have had the place before this step, or of the child who is on its way to it. */
  private serialOf({ species, id }: Party, isChild: boolean): number | undefined {
    const population = this.all.find(({ name }) => name === species)!;
    const known = isChild ? undefined : this.before.get(population);
    const place = known ? { table: known.table, row: known.rows.rowOf(id), id } : population.rowOf(id);
    if (!place || place.row < 0) return undefined;
    return population.serialOf(place) - (isChild || place.table.isAlive(place.row) ? 0 : MOST_IDS);
  }

  private happeningsIn(from: Population, step: number): Happening[] {
    const { table: before, rows } = this.before.get(from)!;
    const after = from.table();
    const { name: species } = from;
    const counters = counterColumns(after.schema);
    const others = columnsWith(after.schema, 'other');
    const [parents] = columnsWith(after.schema, 'parent');
    const children = parents && childrenIn(after, parents, (id) => before.get(rows.rowOf(id), STATE.status));
    const found: Happening[] = [];
    const report = (row: number, old: number, column: Column | undefined, repeat: number): void => {
      const id = after.id(row);
      const place = after.isAlive(row) ? { table: after, row, id } : { table: before, row: old, id };
      const position = place.table.vector(place.row, STATE.position);
      const event = { name: column?.name ?? 'born', species, id, serial: from.serialOf(place), step, position };
      const kin = column
        ? isSpeciesOwn(from.plan, column, 'gave birth')
          ? children?.get(id)
          : undefined
        : parents && after.get(row, parents);
      const suspects = others
        .filter((other) => other.of === column?.key && after.get(row, other) >= 0)
        .flatMap((other) =>
          this.partyOf(other.species, after.get(row, other), from, before.vector(old, STATE.position)),
        );
      const turn = column ? TURN[column.role as 'event' | 'deaths'] : TURN.birth;
      found.push({
        turn,
        event,
        from,
        repeat,
        isChild: column !== undefined && kin !== undefined,
        suspects: kin !== undefined && kin >= 0 ? [{ species, id: kin }] : suspects,
      });
    };
    for (let row = 0; row < after.count; row++) {
      const old = rows.rowOf(after.id(row));
      for (const column of counters) {
        const times = after.get(row, column) - before.get(old, column);
        for (let repeat = 0; repeat < times; repeat++) report(row, old, column, repeat);
      }
      if (after.isAlive(row) && !before.isAlive(old)) report(row, old, undefined, 0);
    }
    return found;
  }

  /** Several of the species that were searched may have an agent of this id. The nearest is the one that was found. */
  private partyOf(keys: readonly string[] | 'own', id: number, own: Population, place: Triple): Party[] {
    const searched =
      keys === 'own' ? [own] : this.all.filter(({ plan }) => keys.includes(ALL_SPECIES) || keys.includes(plan.key));
    if (searched.length === 1) return [{ species: searched[0]!.name, id }];
    const candidates = searched.flatMap((population) => {
      const known = this.before.get(population);
      const at = known ? { table: known.table, row: known.rows.rowOf(id) } : population.rowOf(id);
      if (!at || at.row < 0 || !at.table.isAlive(at.row)) return [];
      const distance = squaredDistance(place, ...at.table.vector(at.row, STATE.position), this.space);
      return population === own && distance === 0 ? [] : { species: population.name, distance };
    });
    return candidates
      .sort((a, b) => a.distance - b.distance)
      .slice(0, 1)
      .map(({ species }) => ({ species, id }));
  }
}

/** Whether a column counts this event of the Species node itself, and not another node's of the same name. */
export function isSpeciesOwn(plan: SpeciesPlan, column: Column, name: string): boolean {
  return column.name === name && plan.counterOrigins[column.key] === plan.origin;
}

function keyOf({ species, id }: Party): string {
  return `${id} ${species}`;
}

/** By their parents' ids, those of the children that have just got a place. */
function childrenIn(table: AgentTable, parents: Column, statusBefore: (id: number) => number): Map<number, number> {
  const isNew = (row: number): boolean =>
    table.get(row, STATE.status) === STATUS.unborn && statusBefore(table.id(row)) === STATUS.absent;
  return new Map(Array.from(table.rowsWhere(isNew), (row) => [table.get(row, parents), table.id(row)]));
}
