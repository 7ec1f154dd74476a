import { basename } from 'node:path';
import { encodeFragment, LONGEST_LINK } from '../../app/sharing/link';
import { gatherFindings, usualSteps, type Request } from '../../report/findings';
import { linkToRun, reportPage } from '../../report/page';
import { doubtAbout } from '../../study/hand-in';
import { MarkScheme } from '../../study/marking';
import { MOST_STEPS } from '../../study/sweep';
import { describeProblem } from '../../document/problems';
import { printMessage, printWarning, withFile } from '../errors';
import { openGraph, readDocument, type Overrides } from '../open-graph';
import { fileEndingIn, refuse, wholeNumber, type AddCommand } from '../options';
import { writeOutput } from '../output';
import { ProgressBar } from '../progress';
import { USUAL_PORT } from '../serve';
import { jobsOption, studyPool } from '../study-pool';

export default function register(command: AddCommand): void {
  command(
    'report <graph>',
    'write a printable lab report: the graph, its formulas and values, answers, charts and link',
  )
    .requiredOption('--out <file.html>', 'the file to write', fileEndingIn('.html', '.htm'))
    .option(
      '--steps <n>',
      "how long the run is (default: as the sweep's or the goals', or 20 s)",
      wholeNumber(1, MOST_STEPS),
    )
    .option('--lesson <file>', "judge by this lesson's goals, not by those in the graph's own file")
    .option('--no-sweep', "leave out the file's sweep")
    .option('--editor <url>', "the editor's address, for the link", editorAddress, `http://127.0.0.1:${USUAL_PORT}/`)
    .addOption(jobsOption())
    .action(report);
}

interface ReportOptions extends Overrides {
  readonly out: string;
  readonly steps?: number;
  readonly lesson?: string;
  readonly sweep: boolean;
  readonly editor: string;
  readonly jobs?: number;
}

function editorAddress(text: string): string {
  const isPage = URL.canParse(text) && ['http:', 'https:', 'file:'].includes(new URL(text).protocol);
  return isPage ? new URL(text).href : refuse('It should start with https://, http:// or file://.');
}

function lessonIn(file: string): Request['against'] {
  const document = readDocument(file);
  const doubt = doubtAbout(document);
  if (doubt) printWarning(file, doubt);
  return { scheme: withFile(file, () => new MarkScheme(document)), file: basename(file) };
}

async function report(file: string, options: ReportOptions): Promise<void> {
  const { document, warnings } = openGraph(file, { ...options, keepsSliders: true });
  const against = options.lesson === undefined ? undefined : lessonIn(options.lesson);
  const doubt = !against && doubtAbout(document);
  if (doubt) printWarning(file, `${doubt} To use your own, add --lesson FILE.`);
  const steps = options.steps ?? usualSteps(against ? { ...document, lesson: against.scheme.start.lesson } : document);
  let progress: ProgressBar | undefined;
  const onProgress = (done: number, total: number): void =>
    void (progress ??= new ProgressBar(total, 'runs')).report(done);
  const request = { steps, against, hasSweep: options.sweep, onProgress };
  const findings = await withFile(file, () => gatherFindings(document, request, studyPool(options.jobs)));
  progress?.end();
  const printed = new Set(warnings.map(describeProblem));
  for (const warning of new Set(findings.run.warnings.map(describeProblem)))
    if (!printed.has(warning)) printWarning(file, warning);
  const link = linkToRun(options.editor, await encodeFragment(findings.graph), steps);
  const fits = link.length <= LONGEST_LINK;
  if (!fits) printWarning(file, "The graph is too large for a link, so the report holds the graph's file.");
  await writeOutput(options.out, (write) => write(reportPage(findings, fits ? link : undefined)));
  printMessage(`Wrote ${options.out}. Open it in a browser to print it.`);
}
