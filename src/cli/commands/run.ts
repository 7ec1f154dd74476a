import { formatCount } from '../../document/limits';
import { describeProblem, quote } from '../../document/problems';
import { AGENTS_CSV_HEADER, agentsCsvRows } from '../../formats/agents-csv';
import type { Agents } from '../../simulation/agents';
import { meanSpeed, polarisation } from '../../simulation/measures/order';
import { printable, printMessage, printWarning, withFile } from '../errors';
import { describeField, fieldFilesOf, writeFieldFile } from '../field-files';
import { writeOutput, type WriteOutput } from '../output';
import { ProgressBar } from '../progress';
import { openSimulation, warningsIn, type SimulationHandle } from '../simulation-handle';
import { backendOption, fileEndingIn, repeated, wholeNumber, type AddCommand } from '../options';
import { openFlock, withStartAndPlayer, type RunFlags } from '../start';

export default function register(command: AddCommand): void {
  withStartAndPlayer(command('run <graph>', 'simulate, and print a summary'))
    .requiredOption('--steps <n>', 'how many steps to take', wholeNumber(0, 2 ** 31 - 1))
    .addOption(backendOption('cpu', 'interpreter', 'gpu'))
    .option('--out <file.csv>', 'write the agents at the last step', fileEndingIn('.csv'))
    .option('--every <k>', 'write them at every k-th step from step 0 instead', wholeNumber(1))
    .option('--field <id=file>', 'write a field at the last step, as .csv or .asc; may be repeated', repeated)
    .action(run);
}

interface RunOptions extends RunFlags {
  readonly steps: number;
  readonly out?: string;
  readonly every?: number;
  readonly field?: readonly string[];
}

/** Steps are taken in batches of about this long, between which progress is shown. */
const BATCH_MS = 100;

async function run(file: string, options: RunOptions): Promise<void> {
  const { document, species, graph, compiled, start, player } = openFlock(file, options);
  const fields = compiled.plan.fields.map(({ origin }) => compiled.plan.origins[origin]!.path.join('/'));
  const fieldFiles = fieldFilesOf(options.field ?? [], fields);
  const simulation = await withFile(file, () => openSimulation(options.backend, { document, start, player }));
  const { steps, every, out } = options;
  const { timeStep, seed, world } = graph.settings;
  try {
    const began = performance.now();
    const writeAgents =
      (write: WriteOutput) =>
      async (step: number): Promise<void> => {
        for (const [index, { name }] of species.entries()) {
          for (const rows of agentsCsvRows(step, step * timeStep, name, await simulation.agents(index)))
            await write(rows);
        }
      };
    if (out === undefined && every === undefined) await advance(simulation, steps, undefined, async () => {});
    else {
      await writeOutput(out, async (write) => {
        await write(AGENTS_CSV_HEADER);
        await advance(simulation, steps, every, writeAgents(write));
      });
    }
    const lines = [
      `${file}: ${formatCount(steps)} steps (${+(steps * timeStep).toPrecision(9)} s) from seed ${seed}, on ${simulation.description}`,
    ];
    for (const [index, { name }] of species.entries())
      lines.push(`  ${name}: ${describeAgents(await simulation.agents(index))}`);
    const cells = await simulation.allCells();
    for (const each of fieldFiles) await writeFieldFile(each, cells[each.field]!, world.size);
    fields.forEach((name, index) => lines.push(`  ${name}: ${describeField(cells[index]!, world.size)}`));
    for (const { name, species: whose, count } of await simulation.events())
      lines.push(`  ${whose}: ${quote(name)} ${formatCount(count)} times`);
    // With the table on standard output, the summary is only a message.
    if (out === undefined && every !== undefined) printMessage(lines.join('\n'));
    else console.log(printable(lines.join('\n')));
    printMessage(`Took ${((performance.now() - began) / 1000).toFixed(2)} s.`);
    for (const problem of await warningsIn(simulation)) printWarning(file, describeProblem(problem));
  } finally {
    await simulation.dispose();
  }
}

/** Calls `record` at every `every`-th step from 0, or else at the last. */
async function advance(
  simulation: SimulationHandle,
  steps: number,
  every: number | undefined,
  record: (step: number) => Promise<void>,
): Promise<void> {
  const progress = new ProgressBar(steps, 'steps');
  let batch = 1;
  for (let done = 0; ;) {
    if (every === undefined ? done === steps : done % every === 0) await record(done);
    if (done === steps) return progress.end();
    const count = Math.min(batch, steps - done, every === undefined ? Infinity : every - (done % every));
    const began = performance.now();
    await simulation.step(count);
    batch = Math.max(1, Math.min(count * 2, Math.floor((count * BATCH_MS) / (performance.now() - began))));
    await progress.report((done += count));
  }
}

function describeAgents(agents: Agents): string {
  if (agents.ids.length === 0) return '0 agents';
  return `${agents.ids.length} agents, mean speed ${meanSpeed(agents).toFixed(3)} m/s, polarisation ${polarisation(agents).toFixed(3)}`;
}
