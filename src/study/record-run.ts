import type { Problem } from '../document/problems';
import type { GraphDocument } from '../document/types';
import type { FieldValues } from '../formats/field';
import { valuesIn } from '../ir/cells';
import { fieldColumns, sampleOf, stepsPerReading, type Reading } from '../simulation/measures';
import { measureField } from '../simulation/measures/fields';
import { histogramsOf } from '../simulation/measures/histograms';
import type { Simulation } from '../simulation/simulation';
import { readingOf } from './measure-run';
import { withRun } from './with-run';

/** More than a printed chart can show. A longer run is read less often. */
const MOST_READINGS = 600;

export interface RecordedRun {
  /** From step 0 to the last. */
  readonly readings: readonly Reading[];
  /** By name, as they are at the last step. */
  readonly fields: ReadonlyMap<string, FieldValues>;
  readonly warnings: readonly Problem[];
}

/** Runs a graph from its start on the CPU, with no player, and reads it as the editor's charts do. */
export function recordRun(document: GraphDocument, steps: number): RecordedRun {
  return withRun(document, {}, (simulation) => {
    const { timeStep, world } = simulation.settings;
    const every = stepsPerReading(timeStep) * Math.ceil(steps / stepsPerReading(timeStep) / MOST_READINGS);
    const readings = [read(simulation)];
    while (simulation.steps < steps) {
      simulation.step(Math.min(every, steps - simulation.steps));
      readings.push(read(simulation));
    }
    const fields = simulation
      .allCells()
      .map((cells, index): [string, FieldValues] => [
        simulation.fields[index]!.name,
        { columns: cells.columns, rows: cells.rows, size: world.size, values: valuesIn(cells).slice() },
      ]);
    const fault = simulation.findNonFinite();
    const warnings = [
      ...simulation.problems,
      ...simulation.advice(),
      ...simulation.warningsOfRun(),
      fault ?? [],
    ].flat();
    return { readings, fields: new Map(fields), warnings };
  });
}

function read(simulation: Simulation): Reading {
  const { steps, time, settings } = simulation;
  const sample = sampleOf(simulation);
  const species = readingOf(sample).map((values, index) => {
    const each = sample.species[index]!;
    const histograms = histogramsOf(each, sample.tables[index]!, steps);
    return { name: each.name, colour: each.look.colour, values, histograms };
  });
  const fields = simulation.allCells().map((cells, index) => {
    const { name, look } = simulation.fields[index]!;
    return { name, colour: look.colour, values: fieldColumns(name, measureField(cells, settings.world.size)) };
  });
  return { steps, time, species, fields };
}
