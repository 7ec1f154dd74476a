import type { GraphDocument } from '../document/types';
import { AgentTable } from '../ir/agent-table';
import { settingOf, type Measured } from '../simulation/measures';
import { Simulation } from '../simulation/simulation';
import { fieldReadingOf, readingOf, readingSteps, valuesOf, type MeasuredRun } from '../study/measure-run';
import { documentOfRun, failRun, type OnRun, type Run, type Sweep } from '../study/sweep';
import type { Conditions } from '../study/with-run';
import { launchChromium, warningsIn } from './simulation-handle';

/** One run at a time, in one browser. The measures are taken here, from the rows that the GPU gives back. */
export async function performOnGpu(
  document: GraphDocument,
  sweep: Sweep,
  runs: readonly Run[],
  onRun: OnRun,
  { start, player }: Conditions,
): Promise<void> {
  if (runs.length === 0) return;
  const browser = await launchChromium();
  const measure = async (varied: GraphDocument): Promise<MeasuredRun> => {
    const simulation = new Simulation(varied, { start });
    const setting = settingOf(simulation);
    const { timeStep } = simulation.settings;
    const advice = simulation.advice();
    simulation.dispose();
    const remote = await browser.open({ document: varied, start, player });
    const readings: Measured[][] = [];
    let done = 0;
    for (const steps of readingSteps(timeStep, sweep.steps, sweep.average)) {
      await remote.step(steps - done);
      done = steps;
      const tables = (await remote.rows()).map(
        (rows, index) => new AgentTable(setting.species[index]!.plan.schema, rows),
      );
      readings.push([...readingOf({ ...setting, steps, tables }), fieldReadingOf(simulation, await remote.allCells())]);
    }
    const warnings = [...advice, ...(await warningsIn(remote))];
    await remote.dispose();
    return { values: valuesOf(setting.species, readings), warnings };
  };
  try {
    for (const run of runs) {
      const { values, warnings } = await measure(documentOfRun(document, sweep, run)).catch((error: unknown) =>
        failRun(sweep, run, error),
      );
      onRun(run, values, warnings);
    }
  } finally {
    browser.close();
  }
}
