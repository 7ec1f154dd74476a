import { formatCount } from '../../document/limits';
import { describeProblem, messageOf } from '../../document/problems';
import { serialiseDocument } from '../../document/serialise';
import type { GraphDocument } from '../../document/types';
import { measureRun } from '../../study/measure-run';
import { MOST_RUNS, MOST_STEPS } from '../../study/sweep';
import type { Match } from '../../study/tracks/match';
import { describeAim, describeLeeway, describeMeasured, headline, remarks } from '../../study/tuning/account';
import { additions, describeRuns, STAGES, titleOfAim, type Names } from '../../study/tuning/account';
import { idleTest } from '../../study/tuning/idle';
import type { Leeway } from '../../study/tuning/leeway';
import { LOOK_NAMES, type LookName } from '../../study/tuning/looks';
import { isSure, type Answer } from '../../study/tuning/search';
import { checkWants, runsToCheck, Tuning, type TuningRequest } from '../../study/tuning/tuning';
import { EXIT, failUsage, printMessage, printWarning, withFile } from '../errors';
import { wishFor } from '../import-tracks';
import { backendOption, fileEndingIn, repeated, threadsOption, wholeNumber, type AddCommand } from '../options';
import { writeOutput } from '../output';
import { StatusLine } from '../progress';
import { openFlock, withStartAndPlayer, type RunFlags } from '../start';
import { jobsOption, studyPool } from '../study-pool';
import { TRACK_FLAGS, withTrackFlags, type TrackFlags } from '../track-flags';
import { readFreeFlags, readLookFlag, readWantFlag } from '../tune-flags';

const AS_TYPED: Names = { measure: (column) => column, input: (input) => input, node: (id) => id };

export default function register(command: AddCommand): void {
  const tune = withStartAndPlayer(
    command('tune <graph>', 'search for values that give a look or some measures, and write the graph'),
  )
    .option('--steps <n>', 'how many steps each run takes', wholeNumber(0, MOST_STEPS))
    .option(
      '--free <node.input=low:high>',
      'an input that may move, and its range; may be repeated. "auto" frees the likeliest',
      repeated,
    )
    .option('--want <measure=value>', 'a target, or VALUE+-NEAR, LOW:HIGH, >=LOW or <=HIGH; may be repeated', repeated)
    .option('--look <name>', `a look to aim for: ${LOOK_NAMES.join(', ')}`, readLookFlag)
    .option('--average <n>', 'average the measures over the last n steps', wholeNumber(0, MOST_STEPS))
    .option(
      '--runs <n>',
      'about how many runs to search with; the checks and the ranges add more',
      wholeNumber(1, MOST_RUNS),
    )
    .option('--out <file.json>', 'write the tuned graph here', fileEndingIn('.json'))
    .option('--overwrite', 'let --out be the graph itself')
    .addOption(backendOption('cpu', 'interpreter'))
    .addOption(jobsOption())
    .addOption(threadsOption('the same as --jobs, since each run has one thread').conflicts('jobs'))
    .option('--match [file.csv]', "aim for the measures of a file of tracks, or of the graph's own Tracks nodes")
    .option('--species <id>', 'the Species that such a file is of')
    .option('--suit', 'first give the graph the number, scale and world of the tracks');
  withTrackFlags(tune).action(tuneGraph);
}

interface TuneOptions extends RunFlags, TrackFlags, Partial<Pick<TuningRequest, 'steps' | 'average' | 'runs'>> {
  readonly free?: readonly string[];
  readonly want?: readonly string[];
  readonly look?: LookName;
  readonly match?: string | true;
  readonly suit?: boolean;
  readonly out?: string;
  readonly jobs?: number;
}

async function tuneGraph(file: string, options: TuneOptions): Promise<void> {
  const { out, player, backend } = options;
  const { document: opened, species, start, warnings } = openFlock(file, { ...options, keepsSliders: true });
  const idle = [...TRACK_FLAGS, 'species' as const].find((flag) => options[flag] !== undefined);
  if (idle && typeof options.match !== 'string') failUsage(`--${idle} is for a file of tracks, given with --match.`);
  if (options.suit && !options.match) failUsage('--suit is for tracks, given with --match.');
  const match = options.match ? wishFor(file, opened, options.match, options) : undefined;
  const document = match?.document ?? opened;
  const request = asUsage(() => requestOf(document, species, { ...options, ...match }, match));
  const conditions = { start, player, isInterpreted: backend === 'interpreter' };
  const status = new StatusLine();
  const onRun = (): void =>
    status.show(`${STAGES[tuning.stage]}: ${formatCount(tuning.done)} ${tuning.done === 1 ? 'run' : 'runs'} so far`);
  const pool = studyPool(options.jobs ?? options.threads);
  const tuning: Tuning = asUsage(() => new Tuning(document, request, pool, { conditions, onRun }));
  const { values: columns } = withFile(file, () => measureRun(document, 0, 0, conditions));
  asUsage(() => checkWants(request.wants, [...columns.keys()]));
  const isIdle = idleTest(tuning.sighted);
  for (const { input, own, place } of tuning.free) {
    if (own === undefined) printWarning(file, `${input} holds no number of its own. One will replace any wire there.`);
    else if (isIdle(place)) printWarning(file, `${input} has no effect as the graph is wired now.`);
  }
  printMessage(tuning.impossible ?? planOf(tuning));

  const began = performance.now();
  // The file is opened first, so that a folder that is not there costs no search.
  await writeOutput(out, async (write) => {
    const [answer] = (await withFile(file, () => tuning.search())) as [Answer];
    const leeway = tuning.impossible ? undefined : await tuning.leewayOf(answer);
    status.end();
    await write(serialiseDocument(tuning.documentWith(answer.values)));
    const printed = new Set(warnings.map(describeProblem));
    for (const warning of (await tuning.trials.run(answer.values, 0)).warnings ?? [])
      if (!printed.has(describeProblem(warning))) printWarning(out ?? file, describeProblem(warning));
    printMessage(accountOf(tuning, answer, leeway).join('\n'));
    if (!answer.verdict.isMet && match?.isSuitable) printMessage('The graph is unlike its tracks. Try --suit.');
    if (!isSure(answer)) process.exitCode = EXIT.badFile;
  }).finally(() => tuning.stop());
  printMessage(`Finished in ${((performance.now() - began) / 1000).toFixed(2)} s, with ${describeRuns(tuning)}.`);
}

function requestOf(
  document: GraphDocument,
  species: readonly { readonly name: string }[],
  { steps, average, runs, look, free = [], want = [] }: TuneOptions,
  { wants: matched = [], needed = [] }: Partial<Match> = {},
): TuningRequest {
  const typed = want.map((flag) => readWantFlag(flag, species));
  const wants = [...matched.filter(({ measure }) => !typed.some((each) => each.measure === measure)), ...typed];
  if (steps === undefined) failUsage('Say how long each run is with --steps.');
  if (free.length === 0) failUsage('Say which values may move with --free NODE.INPUT=LOW:HIGH, or --free auto.');
  if (wants.length === 0 && !look)
    failUsage('Say what you want with --want MEASURE=VALUE, --look NAME or --match TRACKS.');
  return { steps, average, runs, look, wants, free: readFreeFlags(document, free, { look, wants }, needed) };
}

function planOf({ free, runs }: Tuning): string {
  const ranges = free.map(({ input, low, high }) => `${input}=${low}:${high}`).join(', ');
  const more = formatCount(runsToCheck(free.length));
  return `Searching ${ranges} with about ${formatCount(runs)} runs. The checks and the ranges add about ${more} more.`;
}

function accountOf(tuning: Tuning, answer: Answer, leeway: readonly Leeway[] | undefined): string[] {
  const measures = answer.verdict.findings.map((finding, index) => {
    const wanted = `${finding.isMet || finding.aim.isOptional ? 'wanted' : 'MISSED'} ${describeAim(finding.aim)}`;
    const own = leeway ? `; ${describeMeasured(answer.onOwnSeed.findings[index]!)} on the graph’s own seed` : '';
    return `  ${titleOfAim(finding.aim, AS_TYPED)}: ${describeMeasured(finding)} (${wanted}${own})`;
  });
  const values = tuning.free.map(({ input, own }, index) => {
    const was = own === undefined || own === answer.values[index] ? '' : ` (was ${own})`;
    return `  ${input} = ${answer.values[index]}${was}${leeway ? ` ${describeLeeway(leeway[index]!)}` : ''}`;
  });
  const said = [...additions(tuning, answer.values, AS_TYPED), ...remarks(tuning, answer, AS_TYPED, leeway)];
  return [headline(tuning, answer), ...measures, 'Values:', ...values, ...said];
}

function asUsage<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    return failUsage(messageOf(error));
  }
}
