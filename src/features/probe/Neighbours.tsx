import { Check, Copy } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../editor/panels/controls';
import { countOf, titlesAlong } from '../../editor/panels/names';
import type { Finding, NeighbourTable } from '../../simulation/probe/finding';
import type { FeatureProps } from '../../app/feature';
import { shown } from './digits';
import { reductionLine, termSource } from './lines';
import { ProbeState } from './probe-state';
import { cellsOf, headingsOf, tabSeparated } from './table-text';
import { LineText } from './Working';

/** In pixels, as in the style sheet. Only the rows in and near view are drawn. */
const ROW_HEIGHT = 19;
const ROWS_DRAWN = 40;
const ROWS_ABOVE = 10;

function Rows({
  table,
  chosen,
  onChoose,
}: {
  table: NeighbourTable;
  chosen?: string;
  onChoose: (name: string) => void;
}): JSX.Element {
  const [top, setTop] = useState(0);
  const { rows } = table;
  const first = Math.max(0, Math.min(top - ROWS_ABOVE, rows.length - ROWS_DRAWN));
  const drawn = rows.slice(first, first + ROWS_DRAWN);
  return (
    <div
      class="neighbour-rows"
      tabIndex={0}
      role="group"
      aria-label="List of neighbours"
      onScroll={({ currentTarget }) => setTop(Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <table aria-label="Neighbours" aria-rowcount={rows.length + 1}>
        <thead>
          <tr>
            {headingsOf(table).map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: first * ROW_HEIGHT }} />
          {drawn.map((row, index) => {
            const [name, ...cells] = cellsOf(table, row);
            return (
              <tr key={name} class={row.state} aria-rowindex={first + index + 2} onClick={() => onChoose(row.name)}>
                <th scope="row">
                  <button type="button" aria-pressed={name === chosen} title="Work the steps for this one">
                    {name}
                  </button>
                </th>
                {cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            );
          })}
          <tr aria-hidden style={{ height: (rows.length - first - drawn.length) * ROW_HEIGHT }} />
        </tbody>
      </table>
    </div>
  );
}

/** All the agents within reach, with what each adds to the selected rule. */
export function Neighbours({
  finding,
  store,
  stateOf,
  workspace,
}: FeatureProps & { finding: Finding }): JSX.Element | null {
  const probe = stateOf(ProbeState);
  const [copied, setCopied] = useState<NeighbourTable>();
  const table = probe.tableIn(finding);
  if (!table) return null;
  const { tables, terms } = finding;
  const depth = probe.subject.value?.length ?? 0;
  const titleOf = ({ reduction, radius }: NeighbourTable, index: number): string =>
    terms.find((term) => term.table === index)?.name ??
    (reduction ? titlesAlong(store, reduction.path).slice(depth).join(' › ') : `Within ${shown(radius).text} m`);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(tabSeparated(table));
      setCopied(table);
    } catch (error) {
      workspace.notices.showError('copy', 'The table could not be copied', error);
    }
  };
  const source = termSource(store, table);
  const has = (state: string): boolean => table.rows.some((row) => row.state === state);
  return (
    <div class="neighbours">
      <div class="why-header">
        {tables.length > 1 && (
          <select
            aria-label="Which list"
            value={tables.indexOf(table)}
            onChange={({ currentTarget }) => (probe.table.value = Number(currentTarget.value))}
          >
            {tables.map((each, index) => (
              <option key={index} value={index}>
                {titleOf(each, index)}
              </option>
            ))}
          </select>
        )}
        <span class="muted ellipsis">
          {countOf(table.rows.length, 'agent')} within {shown(table.radius).text} m, the nearest first
        </span>
        <Button
          icon={copied === table ? Check : Copy}
          label="Copy the table"
          class="chip"
          onClick={() => void copy()}
        />
      </div>
      {table.rows.length > 0 && (
        <Rows table={table} chosen={probe.neighbourIn(finding)} onChoose={(name) => (probe.neighbour.value = name)} />
      )}
      {table.reduction && (
        <p class="formula">
          <LineText {...reductionLine(table)} />
        </p>
      )}
      <p class="help">
        <b>d</b> is the other’s position less this agent’s, as (x, y up, z) in metres, the short way round where edges
        wrap. <b>|d|</b> is its length, and the angle is from the heading.
        {source && ` The term is ${source}.`}
        {table.reduction?.isWeighted && ' Its weight is w.'}
        {has('unseen') && ' One that is not seen is outside the view angle, the nearest few or a band.'}
        {has('filtered') && ' “No” is a neighbour that fails the rule’s own test.'}
      </p>
    </div>
  );
}
