import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LONGEST_TABLE_SIDE } from '../../compiler/literals';
import { setInput } from '../../document/edits';
import { reasonRefused } from '../../document/problems';
import { getOwn } from '../../document/types';
import type { OwnFieldProps } from '../../editor/node-tools';
import { Alert, Button } from '../../editor/panels/controls';
import { TypedInput } from '../../editor/panels/fields/TypedInput';
import { acceptedValue } from '../../editor/panels/fields/ValueField';
import type { NumberRows } from '../../sdk/ports';
import { resized, withCells } from './rows';
import './table.css';

const MOVES: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };

/** A cell is tinted by its sign and its size, so that the table's pattern can be seen. */
export default function TableField({ store, id, node, input, problems }: OwnFieldProps): JSX.Element {
  const spec = store.definitionOf(node)!.inputs[input]!;
  const rows = acceptedValue(spec, getOwn(node.inputs, input), spec.default) as NumberRows;
  const [height, width] = [rows.length, rows[0]!.length];
  const [refusal, setRefusal] = useState<string>();
  const written = getOwn(node.inputs, 'names');
  const names = typeof written === 'string' ? written.split(',') : [];
  const nameOf = (index: number): string => names[index]?.trim() || String(index);
  const largest = Math.max(...rows.flat().map(Math.abs)) || 1;

  const write = (next: NumberRows): void => {
    setRefusal(undefined);
    store.editGraph((graph) => setInput(graph, id, input, next));
  };
  const paste = (event: ClipboardEvent, row: number, column: number): void => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (!/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    setRefusal(reasonRefused(() => write(withCells(rows, row, column, text))));
  };
  const resize = (label: string, down: number, across: number): JSX.Element => {
    const sides = [height + down, width + across] as const;
    const isPossible = sides.every((side) => side >= 1 && side <= LONGEST_TABLE_SIDE);
    return <Button class="chip" label={label} disabled={!isPossible} onClick={() => write(resized(rows, ...sides))} />;
  };

  return (
    <div class="number-table">
      <div class="number-table-scroll">
        <table aria-label="Values" style={{ minWidth: 48 * (width + 1) }}>
          <thead>
            <tr>
              <td />
              {rows[0]!.map((_, column) => (
                <th key={column} scope="col" title={`Column ${column}`}>
                  {nameOf(column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((line, row) => (
              <tr key={row}>
                <th scope="row" title={`Row ${row}`}>
                  {nameOf(row)}
                </th>
                {line.map((value, column) => (
                  <td
                    key={column}
                    class={value < 0 ? 'is-negative' : undefined}
                    style={{ '--share': `${Math.round((40 * Math.abs(value)) / largest)}%` }}
                    onPaste={(event) => paste(event, row, column)}
                    onFocusIn={(event) => (event.target as HTMLInputElement).select()}
                    onKeyDown={(event) => moveFrom(event.currentTarget, event)}
                  >
                    <TypedInput
                      label={`Row ${nameOf(row)}, column ${nameOf(column)}`}
                      value={String(value)}
                      onCommit={(text) => write(withCells(rows, row, column, text))}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Alert class="field-error" text={refusal ?? problems.find((problem) => problem.input === input)?.message} />
      <div class="number-table-buttons">
        {resize('Add a row', 1, 0)}
        {resize('Add a column', 0, 1)}
        {resize('Remove a row', -1, 0)}
        {resize('Remove a column', 0, -1)}
      </div>
    </div>
  );
}

/** Up, down and Enter go along a column, as in a spreadsheet. */
function moveFrom(cell: HTMLTableCellElement, event: KeyboardEvent): void {
  const move = getOwn(MOVES, event.key);
  if (move === undefined) return;
  event.preventDefault();
  const { rowIndex } = cell.parentElement as HTMLTableRowElement;
  cell.closest('table')!.rows[rowIndex + move]?.cells[cell.cellIndex]!.querySelector('input')?.focus();
}
