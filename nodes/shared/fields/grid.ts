import { bool, float, LIMITS, self, Value, VARIES, vec3, world } from '../../../src/sdk';
import type {
  Bool,
  BuildContext,
  Cell,
  FieldSettings,
  Float,
  Job,
  JobDefinition,
  Triple,
  Vec3,
} from '../../../src/sdk';

export type Shape = FieldSettings['shape'] & { readonly size: Triple };

/** Cells are as near to square as whole numbers of them allow. */
const shapeJob: JobDefinition<{ resolution: number; size: Triple }, Shape> = {
  name: 'field shape',
  run({ resolution, size }) {
    const longer = Math.min(Math.max(Math.round(resolution), 1), LIMITS.fieldSide);
    const along = (metres: number): number => Math.max(1, Math.round((longer * metres) / Math.max(size[0], size[2])));
    const columns = along(size[0]);
    const rows = along(size[2]);
    const table = Float32Array.of(columns, rows, columns / size[0], rows / size[2]);
    const warning =
      resolution > LIMITS.fieldSide ? `A field has at most ${LIMITS.fieldSide} cells along a side.` : undefined;
    return { columns, rows, size, table, warning };
  },
};

const ownAxis = (axis: number): Float => new Value('float', { kind: 'ownCell', axis }, [], { varies: VARIES.agent });

/** The cell that a field's own kernel runs for. */
export const OWN_CELL: Cell = { column: ownAxis(0), row: ownAxis(1), isOnMap: bool(true) };

/** Where a field's cells lie on the map. */
export class FieldGrid {
  readonly shape: Job<Shape>;
  readonly columns: Float;
  readonly rows: Float;
  readonly cellsPerMetre: Vec3;
  /** The agent's own. In the field's kernels, `OWN_CELL` stands in for it. */
  readonly here: Cell;
  private readonly edges: BuildContext['edges'];

  constructor(resolution: Float, context: BuildContext) {
    this.shape = context.job(shapeJob, { resolution, size: world.size });
    const { x, y, z, w } = this.shape.row(0);
    this.columns = x;
    this.rows = y;
    this.cellsPerMetre = vec3(z, 0, w);
    this.edges = context.edges;
    this.here = this.cellAt(self.position);
  }

  cellAt(position: Vec3): Cell {
    const { x, z } = this.inCells(position, 0, 0);
    return { column: x.floor(), row: z.floor(), isOnMap: this.isOnMap(position) };
  }

  /** The cell whose middle is the last before a place along both axes, and how far the place lies towards the next. */
  cellBefore(position: Vec3, across: number, down: number): Cell & { readonly across: Float; readonly down: Float } {
    const { x, z } = this.inCells(position, across - 0.5, down - 0.5);
    return { column: x.floor(), row: z.floor(), across: x.fract(), down: z.fract(), isOnMap: this.isOnMap(position) };
  }

  middleOf({ column, row }: Cell): Vec3 {
    const along = (index: Float, count: Float, metres: Float): Float =>
      index.add(0.5).sub(count.mul(0.5)).mul(metres.div(count));
    return vec3(along(column, this.columns, world.size.x), 0, along(row, this.rows, world.size.z));
  }

  /** Counts the cells row after row, as `Cells` holds them. */
  indexOf({ column, row }: Cell, across = 0, down = 0): Float {
    const moved = (index: Float, by: number, count: Float): Float =>
      by === 0 ? index : this.within(index.add(by + 0.5), count).floor();
    return moved(row, down, this.rows)
      .mul(this.columns)
      .add(moved(column, across, this.columns));
  }

  private inCells(position: Vec3, across: number, down: number): { x: Float; z: Float } {
    const along = (axis: 'x' | 'z', count: Float, shift: number): Float =>
      this.within(position[axis].mul(this.cellsPerMetre[axis]).add(count.mul(0.5).add(shift)), count);
    return { x: along('x', this.columns, across), z: along('z', this.rows, down) };
  }

  /** From 0 up to the count, even for what is not a number. */
  private within(cells: Float, count: Float): Float {
    const wrapped = this.edges === 'wrap' ? cells.sub(cells.mul(float(1).div(count)).floor().mul(count)) : cells;
    return float(0)
      .max(wrapped)
      .min(count.mul(1 - 2 ** -22));
  }

  private isOnMap({ x, z }: Vec3): Bool {
    if (this.edges !== 'open') return OWN_CELL.isOnMap;
    return x
      .abs()
      .le(world.size.x.mul(0.5))
      .and(z.abs().le(world.size.z.mul(0.5)));
  }
}
