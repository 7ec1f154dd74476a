import type { AgentTable } from '../../ir/agent-table';
import { columnsWith, NO_READING, type Column } from '../../ir/columns';
import type { SpeciesPlan } from '../../ir/plan';
import type { BareSimulation } from '../bare-simulation';
import { isMeasureName, isShapeMeasure } from './names';

type Plot = Extract<Column, { role: 'plot' }>;

/** A name that a measure or another Plot node already has gets a number after it. A measure of shape gives way. */
export function plotsOf({ schema }: SpeciesPlan): Plot[] {
  const plots = new Map<string, Plot>();
  for (const plot of columnsWith(schema, 'plot')) {
    let { name } = plot;
    for (let copy = 2; (isMeasureName(name) && !isShapeMeasure(name)) || plots.has(name); copy++)
      name = `${plot.name} ${copy}`;
    plots.set(name, { ...plot, name });
  }
  return [...plots.values()];
}

/** By species, each plot's name and value. A plot shows the last step, so there are none before the first. */
export function allPlots(run: Pick<BareSimulation, 'species' | 'steps' | 'table'>): [string, number][][] {
  return run.species.map(({ plan }, index) => {
    const plots = run.steps > 0 ? plotsOf(plan) : [];
    if (plots.length === 0) return [];
    const table = run.table(index);
    return plots.map((plot) => [plot.name, plotValue(plot, table)]);
  });
}

export function plotValue(plot: Plot, table: AgentTable): number {
  if (plot.summary === 'shared') return sharedValue(plot, table);
  let count = 0;
  let sum = 0;
  let smallest = Infinity;
  let largest = -Infinity;
  for (let row = 0; row < table.count; row++) {
    if (!table.isAlive(row)) continue;
    const value = table.get(row, plot);
    count++;
    sum += value;
    smallest = Math.min(smallest, value);
    largest = Math.max(largest, value);
  }
  return count > 0 || plot.summary === 'sum' ? { mean: sum / count, sum, smallest, largest }[plot.summary] : NaN;
}

/** A row that was added during the run has missed some of a running total, so the largest counts. */
function sharedValue(plot: Plot, table: AgentTable): number {
  let largest = NO_READING;
  for (let row = 0; row < table.count; row++) largest = Math.max(largest, table.get(row, plot));
  return largest === NO_READING ? NaN : largest;
}
