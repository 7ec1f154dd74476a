import type { Triple } from '../document/types';
import { COLUMN, STATUS } from '../ir/plan';
import { rowsById, rowWidth } from '../simulation/agents';
import type { SpeciesInfo } from '../simulation/binding';

export interface AgentEvent {
  /** An Event node's name, or one of the built-in `arrived`, `ate`, `born` and `died`. */
  readonly name: string;
  readonly species: string;
  readonly id: number;
  /** Where the agent is, or was last seen if it has died. */
  readonly position: Triple;
}

/** What has happened to a species between two states of its rows. Rows count their events, so none is missed. */
export function eventsBetween(
  { name: species, plan }: SpeciesInfo,
  before: Float32Array,
  after: Float32Array,
): AgentEvent[] {
  const width = rowWidth(plan);
  const oldOrder = rowsById(before, width);
  const order = rowsById(after, width);
  const deathLast = plan.events.toSorted((a, b) => +(a.name === 'died') - +(b.name === 'died'));
  const events: AgentEvent[] = [];
  order.forEach((row, index) => {
    const old = oldOrder[index]! * width;
    const at = row * width;
    const isPresent = after[at + COLUMN.status] !== STATUS.absent;
    const report = (name: string): void => {
      const [rows, from] = isPresent ? [after, at] : [before, old];
      events.push({
        name,
        species,
        id: after[at + COLUMN.id]!,
        position: [rows[from]!, rows[from + 1]!, rows[from + 2]!],
      });
    };
    let isAlive = before[old + COLUMN.status] !== STATUS.absent;
    for (const { name, column } of deathLast) {
      const times = Math.floor(after[at + column]! / 2) - Math.floor(before[old + column]! / 2);
      for (let time = 0; time < times; time++) {
        if (!isAlive) report('born');
        report(name);
        isAlive = name !== 'died';
      }
    }
    if (isPresent && !isAlive) report('born');
  });
  return events;
}
