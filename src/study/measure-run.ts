import type { Problem } from '../document/problems';
import type { GraphDocument } from '../document/types';
import type { Cells } from '../ir/cells';
import type { SpeciesInfo } from '../simulation/bound-graph';
import { measureField } from '../simulation/measures/fields';
import { fieldColumns, sampleOf, stepsPerReading, Measurer, type Measured, type Sample } from '../simulation/measures';
import type { Simulation } from '../simulation/simulation';
import { finish } from '../simulation/work';
import { withRun, type Conditions } from './with-run';

/**
 * A run's values by column. `polarisation` is the mean over the species, and `blue.polarisation` that of one of several.
 * Ghosts count in that mean only where they are alone.
 */
export type RunValues = ReadonlyMap<string, number>;

export interface MeasuredRun {
  readonly values: RunValues;
  readonly warnings: readonly Problem[];
}

/** Measures at the last step, or averages the readings of the last `average` steps. */
export function measureRun(
  document: GraphDocument,
  steps: number,
  average = 0,
  conditions: Conditions = {},
): MeasuredRun {
  return withRun(document, conditions, (simulation) => {
    const readings = readingSteps(simulation.settings.timeStep, steps, average).map((step) => {
      simulation.step(step - simulation.steps);
      return [...readingOf(sampleOf(simulation)), fieldReadingOf(simulation, simulation.allCells())];
    });
    const fault = simulation.findNonFinite();
    const warnings = [...simulation.advice(), ...simulation.warningsOfRun(), ...(fault ? [fault] : [])];
    return { values: valuesOf(simulation.species, readings), warnings };
  });
}

/** The steps at which a run is measured, in order. */
export function readingSteps(timeStep: number, steps: number, average = 0): number[] {
  const every = stepsPerReading(timeStep);
  const length = Math.max(1, Math.ceil(Math.min(average, steps) / every));
  return Array.from({ length }, (_, index) => steps - (length - 1 - index) * every);
}

/** The measures of each species. */
export function readingOf(sample: Sample): Measured[] {
  const measurer = new Measurer(sample);
  return sample.species.map((_, index) => finish(measurer.measure(index)));
}

export function fieldReadingOf(
  { fields, settings }: Pick<Simulation, 'fields' | 'settings'>,
  cells: readonly Cells[],
): Measured {
  const columns = fields.map(({ name }, index) => fieldColumns(name, measureField(cells[index]!, settings.world.size)));
  return Object.assign({}, ...columns) as Measured;
}

/** Each reading has the measures of each species, and then those of the fields. */
export function valuesOf(species: readonly SpeciesInfo[], readings: readonly Measured[][]): RunValues {
  const bySpecies = species.map((_, index) => meansOf(readings.map((reading) => reading[index]!)));
  const simulated = bySpecies.filter((_, index) => !species[index]!.look.ghostsOf);
  const columns = Object.entries(meansOf(simulated.length > 0 ? simulated : bySpecies));
  if (species.length > 1) {
    for (const [index, { name }] of species.entries())
      for (const [column, value] of Object.entries(bySpecies[index]!)) columns.push([`${name}.${column}`, value]);
  }
  columns.push(...Object.entries(meansOf(readings.map((reading) => reading[species.length]!))));
  // These are all of a float32's digits, and they read back from a table unchanged.
  return new Map(columns.map(([column, value]) => [column, Number(value.toPrecision(9))]));
}

/** What could not be measured is left out of its mean. */
export function meansOf(readings: readonly Measured[]): Measured {
  const totals = new Map<string, [sum: number, count: number]>();
  for (const [name, value] of readings.flatMap((reading) => Object.entries(reading))) {
    const [sum, count] = totals.get(name) ?? [0, 0];
    totals.set(name, Number.isNaN(value) ? [sum, count] : [sum + value, count + 1]);
  }
  return Object.fromEntries([...totals].map(([name, [sum, count]]) => [name, sum / count]));
}
