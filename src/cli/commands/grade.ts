import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { readProgress, startOf } from '../../document/lesson';
import { checkFileSize } from '../../document/parse';
import { describeProblem, quote } from '../../document/problems';
import { csvFile, csvLine } from '../../formats/csv';
import { goalsMet, MarkScheme, reasonOf, verdictOf, type HandInFile, type Mark } from '../../study/marking';
import { studyPool, jobsOption } from '../study-pool';
import { causeOf, CommandError, printable, printMessage, printWarning, withFile } from '../errors';
import { applyOverrides, readDocument, type Overrides } from '../open-graph';
import { fileEndingIn, wholeNumber, type AddCommand } from '../options';
import { writeOutput } from '../output';
import { ProgressBar } from '../progress';

export default function register(command: AddCommand): void {
  command('grade <lesson> <files...>', "mark hand-ins, or folders of them, against a lesson's goals")
    .option('--out <file.csv>', 'write the CSV here, and the table to standard output', fileEndingIn('.csv'))
    .option(
      '--time-limit <seconds>',
      "the most time for one hand-in (default: 20 times the lesson's own, and at least 10)",
      wholeNumber(1, 86_400),
    )
    .addOption(jobsOption())
    .action(grade);
}

interface GradeOptions extends Overrides {
  readonly out?: string;
  readonly timeLimit?: number;
  readonly jobs?: number;
}

async function grade(lessonFile: string, paths: readonly string[], options: GradeOptions): Promise<void> {
  const given = readDocument(lessonFile);
  const scheme = withFile(lessonFile, () => new MarkScheme(applyOverrides(startOf(given), options)));
  const { name } = readProgress(given);
  if (name) printWarning(lessonFile, `This is a hand-in by ${quote(name)}, who could have changed its goals.`);
  const ours = [lessonFile, options.out ?? lessonFile].map((file) => resolve(file));
  const files = [...new Set(paths.flatMap((path) => filesAt(path, ours)))].map(handInAt);
  if (files.length === 0) throw new CommandError(`There are no files in ${paths.join(' or ')}.`);

  const progress = new ProgressBar(files.length, 'hand-ins');
  let done = 0;
  const onMark = (): void => void progress.report(++done);
  const found = await scheme.mark(files, studyPool(options.jobs), { seconds: options.timeLimit, onMark });
  // What --seed and --set changed is not the students' doing.
  const overridden = scheme.rules.judge(startOf(given)).ignored;
  const marks = found.map((mark) => ({ ...mark, ignored: mark.ignored.filter((note) => !overridden.includes(note)) }));
  progress.end();
  for (const { file, warnings = [] } of marks)
    for (const warning of warnings) printWarning(file, describeProblem(warning));
  const table = scheme.table(marks);
  const csv = options.out === undefined ? printable(table.map(csvLine).join('')) : csvFile(table);
  await writeOutput(options.out, (write) => write(csv));
  (options.out === undefined ? printMessage : console.log)(printable(readable(marks, scheme.goals.length)));
}

/** A path that cannot be read is left to become a row with its reason. A folder may also hold `ours`, which are no hand-ins. */
function filesAt(path: string, ours: readonly string[]): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((name) => !name.split(sep).some((part) => part.startsWith('.')))
    .map((name) => join(path, name))
    .filter((file) => !ours.includes(resolve(file)) && !statSync(file, { throwIfNoEntry: false })?.isDirectory())
    .sort();
}

function handInAt(name: string): HandInFile {
  const read = async (): Promise<Uint8Array> => {
    try {
      checkFileSize(statSync(name).size);
      return new Uint8Array(readFileSync(name));
    } catch (error) {
      throw new Error(causeOf(error), { cause: error });
    }
  };
  return { name, read };
}

function readable(marks: readonly Mark[], goals: number): string {
  const rows = [
    ['file', 'name', 'result', 'goals', 'reason'],
    ...marks.map((mark) => [mark.file, mark.name, verdictOf(mark), `${goalsMet(mark)} of ${goals}`, reasonOf(mark)]),
  ].map((row) => row.map((cell) => cell.replace(/\s+/g, ' ')));
  const widths = rows[0]!.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]!.length), 0));
  const padded = (cell: string, column: number): string => cell.padEnd(Math.min(widths[column]!, 60));
  const lines = rows.map((row) => row.map(padded).join('  ').trimEnd());
  const passed = marks.filter((mark) => verdictOf(mark) === 'passed').length;
  return [...lines, `${passed} of ${marks.length} passed.`].join('\n');
}
