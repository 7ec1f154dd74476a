import { getOwn } from '../document/types';
import { AgentTable } from '../ir/agent-table';
import { STATE, STATUS, widthOf, type Column } from '../ir/columns';
import type { SpeciesPlan } from '../ir/plan';
import { listedLanes, listingOf } from './listing';
import type { Resources } from './resources';

/** The agents of one species, in order of id. Vectors take three numbers each. */
export interface Agents {
  readonly ids: Uint32Array;
  readonly positions: Float32Array;
  readonly velocities: Float32Array;
}

/** Agents to start from. A value that is NaN is left to its node. */
export interface StartAgents extends Agents {
  /** By the lower-case names that Attribute nodes read. */
  readonly attributes?: ReadonlyMap<string, Float32Array>;
  /** By the names of the species' `values`. */
  readonly values?: ReadonlyMap<string, Float32Array>;
}

export function agentsIn(table: AgentTable, rows = table.livingRowsById()): Agents {
  return {
    ids: rows.map((row) => table.id(row)),
    positions: table.read(STATE.position, rows),
    velocities: table.read(STATE.velocity, rows),
  };
}

/** Of the living, in order of id, for each of the plan's `values`. */
export function namedValuesIn(table: AgentTable, { values }: SpeciesPlan): Float32Array[] {
  const rows = table.livingRowsById();
  return values.map(({ column }) => table.read(column, rows));
}

export function spawnAgents(plan: SpeciesPlan, firstId: number, count: number, resources: Resources): AgentTable {
  const table = AgentTable.zeros(plan.schema, count);
  for (let row = 0; row < count; row++) table.set(row, STATE.id, firstId + row);
  resources.map(plan.spawn, table.floats);
  initialiseAgents(plan, table, resources);
  return table;
}

export function startAgents(plan: SpeciesPlan, start: StartAgents, resources: Resources): AgentTable {
  const table = AgentTable.zeros(plan.schema, start.ids.length);
  table.write(STATE.id, start.ids);
  table.write(STATE.position, start.positions);
  table.write(STATE.velocity, start.velocities);
  initialiseAgents(plan, table, resources, start);
  // They are there from the start, even where their species would have had them wait.
  for (let row = 0; row < table.count; row++) table.set(row, STATE.status, STATUS.normal);
  return table;
}

/** Makes whole rows of ids, positions and velocities. A value comes from `start`, else from the roster, else from its node. */
export function initialiseAgents(
  plan: SpeciesPlan,
  table: AgentTable,
  resources: Resources,
  start?: StartAgents,
): void {
  const { roster } = listingOf(plan, resources);
  const given: [row: number, column: Column, lanes: ArrayLike<number>][] = [];
  for (const value of plan.values) {
    const { name, column } = value;
    const width = widthOf(column.type);
    const all =
      start?.values?.get(name) ?? (column.role === 'attribute' ? start?.attributes?.get(column.name) : undefined);
    for (let row = 0; row < table.count && (all || plan.listing); row++) {
      const own = all?.subarray(row * width, (row + 1) * width);
      const lanes =
        own && !Number.isNaN(own[0]) ? own : listedLanes(value, getOwn(roster[table.id(row)]?.values ?? {}, name));
      if (lanes) given.push([row, column, lanes]);
    }
  }
  if (given.length > 0) {
    const nothing = new Float32Array(table.count * 3).fill(NaN);
    for (const { column } of plan.values) table.write(column, nothing);
    for (const [row, column, lanes] of given) table.setLanes(row, column, lanes);
  }
  resources.map(given.length > 0 ? plan.initialiseGiven! : plan.initialise, table.floats);
}

/** Those of a roster that stands for a start file. */
export function listedStart(plan: SpeciesPlan, resources: Resources): StartAgents | undefined {
  const { roster, isStart } = listingOf(plan, resources);
  if (!isStart) return undefined;
  const listed = Object.entries(roster).filter(([, { start }]) => start);
  return {
    ids: Uint32Array.from(listed, ([id]) => Number(id)),
    positions: Float32Array.from(listed.flatMap(([, { start }]) => start!)),
    velocities: Float32Array.from(listed.flatMap(([, { velocity = [0, 0, 0] }]) => velocity)),
  };
}

/** Moves agents to a new plan. They keep their state and whatever memory both plans have. */
export function carryAgents(before: AgentTable, plan: SpeciesPlan, resources: Resources): AgentTable {
  return JSON.stringify(before.schema) === JSON.stringify(plan.schema)
    ? before
    : restyleAgents(before, plan, resources);
}

/** As `carryAgents`, and works their tints, colours and sizes out afresh even where the plan is the same. */
export function restyleAgents(before: AgentTable, plan: SpeciesPlan, resources: Resources): AgentTable {
  const table = AgentTable.zeros(plan.schema, before.count);
  const kept = plan.schema.columns.flatMap((column): [Column, Column][] => {
    const old = before.schema.columns.find(({ key, type }) => key === column.key && type === column.type);
    return old && column.role !== 'style' ? [[column, old]] : [];
  });
  if (kept.length < plan.schema.columns.length) {
    for (const column of Object.values(STATE)) table.copyColumn(column, before, column);
    resources.map(plan.initialise, table.floats);
  }
  for (const [column, old] of kept) table.copyColumn(column, before, old);
  return table;
}

/** Drops the agents with the highest ids, or spawns more after them. */
export function resizeAgents(table: AgentTable, plan: SpeciesPlan, count: number, resources: Resources): AgentTable {
  if (count === table.count) return table;
  const kept = table.pick(table.rowsById().subarray(0, count));
  if (count < table.count) return kept;
  const nextId = kept.count > 0 ? kept.id(kept.count - 1) + 1 : 0;
  return kept.concat(spawnAgents(plan, nextId, count - kept.count, resources));
}
