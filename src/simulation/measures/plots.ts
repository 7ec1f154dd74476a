import { COLUMN, STATUS, type SpeciesPlan } from '../../ir/plan';
import { plotBehind, type Summary } from '../../sdk/plots';
import { isMeasureName } from './names';

export interface Plot {
  readonly name: string;
  readonly summary: Summary;
  readonly column: number;
}

/** A name that a measure or another Plot node already has gets a number after it. */
export function plotsOf({ memory }: SpeciesPlan): Plot[] {
  const plots = new Map<string, Plot>();
  for (const { key, column } of memory) {
    const plot = plotBehind(key);
    if (!plot) continue;
    let { name } = plot;
    for (let copy = 2; isMeasureName(name) || plots.has(name); copy++) name = `${plot.name} ${copy}`;
    plots.set(name, { name, summary: plot.summary, column });
  }
  return [...plots.values()];
}

export function plotValue({ summary, column }: Plot, rows: Float32Array, width: number): number {
  let count = 0;
  let sum = 0;
  let smallest = Infinity;
  let largest = -Infinity;
  for (let row = 0; row < rows.length; row += width) {
    if (rows[row + COLUMN.status] === STATUS.absent) continue;
    const value = rows[row + column]!;
    count++;
    sum += value;
    smallest = Math.min(smallest, value);
    largest = Math.max(largest, value);
  }
  return count > 0 || summary === 'sum' ? { mean: sum / count, sum, smallest, largest }[summary] : NaN;
}
