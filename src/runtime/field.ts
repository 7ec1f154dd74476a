import type { World } from '../document/types';
import { valuesIn, type Cells } from '../ir/cells';
import { withLookUp, type FieldValues } from './field-values';

export type { FieldValues };

export function fieldValuesOf(cells: Cells, world: World): FieldValues {
  return withLookUp({ columns: cells.columns, rows: cells.rows, values: valuesIn(cells) }, world);
}
