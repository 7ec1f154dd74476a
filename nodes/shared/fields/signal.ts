import { float, Value, world } from '../../../src/sdk';
import type { Cell, FieldSignal, Float, Int, Rows, Vec3 } from '../../../src/sdk';
import type { FieldGrid } from './grid';

/** What a cell holds. A field has as many of the first of these as it needs. */
export const PLANE = { value: 0, share: 1, walls: 2 } as const;

export class Field implements FieldSignal {
  readonly cellsPerMetre: Vec3;
  readonly cellWidth: Float;
  /** Known in full once every node is built. */
  readonly sums: ('added' | 'asked')[] = [];

  /** `start` has the first values of four cells in each row. */
  constructor(
    readonly key: string,
    readonly grid: FieldGrid,
    resolution: Float,
    private readonly start: Rows,
  ) {
    this.cellsPerMetre = grid.cellsPerMetre;
    this.cellWidth = world.size.x.max(world.size.z).div(resolution);
  }

  cellAt(position?: Vec3): Cell {
    return position ? this.grid.cellAt(position) : this.grid.here;
  }

  valueIn(cell: Cell, across = 0, down = 0): Float {
    return cell.isOnMap.select(this.read(PLANE.value, cell, across, down), 0);
  }

  blendAt(position: Vec3, across = 0, down = 0): Float {
    const cell = this.grid.cellBefore(position, across, down);
    const along = (row: number): Float =>
      this.read(PLANE.value, cell, 0, row).mix(this.read(PLANE.value, cell, 1, row), cell.across);
    return cell.isOnMap.select(along(0).mix(along(1), cell.down), 0);
  }

  shareIn(cell: Cell): Float {
    return this.read(PLANE.share, cell);
  }

  sumOf(purpose: 'added' | 'asked'): number {
    if (!this.sums.includes(purpose)) this.sums.push(purpose);
    return this.sums.indexOf(purpose);
  }

  read(plane: number, cell: Cell, across = 0, down = 0): Float {
    const { column, row } = cell;
    const atStart =
      plane === PLANE.value ? floatIn(this.start, this.grid.indexOf(cell, across, down).toInt()) : float(0);
    const source = { kind: 'cell', field: this.key, part: { plane, across, down }, atStart } as const;
    // The clock is what makes it change by step, and what keeps it out of the terrain.
    const { varies, set, scopes } = column.add(row).add(world.time);
    return new Value('float', source, [column, row], { varies, set, scopes });
  }
}

/** Reads a table as one list of floats. */
export function floatIn(table: Rows, index: Int): Float {
  const { x, y, z, w } = table.row(index.shiftRight(2));
  const isEven = index.bitAnd(1).eq(0);
  return index.bitAnd(2).eq(0).select(isEven.select(x, y), isEven.select(z, w));
}
