import { fail } from '../document/problems';
import type { Triple } from '../document/types';
import { MOST_IDS } from '../ir/agent-table';
import { columnsWith, STATE, STATUS } from '../ir/columns';
import { startAgents } from '../simulation/agents';
import type { Simulation } from '../simulation/simulation';
import { tripleOf } from './values';

export interface NewAgent {
  readonly position: Triple;
  readonly velocity?: Triple;
}

/** The ids of one species: those below `places` are the graph's own, and the host's follow. */
export interface IdRange {
  readonly places: number;
  readonly next: number;
  readonly hasSpawned: boolean;
}

/** Returns their ids. */
export function addAgents(
  simulation: Simulation,
  index: number,
  agents: readonly NewAgent[],
  { places, next }: IdRange,
): number[] {
  const { plan } = simulation.species[index]!;
  if (next + agents.length > MOST_IDS) fail('limit', 'This species has used all of its 16,777,216 ids.');
  const ids = agents.map((_, at) => next + at);
  const start = {
    ids: Uint32Array.from(ids),
    positions: Float32Array.from(agents.flatMap((agent) => tripleOf(agent?.position, 'A position'))),
    velocities: Float32Array.from(agents.flatMap(({ velocity = [0, 0, 0] }) => tripleOf(velocity, 'A velocity'))),
  };
  simulation.changeAgents(index, (table, resources) => {
    // Those of the host's that the graph has killed would otherwise pile up.
    const kept = table.pick(table.rowsWhere((row) => table.isAlive(row) || table.id(row) < places));
    return kept.concat(startAgents(plan, start, resources));
  });
  return ids;
}

/** In a species that has births, the graph's own places stay, to be filled again. */
export function removeAgents(
  simulation: Simulation,
  index: number,
  ids: ReadonlySet<number>,
  { places }: IdRange,
): void {
  simulation.changeAgents(index, (table) => {
    const hasBirths = columnsWith(table.schema, 'deaths').length > 0;
    const isRemoved = (row: number): boolean => ids.has(table.id(row));
    for (const row of table.rowsWhere(isRemoved)) table.set(row, STATE.status, STATUS.absent);
    return table.pick(table.rowsWhere((row) => !isRemoved(row) || (hasBirths && table.id(row) < places)));
  });
}

/** After a change of count, which numbers new agents on from the highest id that is left. The host may have had those. */
export function resizedRange(simulation: Simulation, index: number, grown: number, range: IdRange): IdRange {
  if (range.hasSpawned && grown > 0) {
    simulation.changeAgents(index, (table) => {
      const newest = table.rowsById().subarray(-grown);
      newest.forEach((row, at) => table.set(row, STATE.id, range.next + at));
      return table;
    });
  }
  return { ...range, places: range.places + grown, next: range.next + Math.max(grown, 0) };
}
