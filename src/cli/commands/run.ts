import { formatCount } from '../../document/limits';
import { describeProblem, quote } from '../../document/problems';
import { AGENTS_CSV_HEADER, agentsCsvRows, headerWith } from '../../formats/write-agents';
import { csvLine } from '../../formats/csv';
import { listsFor } from '../../formats/value-columns';
import type { Agents } from '../../simulation/agents';
import { HISTOGRAM_COLUMNS, histogramRows } from '../../simulation/measures/histograms';
import { meanSpeed, polarisation } from '../../simulation/measures/order';
import { failUsage, printable, printMessage, printWarning, withFile } from '../errors';
import { describeField, fieldFilesOf, writeFieldFile } from '../field-files';
import { histogramLines } from '../histogram-text';
import { writeOutput, type WriteOutput } from '../output';
import { isStandardOutput } from '../paths';
import { ProgressBar } from '../progress';
import { openSimulation, warningsIn, type SimulationHandle } from '../simulation-handle';
import { backendOption, fileEndingIn, repeated, wholeNumber, threadsOption, type AddCommand } from '../options';
import { openFlock, valueColumnsFor, valuesOption, withStartAndPlayer, type RunFlags } from '../start';

export default function register(command: AddCommand): void {
  withStartAndPlayer(command('run <graph>', 'simulate, and print a summary'))
    .requiredOption('--steps <n>', 'how many steps to take', wholeNumber(0, 2 ** 31 - 1))
    .addOption(backendOption('cpu', 'interpreter', 'gpu'))
    .addOption(threadsOption())
    .option('--out <file.csv>', 'write the agents at the last step', fileEndingIn('.csv'))
    .option('--every <k>', 'write them at every k-th step from step 0 instead', wholeNumber(1))
    .addOption(valuesOption())
    .option('--field <id=file>', 'write a field at the last step, as .csv or .asc; may be repeated', repeated)
    .option(
      '--histograms <file.csv>',
      'write the Histogram nodes at the last step, or with --every at each',
      fileEndingIn('.csv'),
    )
    .action(run);
}

interface RunOptions extends RunFlags {
  readonly steps: number;
  readonly out?: string;
  readonly every?: number;
  readonly values?: string | true;
  readonly histograms?: string;
  readonly field?: readonly string[];
}

/** Steps are taken in batches of about this long, between which progress is shown. */
const BATCH_MS = 100;

async function run(file: string, options: RunOptions): Promise<void> {
  const { document, species, graph, compiled, start, player } = openFlock(file, options);
  const fields = compiled.plan.fields.map(({ origin }) => compiled.plan.origins[origin]!.path.join('/'));
  const fieldFiles = fieldFilesOf(options.field ?? [], document, fields);
  if (options.histograms && species.every((each) => Object.keys(each.histograms).length === 0))
    failUsage('--histograms: The graph has no Histogram node. Wire the value that you want into one.');
  const columns = valueColumnsFor(options.values, species);
  if (options.values && options.out === undefined && (options.every === undefined || options.histograms))
    failUsage('--values goes with --out or --every.');
  const simulation = await withFile(file, () =>
    openSimulation(options.backend, { document, start, player }, options.threads),
  );
  const { steps, every, out, histograms } = options;
  const printsAgents = every !== undefined && out === undefined && histograms === undefined;
  const { timeStep, seed, world } = graph.settings;
  try {
    const began = performance.now();
    const writeAgents =
      (write: WriteOutput) =>
      async (step: number): Promise<void> => {
        for (const [index, { name, plan }] of species.entries()) {
          const lists = options.values ? listsFor(columns, plan.values, await simulation.values(index)) : [];
          for (const rows of agentsCsvRows(step, step * timeStep, name, await simulation.agents(index), {
            columns,
            lists,
          }))
            await write(rows);
        }
      };
    const writeHistograms =
      (write: WriteOutput) =>
      async (step: number): Promise<void> => {
        const time = +(step * timeStep).toPrecision(9);
        for (const [index, ofSpecies] of (await simulation.histograms()).entries()) {
          const rows = ofSpecies.flatMap(histogramRows).map((bin) => [step, time, species[index]!.name, ...bin]);
          await write(rows.map(csvLine).join(''));
        }
      };
    const tables: Table[] = [
      ...(out !== undefined || printsAgents
        ? [{ file: out, header: headerWith(AGENTS_CSV_HEADER, columns), recorder: writeAgents }]
        : []),
      ...(histograms ? [{ file: histograms, header: csvLine(HISTOGRAM_COLUMNS), recorder: writeHistograms }] : []),
    ];
    await withTables(tables, (record) => advance(simulation, steps, every, record));
    const lines = [
      `${file}: ${formatCount(steps)} step${steps === 1 ? '' : 's'} (${+(steps * timeStep).toPrecision(9)} s) from seed ${seed}, on ${simulation.description}`,
    ];
    for (const [index, { name }] of species.entries())
      lines.push(`  ${name}: ${describeAgents(await simulation.agents(index))}`);
    const cells = await simulation.allCells();
    for (const each of fieldFiles) await writeFieldFile(each, cells[each.field]!, world.size);
    fields.forEach((name, index) => lines.push(`  ${name}: ${describeField(cells[index]!, world.size)}`));
    for (const { name, species: whose, count } of await simulation.events())
      lines.push(`  ${whose}: ${quote(name)} ${formatCount(count)} times`);
    for (const [index, plots] of (await simulation.plots()).entries())
      for (const [name, value] of plots)
        lines.push(`  ${species[index]!.name}: ${quote(name)} ${describeReading(value)}`);
    for (const [index, ofSpecies] of (await simulation.histograms()).entries())
      lines.push(...ofSpecies.flatMap((each) => histogramLines(species[index]!.name, each)));
    // With a table on standard output, the summary is only a message.
    const outputs = [out, histograms, ...fieldFiles.map((each) => each.file)];
    if (printsAgents || outputs.some((each) => each !== undefined && isStandardOutput(each)))
      printMessage(lines.join('\n'));
    else console.log(printable(lines.join('\n')));
    const { threads = 1 } = simulation;
    printMessage(
      `Took ${((performance.now() - began) / 1000).toFixed(2)} s${threads > 1 ? ` on ${threads} threads` : ''}.`,
    );
    for (const problem of await warningsIn(simulation)) printWarning(file, describeProblem(problem));
  } finally {
    await simulation.dispose();
  }
}

type Recorder = (step: number) => Promise<void>;

interface Table {
  /** Left out, it goes to standard output. */
  readonly file: string | undefined;
  readonly header: string;
  recorder(write: WriteOutput): Recorder;
}

/** Opens each table, and hands `use` what writes a step to all of them. */
function withTables([first, ...rest]: readonly Table[], use: (record: Recorder) => Promise<void>): Promise<void> {
  if (!first) return use(async () => {});
  return writeOutput(first.file, async (write) => {
    await write(first.header);
    const record = first.recorder(write);
    await withTables(rest, (recordRest) => use((step) => record(step).then(() => recordRest(step))));
  });
}

/** Calls `record` at every `every`-th step from 0, or else at the last. */
async function advance(
  simulation: SimulationHandle,
  steps: number,
  every: number | undefined,
  record: Recorder,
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

function describeReading(value: number): string {
  return Number.isFinite(value) ? `is ${+value.toPrecision(6)}` : 'has no reading';
}
