import { valuesIn, type Cells } from '../ir/cells';
import type { Plan } from '../ir/plan';
import type { FieldLook, FieldSettings, FieldStart } from '../sdk/fields';
import type { Resources } from './resources';

export interface FieldInfo {
  readonly key: string;
  /** The id of its node, or the ids down to it joined by `/`. */
  readonly name: string;
  readonly look: FieldLook;
  readonly repeats: number;
  readonly start: FieldStart;
}

/** A field's cells, with those that they started from, by which a later edit of its start can be told. */
export interface SavedField {
  readonly key: string;
  readonly cells: Cells;
  readonly start: Cells;
}

export function fieldsOf(plan: Plan, resources: Resources): FieldInfo[] {
  return plan.fields.map(({ key, origin, settings, start }) => {
    const { look, spreading } = resources.resolve(settings) as FieldSettings;
    const name = plan.origins[origin]!.path.join('/');
    return { key, name, look, repeats: spreading.repeats, start: resources.result(start) as FieldStart };
  });
}

export function savedFields(fields: readonly FieldInfo[], cells: readonly Cells[]): SavedField[] {
  return fields.map(({ key, start }, index) => ({ key, cells: cells[index]!, start: start.cells }));
}

/** The cells with which some fields go on. */
export function carriedCells(fields: readonly FieldInfo[], saved: readonly SavedField[] = []): Cells[] {
  return fields.map(({ key, start }) => {
    const before = saved.find((each) => each.key === key);
    return before ? start.carry(before.cells, before.start) : start.cells;
  });
}

/** For `Resources.presentTable`. */
export function tableOfField(plan: Plan, jobKey: string, cellsOf: (index: number) => Cells): Float32Array | undefined {
  const index = plan.fields.findIndex(({ values }) => values === jobKey);
  if (index < 0) return undefined;
  const values = valuesIn(cellsOf(index));
  const table = new Float32Array(Math.ceil(values.length / 4) * 4);
  table.set(values);
  return table;
}
