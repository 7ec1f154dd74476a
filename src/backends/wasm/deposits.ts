import type { Pass } from '../../ir/plan';
import { control, f64, i32, increase, TYPE, WasmFunction, type Local } from './assembler';
import { FIELD, LANES, NOTE_BYTES } from './layout';

export function depositsIn({ kernel }: Pass): number {
  return kernel.body.filter(({ kind }) => kind === 'deposit').length;
}

/**
 * `addDeposits(record, first, notes)` adds some of a population's notes to their cells. It runs on one thread and in the
 * order of the rows, so that even a sum that 64 bits must round is the same however the rows were shared out.
 */
export function depositFunction(): WasmFunction {
  const add = new WasmFunction('addDeposits', [TYPE.i32, TYPE.i32, TYPE.i32]);
  const [record, first, notes] = add.parameters as [Local, Local, Local];
  const { note, sum } = add.locals(TYPE.i32, 'note', 'sum');
  add.body = [
    note.set(i32.add(i32.load(record.get, FIELD.notes), i32.mul(first.get, i32.of(NOTE_BYTES)))),
    control.while(
      notes.get,
      LANES.map((lane) => [
        sum.set(i32.load(note.get, lane * 4)),
        f64.store(sum.get, f64.add(f64.load(sum.get), f64.loadFloat(note.get, 16 + lane * 4))),
      ]),
      increase(note, i32.of(NOTE_BYTES)),
      increase(notes, i32.of(-1)),
    ),
  ];
  return add;
}
