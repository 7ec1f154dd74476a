import { formatCount } from '../../document/limits';
import { messageOf } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import { MOST_RUNS, MOST_STEPS, performRuns, readSweep, runsOf } from '../../study/sweep';
import type { OnRun, Run, Sweep } from '../../study/sweep';
import { studyPool, jobsOption } from '../study-pool';
import { errorInFile, printable, printMessage, printWarning, withFile, failUsage } from '../errors';
import { noteLeftover } from '../leftovers';
import { backendOption, fileEndingIn, refuse, repeated, wholeNumber, threadsOption, type AddCommand } from '../options';
import { ProgressBar } from '../progress';
import { openFlock, withStartAndPlayer, type RunFlags } from '../start';
import { performOnGpu } from '../sweep-gpu';
import { SweepTable } from '../sweep-table';
import { readVaried } from '../sweep-values';
import { SweepWarnings } from '../sweep-warnings';

export default function register(command: AddCommand): void {
  withStartAndPlayer(
    command('sweep <graph>', 'run every combination of some inputs over several seeds, and tabulate the measures'),
  )
    .option('--steps <n>', 'how many steps each run takes', wholeNumber(0, MOST_STEPS))
    .option(
      '--vary <node.input=a,b,…>',
      "values for an input, with FROM:TO:STEP for a range; may be repeated (default: the file's own sweep)",
      repeated,
    )
    .option('--seeds <k>', "how many seeds, counted up from the file's (default: 1)", wholeNumber(1, MOST_RUNS))
    .option('--average <n>', 'average the measures over the last n steps', wholeNumber(0, MOST_STEPS))
    .option('--one-at-a-time', 'change one input at a time from the first values')
    .option('--out <file.csv>', 'write each row here as it is finished', fileEndingIn('.csv'))
    .option('--resume', 'keep the rows that --out already has, and run the rest')
    .option('--shard <i/n>', 'run only the i-th of n equal shares, from 1', readShard)
    .addOption(backendOption('cpu', 'interpreter', 'gpu'))
    .addOption(jobsOption())
    .addOption(threadsOption('the same as --jobs, since each run has one thread').conflicts('jobs'))
    .action(sweepGraph);
}

interface SweepOptions extends RunFlags, Partial<Pick<Sweep, 'steps' | 'seeds' | 'average' | 'oneAtATime'>> {
  readonly vary?: readonly string[];
  readonly out?: string;
  readonly resume?: boolean;
  readonly shard?: readonly [number, number];
  readonly jobs?: number;
}

function readShard(text: string): [number, number] {
  const [, share = 0, shares = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.map(Number) ?? [];
  return share >= 1 && share <= shares ? [share, shares] : refuse('It should be I/N, with I from 1 to N, such as 2/8.');
}

async function sweepGraph(file: string, options: SweepOptions): Promise<void> {
  const { out, resume, backend, player, shard: [share, shares] = [1, 1] } = options;
  if (resume && out === undefined) failUsage('--resume needs --out.');
  const { document, start, warnings: printed } = openFlock(file, options);
  const { sweep, runs } = planOf(file, document, options);
  const mine = runs.filter(({ index }) => index % shares === share - 1);
  const table = new SweepTable(sweep, mine, out);
  const pool = studyPool(options.jobs ?? options.threads);
  const conditions = { start, player, isInterpreted: backend === 'interpreter' };
  const perform = (some: readonly Run[], onRun: OnRun): Promise<void> =>
    withFile(file, () =>
      backend === 'gpu'
        ? performOnGpu(document, sweep, some, onRun, conditions)
        : performRuns(document, sweep, some, pool, onRun, undefined, conditions),
    );
  const began = performance.now();
  // Runs repeat exactly, so one of them tells whether the rows came from this graph and these flags.
  if (resume) await perform(table.resume().slice(-1), (run, values) => table.confirm(run, values));
  const left = table.unfinished();
  // A shard with no runs still writes a header, so that the shards' files join up.
  if (mine.length === 0) await perform(runs.slice(0, 1), (_, values) => table.begin(values));
  const progress = new ProgressBar(left.length, 'runs');
  let done = 0;
  let forgetHint: (() => void) | undefined;
  const warnings = new SweepWarnings(sweep, printed);
  await perform(left, (run, values, raised) => {
    table.add(run, values);
    if (table.isFile)
      forgetHint ??= noteLeftover({
        message: printable(`\n${out} keeps the finished rows. Add --resume to run the rest.`),
      });
    warnings.add(run, raised);
    void progress.report(++done);
  });
  progress.end();
  table.finish();
  forgetHint?.();
  for (const line of warnings.lines()) printWarning(file, line);
  const kept = resume ? `, and kept ${formatCount(mine.length - left.length)}` : '';
  printMessage(
    `Finished ${formatCount(done)} run${done === 1 ? '' : 's'} in ${((performance.now() - began) / 1000).toFixed(2)} s${kept}.`,
  );
}

/** `--vary` makes a sweep of its own. Without it, the other flags adjust the one that the file holds. */
function planOf(file: string, document: GraphDocument, options: SweepOptions): { sweep: Sweep; runs: Run[] } {
  const saved = options.vary ? undefined : withFile(file, () => readSweep(document));
  const steps = options.steps ?? saved?.steps;
  if (steps === undefined) failUsage('Say how long each run is with --steps.');
  try {
    const sweep = {
      steps,
      vary: options.vary?.map((text) => readVaried(document, text)) ?? saved?.vary ?? [],
      seeds: options.seeds ?? saved?.seeds ?? 1,
      firstSeed: options.seed ?? saved?.firstSeed,
      average: options.average ?? saved?.average,
      oneAtATime: options.oneAtATime ?? saved?.oneAtATime,
    };
    if (sweep.average !== undefined && sweep.average > steps)
      printMessage(`warning: A run has only ${formatCount(steps)} steps, so the average is over all of them.`);
    return { sweep, runs: runsOf(document, sweep) };
  } catch (error) {
    if (saved) throw errorInFile(file, error);
    return failUsage(messageOf(error));
  }
}
