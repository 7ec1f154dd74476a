import type { Triple } from '../document/types';
import type { AgentTable } from '../ir/agent-table';
import { counterColumns, STATE } from '../ir/columns';

export interface AgentEvent {
  /** An Event node's name, or one of the built-in `arrived`, `ate`, `born` and `died`. */
  readonly name: string;
  readonly species: string;
  readonly id: number;
  /** Where the agent is, or was last seen if it has died. */
  readonly position: Triple;
}

/** What has happened to a species between two tables of the same rows. Rows count their events, so none is missed. */
export function eventsBetween(species: string, before: AgentTable, after: AgentTable): AgentEvent[] {
  const oldRows = before.rowsById();
  const counters = counterColumns(after.schema);
  const events: AgentEvent[] = [];
  after.rowsById().forEach((row, index) => {
    const old = oldRows[index]!;
    const report = (name: string): void => {
      const position = after.isAlive(row) ? after.vector(row, STATE.position) : before.vector(old, STATE.position);
      events.push({ name, species, id: after.id(row), position });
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
