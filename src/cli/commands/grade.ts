import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { startOf } from '../../document/lesson';
import { describeProblem, quote } from '../../document/problems';
import { csvFile, csvLine } from '../../formats/csv';
import { doubtAbout } from '../../study/hand-in';
import { goalsMet, MarkScheme, reasonOf, verdictOf } from '../../study/marking';
import { SKIPPED, sortPile, type GivenFile, type Skipped } from '../../study/marking/pile';
import { LESSON_IN_DOUBT, MarkSheet } from '../../study/marking/sheet';
import { alignedLines } from '../columns';
import { studyPool, jobsOption } from '../study-pool';
import { causeOf, CommandError, printable, printMessage, printWarning, withFile } from '../errors';
import { checkFoundInputs, noteInput } from '../file-guard';
import { applyOverrides, readDocument, type Overrides } from '../open-graph';
import { fileEndingIn, wholeNumber, type AddCommand } from '../options';
import { writeOutput } from '../output';
import { ProgressBar } from '../progress';

export default function register(command: AddCommand): void {
  command('grade <lesson> <files...>', "mark hand-ins, or folders or zips of them, against a lesson's goals")
    .option('--out <file.csv>', 'write the CSV here, and the table to standard output', fileEndingIn('.csv'))
    .option(
      '--time-limit <seconds>',
      "the most time for one hand-in (default: 20 times the lesson's own, and at least 10)",
      wholeNumber(1, 86_400),
    )
    .option('--own-lesson', 'mark against a lesson that has been worked on, though most hand-ins carry other goals')
    .addOption(jobsOption())
    .action(grade);
}

interface GradeOptions extends Overrides {
  readonly out?: string;
  readonly timeLimit?: number;
  readonly jobs?: number;
  readonly ownLesson?: boolean;
}

async function grade(lessonFile: string, paths: readonly string[], options: GradeOptions): Promise<void> {
  const given = readDocument(lessonFile);
  const scheme = withFile(lessonFile, () => new MarkScheme(applyOverrides(startOf(given), options), startOf(given)));
  const doubt = doubtAbout(given);
  if (doubt && !options.ownLesson) printWarning(lessonFile, doubt);

  const files = [...new Map(paths.flatMap(filesAt).map((file) => [resolve(file.name), file])).values()];
  // The marks may be kept among the hand-ins, and written again.
  for (const { name } of files) if (!/\.csv$/i.test(name)) noteInput(name);
  checkFoundInputs();
  const isLesson = (file: GivenFile): boolean => resolve(file.name) === resolve(lessonFile);
  // A lecturer may try the lesson's own file, by naming no other.
  const isSelfTest = files.length === 1 && files[0]!.ownName === '' && isLesson(files[0]!);
  const ours = isSelfTest ? [] : files.filter(isLesson);
  const pile = await sortPile(files.filter((file) => !ours.includes(file)));
  printSkipped([
    ...ours.map((file) => ({ file: file.name, why: 'The lesson that is marked against.' })),
    ...pile.skipped,
  ]);
  const failForNone = (): never => {
    throw new CommandError(`There are no hand-ins in ${paths.join(' or ')}.`);
  };
  if (pile.handIns.length === 0) failForNone();

  const progress = new ProgressBar(pile.handIns.length, 'hand-ins');
  let done = 0;
  const reports: Promise<void>[] = [];
  const onMark = (): void => void reports.push(progress.report(++done));
  const found = await scheme.mark(pile.handIns, studyPool(options.jobs), { seconds: options.timeLimit, onMark });
  // What --seed and --set changed is not the students' doing.
  const overridden = scheme.rules.judge(startOf(given)).ignored;
  const marks = found.map((mark) => ({ ...mark, ignored: mark.ignored.filter((note) => !overridden.includes(note)) }));
  await Promise.all(reports);
  progress.end();
  const sheet = new MarkSheet(scheme, marks, isSelfTest);
  printSkipped(sheet.skipped);
  if (sheet.rows.length === 0) failForNone();
  if (sheet.isLessonInDoubt && given.progress !== undefined && !options.ownLesson)
    throw new CommandError(
      `${lessonFile}: This has been worked on, and most hand-ins carry other goals, so nothing was marked. ` +
        'Give the lesson’s own file, or add --own-lesson if this one is yours.',
    );
  for (const { mark } of sheet.rows)
    for (const warning of mark.warnings ?? []) printWarning(mark.file, describeProblem(warning));
  if (sheet.isLessonInDoubt) printWarning(lessonFile, LESSON_IN_DOUBT);
  const table = sheet.table();
  const csv = options.out === undefined ? printable(table.map(csvLine).join('')) : csvFile(table);
  await writeOutput(options.out, (write) => write(csv));
  (options.out === undefined ? printMessage : console.log)(printable(readable(sheet, scheme, lessonFile)));
}

/** A path that cannot be read is left to become a row with its reason. One that is named is never hidden. */
function filesAt(path: string): GivenFile[] {
  const isFolder = (name: string): boolean => statSync(name, { throwIfNoEntry: false })?.isDirectory() === true;
  if (!isFolder(path)) return [fileAt(path, '')];
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((name) => !isFolder(join(path, name)))
    .sort()
    .map((name) => fileAt(join(path, name), name.replaceAll(sep, '/')));
}

function fileAt(name: string, ownName: string): GivenFile {
  const read = async (): Promise<Uint8Array> => {
    try {
      return new Uint8Array(readFileSync(name));
    } catch (error) {
      throw new Error(causeOf(error), { cause: error });
    }
  };
  return { name, ownName, size: statSync(name, { throwIfNoEntry: false })?.size ?? 0, read };
}

/** A zip from a Mac or from Blackboard has such a file for each hand-in, so those are only counted. */
function printSkipped(skipped: readonly Skipped[]): void {
  const routine: string[] = [SKIPPED.system, SKIPPED.receipt];
  for (const why of routine) {
    const [first, ...more] = skipped.filter((each) => each.why === why);
    if (first) printMessage(`${first.file}${more.length > 0 ? ` and ${more.length} more` : ''}: skipped: ${why}`);
  }
  for (const { file, why } of skipped) if (!routine.includes(why)) printMessage(`${file}: skipped: ${why}`);
}

function readable(sheet: MarkSheet, { start, goals }: MarkScheme, lessonFile: string): string {
  const rows = [
    ['file', 'name', 'result', 'goals', 'reason and notes'],
    ...sheet.rows.map(({ mark, name, notes }) => [
      mark.file,
      name,
      verdictOf(mark),
      `${goalsMet(mark)} of ${goals.length}`,
      [reasonOf(mark), ...notes].join(' ').trim(),
    ]),
  ];
  const lines = alignedLines(rows);
  return [`Marked against ${quote(start.title ?? 'Untitled')}, from ${lessonFile}.`, ...lines, sheet.summary].join(
    '\n',
  );
}
