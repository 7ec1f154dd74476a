import { fail } from '../document/problems';
import type { Triple } from '../document/types';
import { COLUMN, STATUS } from '../ir/plan';
import { rowsById, rowWidth, startRows } from '../simulation/agents';
import type { Simulation } from '../simulation/simulation';
import { tripleOf } from './values';

export interface NewAgent {
  readonly position: Triple;
  readonly velocity?: Triple;
}

/** Ids are held in 32-bit floats, which count exactly up to this. */
const MOST_IDS = 2 ** 24;

/** The ids of one species: those below `places` are the graph's own, and the host's follow. */
export interface IdRange {
  readonly places: number;
  readonly next: number;
  readonly hasSpawned: boolean;
}

function keepRows(rows: Float32Array, width: number, isKept: (at: number) => boolean): Float32Array {
  let end = 0;
  for (let at = 0; at < rows.length; at += width) {
    if (!isKept(at)) continue;
    rows.copyWithin(end, at, at + width);
    end += width;
  }
  return rows.subarray(0, end);
}

/** Returns their ids. */
export function addAgents(
  simulation: Simulation,
  index: number,
  agents: readonly NewAgent[],
  { places, next }: IdRange,
): number[] {
  const { plan } = simulation.species[index]!;
  const width = rowWidth(plan);
  if (next + agents.length > MOST_IDS) fail('limit', 'This species has used all of its 16,777,216 ids.');
  const ids = agents.map((_, at) => next + at);
  const start = {
    ids: Uint32Array.from(ids),
    positions: Float32Array.from(agents.flatMap((agent) => tripleOf(agent?.position, 'A position'))),
    velocities: Float32Array.from(agents.flatMap(({ velocity = [0, 0, 0] }) => tripleOf(velocity, 'A velocity'))),
  };
  simulation.changeAgents(index, (rows, resources) => {
    // Those of the host's that the graph has killed would otherwise pile up.
    const kept = keepRows(
      rows,
      width,
      (at) => rows[at + COLUMN.status] !== STATUS.absent || rows[at + COLUMN.id]! < places,
    );
    const all = new Float32Array(kept.length + ids.length * width);
    all.set(kept);
    all.set(startRows(plan, start, resources), kept.length);
    return all;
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
  const { plan } = simulation.species[index]!;
  const hasBirths = plan.events.some(({ name }) => name === 'died');
  simulation.changeAgents(index, (rows) =>
    keepRows(rows, rowWidth(plan), (at) => {
      const id = rows[at + COLUMN.id]!;
      if (!ids.has(id)) return true;
      rows[at + COLUMN.status] = STATUS.absent;
      rows[at + COLUMN.bank] = 0;
      return hasBirths && id < places;
    }),
  );
}

/** After a change of count, which numbers new agents on from the highest id that is left. The host may have had those. */
export function resizedRange(simulation: Simulation, index: number, grown: number, range: IdRange): IdRange {
  const width = rowWidth(simulation.species[index]!.plan);
  if (range.hasSpawned && grown > 0) {
    simulation.changeAgents(index, (rows) => {
      const newest = rowsById(rows, width).subarray(-grown);
      newest.forEach((row, at) => (rows[row * width + COLUMN.id] = range.next + at));
      return rows;
    });
  }
  return { ...range, places: range.places + grown, next: range.next + Math.max(grown, 0) };
}
