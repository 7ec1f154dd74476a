// A stable counting sort of the state into `next`, which also fills the grid. Threads share its first and last part.
import { control, i32, i32x4, increase, TYPE, v128, WasmFunction, type Code, type Local } from './assembler';
import { cellOf, crossesEdge, folded, words } from './grid';
import { FIELD, SCRATCH, SHARED } from './layout';

const { of } = i32;
/** For each slot, the row that goes there. No search runs meanwhile, so it borrows a list. */
const ORDER = i32.load(i32.load(of(SHARED.scratch)), SCRATCH.lists);

export function sortFunctions(): WasmFunction[] {
  return [findCells(), orderRows(), moveRows()];
}

/** A function of `(from, to, thread, record)`. */
function overRows(name: string): { target: WasmFunction; row: Local; end: Local; record: Local } {
  const target = new WasmFunction(name, [TYPE.i32, TYPE.i32, TYPE.i32, TYPE.i32]);
  const [row, end, , record] = target.parameters as [Local, Local, Local, Local];
  return { target, row, end, record };
}

/** Locals that hold these fields of a record, and the code that fills them. */
function fieldsOf<const Name extends keyof typeof FIELD>(
  target: WasmFunction,
  record: Local,
  ...names: Name[]
): Record<Name, Local> & { load: Code } {
  const locals = target.locals(TYPE.i32, ...names);
  return { ...locals, load: names.map((name) => locals[name].set(i32.load(record.get, FIELD[name]))) };
}

/** Gives each row a key, which is the address of its cell's start. */
function findCells(): WasmFunction {
  const { target, row, end, record } = overRows('findCells');
  const { load, starts, keys, buffers, rowBytes } = fieldsOf(target, record, 'starts', 'keys', 'buffers', 'rowBytes');
  const { point, cell, strays } = target.locals(TYPE.v128, 'point', 'cell', 'strays');
  const index = i32.add(i32.add(i32x4.lane(cell.get, 0), i32x4.lane(cell.get, 1)), i32x4.lane(cell.get, 2));
  target.body = [
    load,
    control.while(
      i32.less(row.get, end.get),
      point.set(v128.load(i32.add(buffers.get, i32.mul(row.get, rowBytes.get)))),
      strays.set(v128.or(strays.get, crossesEdge(record, point.get, point.get))),
      cell.set(cellOf(record, point.get)),
      cell.set(i32x4.mul(folded(record, cell), v128.load(record.get, FIELD.strides))),
      i32.store(i32.add(keys.get, words(row.get)), i32.add(starts.get, words(index))),
      increase(row, of(1)),
    ),
    control.when(v128.anyTrue(strays.get), i32.store(record.get, of(1), FIELD.hasStrays)),
  ];
  return target;
}

/** `orderRows(record)` finds where each cell starts, and the order of the rows. */
function orderRows(): WasmFunction {
  const target = new WasmFunction('orderRows', [TYPE.i32]);
  const record = target.parameters[0]!;
  const { load, starts, keys, count, cellCount } = fieldsOf(target, record, 'starts', 'keys', 'count', 'cellCount');
  const { row, end, cursor, sum, order } = target.locals(TYPE.i32, 'row', 'end', 'cursor', 'sum', 'order');
  const findCell = cursor.set(i32.load(i32.add(keys.get, words(row.get))));
  target.body = [
    load,
    order.set(ORDER),
    end.set(i32.add(starts.get, words(i32.add(cellCount.get, of(1))))),
    control.fill(starts.get, of(0), i32.sub(end.get, starts.get)),
    control.while(
      i32.less(row.get, count.get),
      findCell,
      i32.store(cursor.get, i32.add(i32.load(cursor.get), of(1))),
      increase(row, of(1)),
    ),
    cursor.set(starts.get),
    control.doWhile(
      [increase(sum, i32.load(cursor.get)), i32.store(cursor.get, sum.get), increase(cursor, of(4))],
      i32.sub(end.get, cursor.get),
    ),
    control.while(
      row.get,
      increase(row, of(-1)),
      findCell,
      sum.set(i32.sub(i32.load(cursor.get), of(1))),
      i32.store(cursor.get, sum.get),
      i32.store(i32.add(order.get, words(sum.get)), row.get),
    ),
  ];
  return target;
}

function moveRows(): WasmFunction {
  const { target, row, end, record } = overRows('moveRows');
  const { load, buffers, next, rowBytes, x, y, z } = fieldsOf(
    target,
    record,
    'buffers',
    'next',
    'rowBytes',
    'x',
    'y',
    'z',
  );
  const { order, from, to, byte } = target.locals(TYPE.i32, 'order', 'from', 'to', 'byte');
  target.body = [
    load,
    order.set(ORDER),
    control.while(
      i32.less(row.get, end.get),
      from.set(i32.add(buffers.get, i32.mul(i32.load(i32.add(order.get, words(row.get))), rowBytes.get))),
      to.set(i32.add(next.get, i32.mul(row.get, rowBytes.get))),
      byte.set(of(0)),
      control.doWhile(
        [v128.store(i32.add(to.get, byte.get), v128.load(i32.add(from.get, byte.get))), increase(byte, of(16))],
        i32.less(byte.get, rowBytes.get),
      ),
      [x, y, z].map((axis, index) => i32.store(i32.add(axis.get, words(row.get)), i32.load(from.get, index * 4))),
      increase(row, of(1)),
    ),
  ];
  return target;
}
