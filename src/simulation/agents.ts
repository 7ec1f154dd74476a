import { ATTRIBUTE_PREFIX } from '../compiler/context';
import { COLUMN, FIXED_COLUMNS, STATUS, type SpeciesPlan } from '../ir/plan';
import type { Resources } from './resources';

/** The agents of one species, in order of id. Vectors take three numbers each. */
export interface Agents {
  readonly ids: Uint32Array;
  readonly positions: Float32Array;
  readonly velocities: Float32Array;
}

/** Agents to start from. Attribute nodes read `attributes`, by their lower-case names. */
export interface StartAgents extends Agents {
  readonly attributes?: ReadonlyMap<string, Float32Array>;
}

/** A species' state as an executor holds it, with what its columns mean. It is plain data. */
export interface AgentRows extends Pick<SpeciesPlan, 'key' | 'memory' | 'tintColumn'> {
  readonly width: number;
  readonly rows: Float32Array;
}

export function describeRows(plan: SpeciesPlan, rows: Float32Array): AgentRows {
  return { key: plan.key, memory: plan.memory, tintColumn: plan.tintColumn, width: rowWidth(plan), rows };
}

export function rowWidth(plan: SpeciesPlan): number {
  return plan.initialise.populations[0]!.widths[0]!;
}

export function attributeNames(plan: SpeciesPlan): string[] {
  return plan.memory.flatMap(({ key }) =>
    key.startsWith(ATTRIBUTE_PREFIX) ? [key.slice(ATTRIBUTE_PREFIX.length)] : [],
  );
}

export function spawnRows(plan: SpeciesPlan, firstId: number, count: number, resources: Resources): Float32Array {
  const width = rowWidth(plan);
  const rows = new Float32Array(count * width);
  for (let row = 0; row < count; row++) rows[row * width + COLUMN.id] = firstId + row;
  return resources.map(plan.initialise, resources.map(plan.spawn, rows));
}

export function startRows(
  plan: SpeciesPlan,
  { ids, positions, velocities, attributes }: StartAgents,
  resources: Resources,
): Float32Array {
  const width = rowWidth(plan);
  const rows = new Float32Array(ids.length * width);
  ids.forEach((id, row) => {
    rows.set(positions.subarray(row * 3, row * 3 + 3), row * width + COLUMN.position);
    rows.set(velocities.subarray(row * 3, row * 3 + 3), row * width + COLUMN.velocity);
    rows[row * width + COLUMN.id] = id;
  });
  resources.map(plan.initialise, rows);
  // They are there from the start, even where an Emitter would have had them wait.
  for (let at: number = COLUMN.status; at < rows.length; at += width) rows[at] = STATUS.normal;
  for (const { key, column } of plan.memory) {
    const values = key.startsWith(ATTRIBUTE_PREFIX) ? attributes?.get(key.slice(ATTRIBUTE_PREFIX.length)) : undefined;
    // An empty cell leaves the node's fallback.
    values?.forEach((value, row) => {
      if (!Number.isNaN(value)) rows[row * width + column] = value;
    });
  }
  return rows;
}

/** Moves agents to a new plan. They keep their motion and whatever memory both plans have. */
export function carryRows(before: AgentRows, plan: SpeciesPlan, resources: Resources): Float32Array {
  const oldWidth = before.width;
  const width = rowWidth(plan);
  if (before.tintColumn === plan.tintColumn && JSON.stringify(before.memory) === JSON.stringify(plan.memory))
    return before.rows;
  const count = before.rows.length / oldWidth;
  const rows = new Float32Array(count * width);
  const copy = (from: number, to: number, columns: number): void => {
    for (let row = 0; row < count; row++) {
      for (let column = 0; column < columns; column++)
        rows[row * width + to + column] = before.rows[row * oldWidth + from + column]!;
    }
  };
  const oldSlots = plan.memory.map((slot) =>
    before.memory.find(({ key, width: size }) => key === slot.key && size === slot.width),
  );
  copy(0, 0, FIXED_COLUMNS);
  if (oldSlots.includes(undefined) || plan.tintColumn !== undefined) {
    resources.map(plan.initialise, rows);
    copy(0, 0, FIXED_COLUMNS);
  }
  plan.memory.forEach((slot, index) => oldSlots[index] && copy(oldSlots[index].column, slot.column, slot.width));
  return rows;
}

/** Drops the agents with the highest ids, or spawns more after them. */
export function resizeRows(plan: SpeciesPlan, rows: Float32Array, count: number, resources: Resources): Float32Array {
  const width = rowWidth(plan);
  const present = rows.length / width;
  if (count === present) return rows;
  const order = rowsById(rows, width);
  const resized = new Float32Array(count * width);
  order
    .subarray(0, count)
    .forEach((row, index) => resized.set(rows.subarray(row * width, (row + 1) * width), index * width));
  if (count > present) {
    const nextId = present > 0 ? rows[order.at(-1)! * width + COLUMN.id]! + 1 : 0;
    resized.set(spawnRows(plan, nextId, count - present, resources), present * width);
  }
  return resized;
}

export function agentsIn(rows: Float32Array, width: number): Agents {
  const order = presentRows(rows, width);
  return {
    ids: order.map((row) => rows[row * width + COLUMN.id]!),
    positions: columnsOf(rows, width, order, COLUMN.position, 3),
    velocities: columnsOf(rows, width, order, COLUMN.velocity, 3),
  };
}

/** The rows of the agents that are present, in order of id. */
export function presentRows(rows: Float32Array, width: number): Uint32Array {
  return rowsById(rows, width).filter((row) => rows[row * width + COLUMN.status] !== STATUS.absent);
}

/** `count` neighbouring columns of some rows, packed. */
export function columnsOf(
  rows: Float32Array,
  width: number,
  order: Uint32Array,
  column: number,
  count: number,
): Float32Array {
  const values = new Float32Array(order.length * count);
  for (let index = 0, to = 0; index < order.length; index++)
    for (let lane = 0, from = order[index]! * width + column; lane < count; lane++) values[to++] = rows[from + lane]!;
  return values;
}

/** How many times an event has happened to all of these rows, by the column of its counter. */
export function timesIn(plan: SpeciesPlan, rows: Float32Array, column: number): number {
  let count = 0;
  for (let at = column, width = rowWidth(plan); at < rows.length; at += width) count += Math.floor(rows[at]! / 2);
  return count;
}

export function rowsById(rows: Float32Array, width: number): Uint32Array {
  const count = rows.length / width;
  // Ids are nearly always 0 to count − 1, and then each names its own place.
  const order = new Uint32Array(count).fill(count);
  let row = 0;
  for (; row < count && order[rows[row * width + COLUMN.id]!] === count; row++)
    order[rows[row * width + COLUMN.id]!] = row;
  if (row === count) return order;
  // Id and row share one number, because a plain numeric sort is many times faster than one with a callback.
  const SHIFT = 2 ** 24;
  const keys = new Float64Array(rows.length / width).map((_, row) => rows[row * width + COLUMN.id]! * SHIFT + row);
  return new Uint32Array(keys.sort().map((key) => key % SHIFT));
}
