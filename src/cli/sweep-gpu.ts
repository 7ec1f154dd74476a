import type { GraphDocument } from '../document/types';
import { AgentTable } from '../ir/agent-table';
import { settingOf, type Measured } from '../simulation/measures';
import { Simulation } from '../simulation/simulation';
import { readingOf, readingSteps, valuesOf, type RunValues } from '../study/measure-run';
import { documentOfRun, failRun, type Run, type Sweep } from '../study/sweep';
import type { Conditions } from '../study/with-run';
import { launchChromium } from './simulation-handle';

/** One run at a time, in one browser. The measures are taken here, from the rows that the GPU gives back. */
export async function performOnGpu(
  document: GraphDocument,
  sweep: Sweep,
  runs: readonly Run[],
  onRun: (run: Run, values: RunValues) => void,
  { start, player }: Conditions,
): Promise<void> {
  if (runs.length === 0) return;
  const browser = await launchChromium();
  const measure = async (varied: GraphDocument): Promise<RunValues> => {
    const simulation = new Simulation(varied, { start });
    const setting = settingOf(simulation);
    const { timeStep } = simulation.settings;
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
      readings.push(readingOf({ ...setting, steps, tables }));
    }
    await remote.dispose();
    return valuesOf(setting.species, readings);
  };
  try {
    for (const run of runs)
      onRun(
        run,
        await measure(documentOfRun(document, sweep, run)).catch((error: unknown) => failRun(sweep, run, error)),
      );
  } finally {
    await browser.close();
  }
}
