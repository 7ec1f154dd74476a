import { defineNode, input, type Float, type JobDefinition, type NumberRows } from '../../src/sdk';

/** Its first row holds the last row's and the last column's numbers, and each of the others one value. */
const tableJob: JobDefinition<{ values: NumberRows }, { table: Float32Array }> = {
  name: 'table',
  run({ values }) {
    const width = values[0]!.length;
    const table = new Float32Array(4 + values.length * width * 4);
    table.set([values.length - 1, width - 1]);
    values.forEach((line, row) => line.forEach((value, column) => (table[4 + (row * width + column) * 4] = value)));
    return { table };
  },
};

const INDEX_HELP = 'It counts from 0, and is rounded to the nearest that the table has.';

export default defineNode({
  type: 'table',
  title: 'Table',
  help: 'Looks a number up in a table that you type, such as how much each kind of agent likes each other kind.',
  formula: 'values[row][column]',
  keywords: ['matrix', 'lookup', 'array', 'list', 'grid', 'payoff', 'particle life'],
  inputs: {
    row: input.float(0, { help: INDEX_HELP }),
    column: input.float(0, { help: INDEX_HELP }),
    values: input.table([
      [1, 0],
      [0, 1],
    ]),
    names: input.text('', { isForEditor: true, help: 'Headings for the rows and columns, with commas between them.' }),
  },
  outputs: { value: 'float' },
  build({ row, column, values }, context) {
    const table = context.job(tableJob, { values });
    const { x: lastRow, y: lastColumn } = table.row(0);
    const nearest = (index: Float, last: Float): Float => index.add(0.5).floor().clamp(0, last);
    const cell = nearest(row, lastRow).mul(lastColumn.add(1)).add(nearest(column, lastColumn));
    return { value: table.row(cell.toInt().add(1)).x };
  },
});
