import type { GraphDocument } from '../document/types';
import { measure, stepsPerReading, type Measured } from '../simulation/measures';
import { withRun } from './with-run';

/** A run's values by column. `polarisation` is the mean over the species, and `blue.polarisation` that of one of several. */
export type RunValues = ReadonlyMap<string, number>;

/** Measures at the last step, or averages the readings of the last `average` steps. */
export function measureRun(document: GraphDocument, steps: number, average = 0): RunValues {
  return withRun(document, (simulation) => {
    const every = stepsPerReading(simulation.settings.timeStep);
    const readings = simulation.species.map((): Measured[] => []);
    const count = Math.max(1, Math.ceil(Math.min(average, steps) / every));
    for (let left = count - 1; left >= 0; left--) {
      simulation.step(steps - left * every - simulation.steps);
      readings.forEach((list, index) => list.push(measure(simulation, index)));
    }
    const bySpecies = readings.map(meansOf);
    const columns = Object.entries(meansOf(bySpecies));
    if (bySpecies.length > 1) {
      for (const [index, { name }] of simulation.species.entries())
        for (const [column, value] of Object.entries(bySpecies[index]!)) columns.push([`${name}.${column}`, value]);
    }
    // These are all of a float32's digits, and they read back from a table unchanged.
    return new Map(columns.map(([column, value]) => [column, Number(value.toPrecision(9))]));
  });
}

/** What could not be measured is left out of its mean. */
function meansOf(readings: readonly Measured[]): Measured {
  const totals = new Map<string, [sum: number, count: number]>();
  for (const [name, value] of readings.flatMap((reading) => Object.entries(reading))) {
    const [sum, count] = totals.get(name) ?? [0, 0];
    totals.set(name, Number.isNaN(value) ? [sum, count] : [sum + value, count + 1]);
  }
  return Object.fromEntries([...totals].map(([name, [sum, count]]) => [name, sum / count]));
}
