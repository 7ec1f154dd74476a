import { timelineIn } from '../../bake/timeline';
import { readLesson, startOf } from '../../document/lesson';
import { formatCount } from '../../document/limits';
import { describeProblem } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import { describeGoal, describeResult } from '../../study/goal-text';
import { doubtAbout } from '../../study/hand-in';
import type { StudyPool } from '../../study/tasks';
import { describeIgnored, goalsMet, MarkScheme } from '../../study/marking';
import { checkInPool } from '../../study/lesson-check/check-in-pool';
import { faultsIn, summaryOf } from '../../study/lesson-check/findings';
import { readSweep, runsOf } from '../../study/sweep';
import { studyPool } from '../study-pool';
import { CommandError, errorInFile, printable, printMessage, printWarning, withFile } from '../errors';
import { examineGraph } from '../examine-graph';
import { applyOverrides, readDocument, type Overrides } from '../open-graph';
import type { AddCommand } from '../options';
import { ProgressBar } from '../progress';

interface CheckFlags extends Overrides {
  readonly goals: boolean;
  readonly strict?: boolean;
  readonly solution?: string;
}

export default function register(command: AddCommand): void {
  command('check <graphs...>', "validate and compile graphs, and run any lesson's goals")
    .option('--no-goals', "check a lesson's form, but do not run its goals")
    .option('--solution <file>', "try a lesson's goals on this hand-in, and on wrong answers made from it")
    .option('--strict', 'exit with 1 if a graph has a warning, or a check with --solution has a note')
    .action(check);
}

/** Goes on after a bad file, so that one run reports them all. */
async function check(files: readonly string[], options: CheckFlags): Promise<void> {
  const pool = studyPool();
  for (const file of files) {
    try {
      const document = applyOverrides(readDocument(file), options);
      const { problems, facts } = await examineGraph(file, document, pool);
      const scheme = withFile(file, () => schemeOf(document, options));
      const counts = Object.entries({ nodes: Object.keys(document.nodes).length, ...facts });
      const summary = counts.map(([name, count]) => `${name}: ${name === 'agents' ? formatCount(count) : count}`);
      const count = problems.length;
      if (options.strict && count > 0)
        throw new CommandError(`${file}: It has ${count === 1 ? 'a warning' : `${formatCount(count)} warnings`}.`);
      console.log(printable(`${file}: ok (${summary.join(', ')})`));
      const doubt = options.goals && doubtAbout(document);
      if (doubt) printWarning(file, `${doubt} To use your own, run: flockwright grade LESSON ${file}`);
      if (options.solution !== undefined) await checkSolution(file, scheme, options.solution, options, pool);
      else if (scheme && options.goals) await checkGoals(file, document, scheme, pool);
    } catch (error) {
      const { message, exitCode } = errorInFile(file, error);
      printMessage(message);
      process.exitCode = exitCode;
    }
  }
  pool.stop();
}

/** Checks the parts of a file that the compiler does not read. */
function schemeOf(document: GraphDocument, { seed }: Overrides): MarkScheme | undefined {
  timelineIn(document);
  const sweep = readSweep(document);
  if (sweep) runsOf(document, sweep);
  return readLesson(document) && new MarkScheme(applyOverrides(startOf(document), { seed }));
}

async function checkGoals(
  file: string,
  work: GraphDocument,
  { rules, goals }: MarkScheme,
  pool: StudyPool,
): Promise<void> {
  const { document, ignored } = rules.judge(work);
  if (ignored.length > 0) printWarning(file, describeIgnored(ignored));
  const { results, warnings } = await pool.run((tasks) => tasks.runGoals(document, goals));
  for (const warning of warnings) printWarning(file, describeProblem(warning));
  for (const [index, goal] of goals.entries()) {
    const result = results[index]!;
    console.log(
      printable(
        `  ${result.isMet ? 'met   ' : 'missed'}  ${describeGoal(goal, document)} (${describeResult(goal, result)})`,
      ),
    );
  }
  const missed = goals.length - goalsMet({ results });
  if (missed > 0) throw new CommandError(`${file}: It misses ${missed} of its ${goals.length} goals.`);
}

async function checkSolution(
  file: string,
  scheme: MarkScheme | undefined,
  solution: string,
  { goals, strict, seed }: CheckFlags,
  pool: StudyPool,
): Promise<void> {
  if (!goals) throw new CommandError('--solution runs the goals, so it cannot go with --no-goals.');
  if (!scheme) throw new CommandError(`${file}: It is not a lesson, so it has no use for --solution.`);
  const handIn = applyOverrides(readDocument(solution), { seed });
  let bar: ProgressBar | undefined;
  const onProgress = (done: number, total: number): void =>
    void (bar ??= new ProgressBar(total, 'graphs')).report(done);
  const report = await checkInPool(scheme.start, handIn, pool, { onProgress }).finally(() => bar?.end());
  for (const { severity, where, message, remedy } of report.findings)
    console.log(printable(`  ${severity.padEnd(5)}  ${where}: ${message}${remedy ? `\n         ${remedy}` : ''}`));
  if (faultsIn(report).length > 0) throw new CommandError(`${file}: ${summaryOf(report)}`);
  console.log(`  ${summaryOf(report)}`);
  if (strict && report.findings.length > 0) throw new CommandError(`${file}: Its check has notes.`);
}
