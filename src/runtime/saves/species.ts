import { getOwn } from '../../document/types';
import type { AgentTable } from '../../ir/agent-table';
import { columnsWith, STATE, STATUS, widthOf, type Column } from '../../ir/columns';
import type { NamedValue } from '../../ir/plan';
import type { SpeciesInfo } from '../../simulation/bound-graph';
import type { Simulation } from '../../simulation/simulation';
import { Identity, type IdRange } from '../identity';
import { packFloats, unpackFloats, type SavedSpecies } from './format';

export function savedSpecies(species: SpeciesInfo, table: AgentTable, ids: IdRange): SavedSpecies {
  const { schema, values } = species.plan;
  const rows = table.rowsWhere(() => true);
  return {
    count: countOf(species),
    ids,
    columns: Object.fromEntries(schema.columns.map((column) => [column.key, packFloats(table.read(column, rows))])),
    values: Object.fromEntries(
      values.map(({ name, column, modes }) => [name, { column: column.key, ...(modes && { modes: [...modes] }) }]),
    ),
  };
}

export function countOf({ typedCount }: SpeciesInfo): number {
  return Math.max(0, Math.round(typedCount));
}

/** The saved agents in the rows of the graph as it is now. What they did not have then starts as a new agent's does. */
export function loadedSpecies(
  simulation: Simulation,
  index: number,
  saved: SavedSpecies,
  steps: number,
): { table: AgentTable; identity: Identity } {
  const species = simulation.species[index]!;
  const { schema, values } = species.plan;
  const ids = Uint32Array.from(unpackFloats(saved.columns[STATE.id.key]!));
  const read = (column: Column, key = column.key): Float32Array | undefined => {
    const floats = unpackFloats(getOwn(saved.columns, key) ?? '');
    return floats.length === ids.length * widthOf(column.type) ? floats : undefined;
  };
  const given = new Map<string, Float32Array>();
  for (const value of values) {
    const old = getOwn(saved.values, value.name);
    const floats = read(value.column, old?.column);
    if (floats)
      given.set(
        value.name,
        floats.map((each) => modeNow(each, old?.modes, value)),
      );
  }
  const start = { ids, positions: read(STATE.position)!, velocities: read(STATE.velocity)!, values: given };
  const table = simulation.newAgents(index, start);
  for (const column of schema.columns) {
    const floats = values.some((value) => value.column.key === column.key) ? undefined : read(column);
    if (floats) table.write(column, floats);
  }
  for (const { name, clock } of values)
    if (clock) given.get(name)?.forEach((mode, row) => Number.isNaN(mode) && table.set(row, clock, 0));

  const identity = new Identity(saved.ids);
  const [guest] = columnsWith(schema, 'guest');
  if (!guest) return { table: table.pick(table.rowsWhere((row) => table.isAlive(row))), identity };
  // In a species with births the count is the room that it has, which is the graph's to say.
  const grown = countOf(species) - saved.count;
  identity.places += grown;
  if (grown > 0)
    return { table: table.concat(emptyPlaces(simulation, index, grown, table, identity, steps)), identity };
  const places = table.rowsById().filter((row) => table.get(row, guest) <= 0 && !identity.isGuest(table.id(row)));
  const surplus = new Set(grown < 0 ? places.subarray(grown) : []);
  for (const row of surplus) table.set(row, guest, 1);
  return { table: table.pick(table.rowsWhere((row) => table.isAlive(row) || !surplus.has(row))), identity };
}

/** NaN for a mode that is gone. */
function modeNow(saved: number, before: readonly string[] | undefined, { modes }: NamedValue): number {
  if (!modes || !before) return saved;
  return modes.includes(before[saved]!) ? modes.indexOf(before[saved]!) : NaN;
}

function emptyPlaces(
  simulation: Simulation,
  index: number,
  count: number,
  table: AgentTable,
  identity: Identity,
  steps: number,
): AgentTable {
  const highest = table.count > 0 ? table.id(table.rowsById().at(-1)!) : -1;
  const ids = Uint32Array.from({ length: count }, (_, at) => (identity.hasSpawned ? identity.next : highest + 1) + at);
  for (const id of ids) if (id < identity.next) identity.skip(id, steps + 1);
  identity.next += count;
  // Spread out, as a heap of them would slow the first search.
  const { size } = simulation.settings.world;
  const spread = (at: number): number => (((at * at * Math.SQRT2) % 1) - 0.5) * size[at % 3]!;
  const positions = new Float32Array(count * 3).map((_, at) => (at % 3 === 1 ? 0 : spread(at)));
  const places = simulation.newAgents(index, { ids, positions, velocities: new Float32Array(count * 3) });
  for (let row = 0; row < count; row++) places.set(row, STATE.status, STATUS.absent);
  return places;
}
