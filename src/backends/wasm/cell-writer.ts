import type { Register, StatementOf } from '../../ir/kernel';
import { f32x4, frame, i32, i32x4, increase, TYPE, v128, type Code, type Local } from './assembler';
import { depositsIn } from './deposits';
import type { LaneWriter } from './lane-writer';
import { CELLS, FIELD, fieldRecordOf, LANES, NOTE_BYTES, recordOf } from './layout';

const { of } = i32;
/** Adding this to a whole number from 0 up to it leaves that number in the low bits. */
const MAGIC = 2 ** 23;

type Addressed = StatementOf<'cell' | 'deposit'>;

/** Writes the reads and writes of fields. In a field's own kernel the lanes are four cells of a row, side by side. */
export class CellWriter {
  private own: { field: number; column: Local; row: Local; offset: Local } | undefined;
  /** The registers that hold the kernel's own column and row. */
  private readonly axes = new Map<Register, number>();
  private deposits = 0;

  constructor(
    private readonly out: LaneWriter,
    private readonly reads: readonly Code[],
  ) {}

  /** Runs a body for the rows between the function's parameters. It returns what it has written to each plane. */
  eachCell(field: number, writeBody: () => ReadonlyMap<number, Code>): void {
    const { out } = this;
    const [row, end] = out.target.parameters as [Local, Local];
    const columns = out.hold(this.word(field, CELLS.columns), TYPE.i32);
    out.block(frame.while(i32.less(row.get, end.get), increase(row, of(1))), () => {
      const column = out.hold(of(0), TYPE.i32);
      const offset = out.hold(i32.shiftLeft(i32.mul(row.get, this.word(field, CELLS.stride)), of(2)), TYPE.i32);
      this.own = { field, column, row, offset };
      out.block(
        frame.while(i32.less(column.get, columns.get), [increase(column, of(4)), increase(offset, of(16))]),
        () => {
          for (const [plane, value] of writeBody())
            out.emit(v128.store(i32.add(this.word(field, CELLS.next + plane * 4), offset.get), value));
        },
      );
    });
  }

  valueOf(statement: StatementOf<'ownCell' | 'cell' | 'deposited'>): Code {
    const { own } = this;
    if (statement.kind === 'ownCell') {
      this.axes.set(statement.target, statement.axis);
      const columns = i32x4.add(i32x4.splat(own!.column.get), v128.ofInts(...LANES));
      return f32x4.fromInts(statement.axis === 0 ? columns : i32x4.splat(own!.row.get));
    }
    if (statement.kind === 'deposited') {
      const at = i32.add(this.word(own!.field, CELLS.sums + statement.sum * 4), i32.shiftLeft(own!.offset.get, of(1)));
      return v128.shuffle(f32x4.fromDoubles(v128.load(at)), f32x4.fromDoubles(v128.load(at, 16)), [0, 1, 4, 5]);
    }
    const { field, plane, across, down, column, row } = statement;
    const shift =
      down === 0 ? of(across * 4) : i32.add(i32.mul(this.word(field, CELLS.stride), of(down * 4)), of(across * 4));
    const first = i32.add(this.word(field, CELLS.planes + plane * 4), shift);
    if (field === own?.field && this.axes.get(column) === 0 && this.axes.get(row) === 1)
      return v128.load(i32.add(first, own.offset.get));
    const base = this.out.hold(first, TYPE.i32).get;
    const bytes = this.out.hold(i32x4.shiftLeft(this.indices(statement), of(2))).get;
    const [head, ...rest] = LANES.map((lane) => i32.add(base, i32x4.lane(bytes, lane)));
    return rest.reduce((lanes, address, lane) => v128.loadLane(address, lanes, lane + 1), v128.loadSplat(head!));
  }

  /** Only notes the amounts, since another thread may be adding to the same cells. `addDeposits` adds them later. */
  deposit(statement: StatementOf<'deposit'>, mask: Local): void {
    const { out } = this;
    const sums = i32x4.splat(this.word(statement.field, CELLS.sums + statement.sum * 4));
    const notes = i32.load(of(recordOf(out.pass.population) + FIELD.notes));
    const at = out.hold(i32.add(notes, i32.mul(out.row, of((depositsIn(out.pass) * NOTE_BYTES) / 4))), TYPE.i32).get;
    const offset = this.deposits++ * NOTE_BYTES;
    out.emit(v128.store(at, i32x4.add(sums, i32x4.shiftLeft(this.indices(statement), of(3))), offset));
    out.emit(v128.store(at, v128.and(this.reads[statement.value]!, mask.get), offset + 16));
  }

  /** The cells from the first to that of each lane. Lanes that are switched off stay within the field too. */
  private indices({ field, column, row }: Addressed): Code {
    const splat = (part: number): Code => v128.loadSplat(of(fieldRecordOf(this.out.context.program, field) + part));
    const index = f32x4.add(f32x4.mul(this.reads[row]!, splat(CELLS.floatStride)), this.reads[column]!);
    const whole = i32x4.sub(f32x4.add(index, v128.ofFloats(MAGIC)), v128.ofFloats(MAGIC));
    return i32x4.minUnsigned(whole, splat(CELLS.lastIndex));
  }

  private word(field: number, part: number): Code {
    return i32.load(of(fieldRecordOf(this.out.context.program, field) + part));
  }
}
