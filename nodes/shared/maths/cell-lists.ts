import { CellTable } from '../../../src/geometry/cell-table';
import { cellsUnder, latticeAround, type Lattice } from '../../../src/geometry/lattice';
import { boundsOf, type Bounds } from '../../../src/geometry/polygon';
import { int, type Block, type Float, type Int, type Rows, type Vec3 } from '../../../src/sdk';

// A cell table as kernels read it. Two rows hold the lattice, and a third stands for a list of every entry, with the reach
// of the cells' lists. A row for each cell follows (where its list starts, and its length), and then the lists. A list
// holds its entries whole, in two rows each unless it says otherwise, so that a kernel reads straight through it.

export const HEADER_ROWS = 3;
const MOST_CELLS_ACROSS = 256;
const MANY_ENTRIES = 2 ** 15;
const MOST_ENTRIES = 2 ** 19;

/** The header, and room for the cells' rows and so many more floats. */
export function tableOver({ left, near, cell, across, down }: Lattice, floats = 0): Float32Array {
  const table = new Float32Array((HEADER_ROWS + across * down) * 4 + floats);
  table.set([left, 0, near, 1 / cell, across - 1, 0, down - 1, across]);
  return table;
}

/** The cells list the indices of entries. */
export function packCells(
  { lattice, lists }: CellTable<number>,
  entries: Float32Array,
  reach = 0,
  entryRows = 2,
): Float32Array {
  const entryFloats = entryRows * 4;
  const listed = lists.reduce((sum, list) => sum + (list?.length ?? 0), 0);
  const table = tableOver(lattice, entries.length + listed * entryFloats);
  let end = (HEADER_ROWS + lists.length) * 4;
  table.set([end / 4, entries.length / entryFloats, reach], (HEADER_ROWS - 1) * 4);
  table.set(entries, end);
  end += entries.length;
  lists.forEach((list = [], cell) => {
    table[(HEADER_ROWS + cell) * 4] = end / 4;
    table[(HEADER_ROWS + cell) * 4 + 1] = list.length;
    for (const entry of list)
      for (let part = 0; part < entryFloats; part++) table[end++] = entries[entry * entryFloats + part]!;
  });
  return table;
}

/** An entry's rows, and the part of the map that is within reach of it. */
export interface NearbyItem {
  readonly box: Bounds;
  readonly rows: readonly number[];
}

/** Lists each entry in the cells under its box. */
export function packNearby(
  items: readonly NearbyItem[],
  reach: number,
  lattice = latticeFor(items, reach),
): Float32Array {
  if (!lattice) return new Float32Array(0);
  const entryFloats = items[0]!.rows.length;
  const entries = new Float32Array(items.length * entryFloats);
  items.forEach(({ rows }, index) => entries.set(rows, index * entryFloats));
  const cells = new CellTable<number>(lattice);
  items.forEach(({ box }, index) => cells.add(index, box));
  return packCells(cells, entries, reach, entryFloats / 4);
}

export function latticeFor(
  items: readonly NearbyItem[],
  reach: number,
  mostAcross = MOST_CELLS_ACROSS,
): Lattice | undefined {
  if (items.length === 0) return undefined;
  const boxes = items.map(({ box }) => box);
  const low = boundsOf(boxes.map((box) => box.low)).low;
  const high = boundsOf(boxes.map((box) => box.high)).high;
  let cell = Math.max(reach / 2, (high[0] - low[0]) / mostAcross, (high[1] - low[1]) / mostAcross);
  const listed = (): number => cellsUnder(latticeAround({ low, high }, cell), boxes);
  // A forest is indexed again at each move of a drag. Cells twice as wide make a third of the table.
  if (cell < reach && listed() > MANY_ENTRIES) cell = reach;
  while (listed() > Math.max(MOST_ENTRIES, items.length * 4)) cell *= 2;
  return latticeAround({ low, high }, cell);
}

/** The row of the cell under a point, or of every entry if it has to look `further` than the table's reach. */
export function cellRow(table: Rows, point: Vec3, further?: Float): ReturnType<Rows['row']> {
  const corner = table.row(0);
  const extent = table.row(1);
  const cell = point.sub(corner.xyz).mul(corner.w).floor().clamp(0, extent.xyz);
  const own = cell.z.mul(extent.w).add(cell.x).toInt().add(HEADER_ROWS);
  return table.row(further?.gt(table.row(HEADER_ROWS - 1).z).select(int(HEADER_ROWS - 1), own) ?? own);
}

/** Runs a block for up to `most` entries of a cell's list, with the first row of each. */
export function forEachListed(
  block: Block,
  list: { x: Float; y: Float },
  most: number,
  visit: (block: Block, row: Int) => void,
  entryRows = 2,
): void {
  block.repeat(list.y.toInt(), most, (body, turn) => visit(body, list.x.toInt().add(turn.mul(entryRows))));
}
