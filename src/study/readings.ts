import { getOwn } from '../document/types';
import { csvFile } from '../formats/csv';
import { HISTOGRAM_COLUMNS, histogramRows, type Histogram } from '../simulation/measures/histograms';
import { isMeasureName, MEASURE_NAMES, type Reading } from '../simulation/measures/names';

/** One run's readings. Only twins have names. */
export interface RunReadings {
  readonly name: 'A' | 'B' | undefined;
  readonly readings: readonly Reading[];
}

/** One line of a chart. */
export interface Line {
  readonly run: RunReadings;
  readonly species: string;
}

/** The species of a reading, and then its fields. */
export function subjectsOf(reading: Reading | undefined): Reading['species'] {
  return reading?.fields ? [...reading.species, ...reading.fields] : (reading?.species ?? []);
}

/** The columns of fields too. */
export function plotNamesIn(readings: readonly Reading[]): string[] {
  const names = new Set<string>();
  for (const reading of readings)
    for (const { values } of subjectsOf(reading)) for (const name in values) names.add(name);
  return [...names].filter((name) => !isMeasureName(name));
}

/** `null` where there is none. */
export function valueIn(reading: Reading | undefined, species: string, name: string): number | null {
  const value = getOwn(subjectsOf(reading).find((each) => each.name === species)?.values, name);
  return value !== undefined && Number.isFinite(value) ? value : null;
}

/** Sums of time steps are rounded, so that twins' readings line up. */
export function timeOf({ time }: Reading): number {
  return Math.round(time * 1e6) / 1e6;
}

/** A row for each reading and species or field, with a column for each measure and Plot node. */
export function measuresCsv(runs: readonly RunReadings[]): string {
  const names = [...MEASURE_NAMES, ...plotNamesIn(runs.flatMap(({ readings }) => readings))];
  const header = [...(runs.length > 1 ? ['run'] : []), 'step', 'time', 'species', ...names];
  const rows = runs.flatMap(({ name: run, readings }) =>
    readings.flatMap((reading) =>
      subjectsOf(reading).map(({ name, values }) => [
        ...(runs.length > 1 ? [run] : []),
        reading.steps,
        timeOf(reading),
        name,
        ...names.map((column) => Number(getOwn(values, column)?.toPrecision(9))),
      ]),
    ),
  );
  return csvFile([header, ...rows]);
}

export function histogramNamesIn(readings: readonly Reading[]): string[] {
  const all = readings.flatMap(({ species }) => species.flatMap(({ histograms = [] }) => histograms));
  return [...new Set(all.map(({ name }) => name))];
}

export function histogramIn(reading: Reading | undefined, species: string, name: string): Histogram | undefined {
  return reading?.species.find((each) => each.name === species)?.histograms?.find((each) => each.name === name);
}

/** A row for each reading, species, Histogram node and bin. */
export function histogramsCsv(runs: readonly RunReadings[]): string {
  const rows = runs.flatMap(({ name: run, readings }) =>
    readings.flatMap((reading) =>
      reading.species.flatMap(({ name, histograms = [] }) =>
        histograms
          .flatMap(histogramRows)
          .map((bin) => [...(runs.length > 1 ? [run] : []), reading.steps, timeOf(reading), name, ...bin]),
      ),
    ),
  );
  return csvFile([[...(runs.length > 1 ? ['run'] : []), ...HISTOGRAM_COLUMNS], ...rows]);
}
