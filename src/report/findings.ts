// The runs that a report is made of.
import { readLesson, withoutLesson, type Lesson, type Progress } from '../document/lesson';
import { messageOf, orElse } from '../document/problems';
import { settingsOf, type GraphDocument } from '../document/types';
import type { GoalResult } from '../study/goal-text';
import { handInOf } from '../study/hand-in';
import { MarkScheme } from '../study/marking';
import type { Review } from '../study/marking/taught';
import { describeVersion } from '../study/marking/versions';
import type { RecordedRun } from '../study/record-run';
import { performRuns, readSweep } from '../study/sweep';
import { SweepResults } from '../study/sweep-results';
import type { StudyPool } from '../study/tasks';

const USUAL_SECONDS = 20;

export interface LessonFindings extends Pick<Progress, 'name' | 'answers'>, Review {
  /** The lecturer's file that the goals are from. Left out where they are the graph's own. */
  readonly source?: string;
  readonly lesson: Lesson;
  /** The graph whose nodes the goals name. */
  readonly start: GraphDocument;
  /** One for each of the lesson's goals, in order. */
  readonly results: readonly GoalResult[];
  /** The changes that the goals leave out. */
  readonly ignored: readonly string[];
}

export interface Findings {
  /** The graph that was run, with no lesson. */
  readonly graph: GraphDocument;
  readonly steps: number;
  readonly run: RecordedRun;
  readonly lesson?: LessonFindings;
  readonly sweep?: SweepResults;
}

export interface Request {
  readonly steps: number;
  /** Whether to have the graph's sweep, if it has one. */
  readonly hasSweep: boolean;
  /** These save running the sweep again, if they are whole and true of the graph. */
  readonly kept?: SweepResults;
  /** The lesson to judge by, in place of the one in the graph's file. */
  readonly against?: { readonly scheme: MarkScheme; readonly file: string };
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

/** As long as the sweep's runs or the lesson's longest goal, whichever is longer. */
export function usualSteps(document: GraphDocument): number {
  const goals = orElse(
    () => readLesson(document)?.steps.flatMap((step) => step.goals ?? []) ?? [],
    () => [],
  );
  const longest = Math.max(0, ...goals.map((goal) => ('seconds' in goal ? (goal.seconds ?? 0) : 0)));
  const swept = orElse(
    () => readSweep(document)?.steps,
    () => undefined,
  );
  const seconds = longest || (swept ? 0 : USUAL_SECONDS);
  return Math.max(1, swept ?? 0, Math.round(seconds / settingsOf(document).timeStep));
}

/** The results that a report would have of the graph's sweep: those that are kept, or else none yet. */
export function sweepFor(document: GraphDocument, kept: SweepResults | undefined): SweepResults | undefined {
  const sweep = readSweep(document);
  if (!sweep) return undefined;
  const isWhole = kept && kept.done === kept.runs.length && kept.describes(document) && kept.follows(sweep, document);
  return isWhole ? kept : SweepResults.planned(document, sweep);
}

/** Rejects if the graph cannot run, or its lesson or sweep is damaged. */
export async function gatherFindings(document: GraphDocument, request: Request, pool: StudyPool): Promise<Findings> {
  const { steps, against, signal, onProgress } = request;
  const graph = withoutLesson(document);
  const scheme = against?.scheme ?? (document.lesson === undefined ? undefined : new MarkScheme(document));
  const sweep = request.hasSweep ? sweepFor(graph, request.kept) : undefined;
  const left = sweep?.runs.filter((run) => !sweep.has(run)) ?? [];
  let done = 0;
  const total = left.length + (scheme ? 2 : 1);
  const count = (): void => onProgress?.(++done, total);

  let run: RecordedRun | undefined;
  let lesson: LessonFindings | undefined;
  const record = async (): Promise<void> => {
    run = await pool.run((tasks) => tasks.recordRun(graph, steps));
  };
  const judge = async (marks: MarkScheme): Promise<void> => {
    const { document: judged, ignored, name, answers, ...found } = handInOf(marks.start, document);
    const results = await pool
      .run((tasks) => tasks.showGoals(judged, marks.goals))
      .catch((error: unknown) => marks.goals.map(() => ({ isMet: false, fault: messageOf(error).split('\n')[0] })));
    const { remarks, shortcut } = await pool
      .run((tasks) => tasks.reviewWork(marks.start, judged, results))
      .catch((): Review => ({ remarks: [] }));
    const notes = [
      found.otherTitle !== undefined && 'It was not saved from this lesson.',
      found.hasSameGoals === false && 'The goals or rules in the student’s file are not these.',
      found.differences !== undefined && describeVersion(found.differences),
      ...remarks,
    ].filter((note) => note !== false);
    lesson = {
      lesson: marks.lesson,
      start: marks.start,
      source: against?.file,
      name,
      answers,
      results,
      ignored,
      shortcut,
      remarks: notes,
    };
  };
  const jobs = scheme ? [record, () => judge(scheme)] : [record];
  await pool.forEach(jobs, (job) => job().then(count), signal);
  if (sweep) {
    const add: SweepResults['add'] = (each, values) => {
      sweep.add(each, values);
      count();
    };
    await performRuns(graph, sweep.sweep, left, pool, add, signal);
  }
  signal?.throwIfAborted();
  return { graph, steps, run: run!, lesson, sweep };
}
