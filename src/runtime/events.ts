import type { Triple } from '../document/types';
import type { AgentTable } from '../ir/agent-table';
import { columnsWith, counterColumns, STATE } from '../ir/columns';

export interface AgentEvent {
  /** An Event node's name, or one of the built-in `arrived`, `ate`, `born`, `gave birth` and `died`. */
  readonly name: string;
  readonly species: string;
  readonly id: number;
  /** Where the agent is, or was last seen if it has died. */
  readonly position: Triple;
  /** The parent, for `born`, if it has one. */
  readonly other?: { readonly species: string; readonly id: number };
}

/**
 * What has happened to a species between two tables of the same rows. Rows count their events, so none is missed.
 * A row knows only its latest parent, so the tables of a species that breeds must be one step apart.
 */
export function eventsBetween(species: string, before: AgentTable, after: AgentTable): AgentEvent[] {
  const oldRows = before.rowsById();
  const counters = counterColumns(after.schema);
  const [parents] = columnsWith(after.schema, 'parent');
  const events: AgentEvent[] = [];
  after.rowsById().forEach((row, index) => {
    const old = oldRows[index]!;
    const report = (name: string): void => {
      const position = after.isAlive(row) ? after.vector(row, STATE.position) : before.vector(old, STATE.position);
      const parent = name === 'born' && parents ? after.get(row, parents) : -1;
      events.push({
        name,
        species,
        id: after.id(row),
        position,
        ...(parent >= 0 && { other: { species, id: parent } }),
      });
    };
    let isAlive = before.isAlive(old);
    for (const column of counters) {
      for (let times = after.get(row, column) - before.get(old, column); times > 0; times--) {
        if (!isAlive) report('born');
        report(column.name);
        isAlive = column.role !== 'deaths';
      }
    }
    if (after.isAlive(row) && !isAlive) report('born');
  });
  return events;
}
