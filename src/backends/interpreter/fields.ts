import { withinEdges, type Cells } from '../../ir/cells';
import type { Register, StatementOf } from '../../ir/kernel';
import { LANE_COUNT, type Lanes, type LaneWork } from './lanes';

export interface FieldData extends Cells {
  floats: Float32Array;
  next: Float32Array;
  /** In 64 bits, where adding 32-bit amounts is exact, and so the same in any order. */
  readonly sums: Float64Array;
}

export type CellStatement = StatementOf<'ownCell' | 'cell' | 'deposit' | 'deposited'>;

/** What a kernel's runner knows of the lanes that it runs. */
export interface CellLanes {
  readonly fields: () => readonly FieldData[];
  readonly wraps: boolean;
  /** The field whose kernel it is, and the cell of the first lane. */
  readonly own: number;
  readonly first: () => number;
  readonly mask: Int32Array;
  readonly lanes: (register: Register) => Lanes;
}

export function cellAction(statement: CellStatement, { fields, wraps, own, first, mask, lanes }: CellLanes): LaneWork {
  if (statement.kind === 'ownCell' || statement.kind === 'deposited') {
    const out = lanes(statement.target);
    return () => {
      const { columns, rows, sums } = fields()[own]!;
      for (let i = 0, cell = first(); i < LANE_COUNT; i++, cell++) {
        if (statement.kind === 'deposited') out[i] = sums[statement.sum * columns * rows + cell]!;
        else out[i] = statement.axis === 0 ? cell % columns : Math.floor(cell / columns);
      }
    };
  }
  const column = lanes(statement.column);
  const row = lanes(statement.row);
  const values = lanes(statement.kind === 'cell' ? statement.target : statement.value);
  return () => {
    const { columns, rows, floats, sums } = fields()[statement.field]!;
    for (let i = 0; i < LANE_COUNT; i++) {
      if (statement.kind === 'cell') {
        const start = statement.plane * rows + withinEdges(row[i]! + statement.down, rows, wraps);
        values[i] = floats[start * columns + withinEdges(column[i]! + statement.across, columns, wraps)]!;
      } else if (mask[i]) sums[(statement.sum * rows + row[i]!) * columns + column[i]!]! += values[i]!;
    }
  };
}
