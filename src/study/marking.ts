import { goalsOf, readLesson, startOf, type Goal, type Lesson, type Step } from '../document/lesson';
import { fail, messageOf, quote, type Problem } from '../document/problems';
import { getOwn, type GraphDocument } from '../document/types';
import type { Cell } from '../formats/csv';
import { describeGoal, type GoalResult } from './goal-text';
import type { HandIn } from './hand-in';
import { LessonRules } from './rules';
import type { StudyPool } from './tasks';

/** A hand-in gets this many times as long as the lesson's own graph takes, and never less than the least. */
const TIME_FACTOR = 20;
const LEAST_SECONDS = 10;
const MOST_NOTES = 8;
const FIRST_COLUMNS = ['file', 'name', 'result', 'goals met', 'goals', 'reason'];

export interface HandInFile {
  readonly name: string;
  read(): Promise<Uint8Array>;
}

export interface Mark extends Omit<HandIn, 'document'> {
  readonly file: string;
  /** One for each goal, or none where there is a `fault`. */
  readonly results: readonly GoalResult[];
  readonly fault?: string;
  /** Those of the graph that was marked, and of its run. */
  readonly warnings?: readonly Problem[];
}

export interface MarkingOptions {
  /** The most time for each hand-in. */
  readonly seconds?: number;
  readonly signal?: AbortSignal;
  readonly onMark?: (mark: Mark, index: number) => void;
}

/** What hand-ins are held against. All of it comes from the lecturer's file. */
export class MarkScheme {
  readonly start: GraphDocument;
  readonly lesson: Lesson;
  readonly rules: LessonRules;
  readonly goals: readonly Goal[];
  readonly questions: readonly Step[];

  /** Throws a `GraphError` unless the document holds a sound lesson. */
  constructor(document: GraphDocument) {
    this.start = startOf(document);
    this.lesson = readLesson(this.start) ?? fail('format', 'This graph is not a lesson: it has no "lesson" key.');
    this.rules = new LessonRules(this.start, this.lesson);
    this.goals = goalsOf(this.lesson);
    this.questions = this.lesson.steps.filter(({ question }) => question);
  }

  /** In the order of the files. After an abort, only those that were finished. */
  async mark(files: readonly HandInFile[], pool: StudyPool, options: MarkingOptions = {}): Promise<Mark[]> {
    const { signal, onMark } = options;
    const seconds = options.seconds ?? (await this.timeLimit(pool, signal));
    const marks: Mark[] = [];
    const markOne = async ([index, file]: [number, HandInFile]): Promise<void> => {
      let mark: Mark = { file: file.name, name: '', answers: {}, ignored: [], results: [] };
      try {
        const bytes = await file.read();
        signal?.throwIfAborted();
        const { document, ...found } = await pool.run((tasks) => tasks.readHandIn(this.start, bytes), seconds);
        mark = { ...mark, ...found };
        const { results, warnings, advice } = await pool.run((tasks) => tasks.runGoals(document, this.goals), seconds);
        mark = { ...mark, results, warnings: [...advice, ...warnings] };
      } catch (error) {
        signal?.throwIfAborted();
        mark = { ...mark, fault: messageOf(error).split('\n')[0] };
      }
      marks[index] = mark;
      onMark?.(mark, index);
    };
    await pool.forEach([...files.entries()], markOne, signal);
    return marks.filter(Boolean);
  }

  /** A header, and a row for each mark. */
  table(marks: readonly Mark[]): Cell[][] {
    const { goals, questions } = this;
    const header = [
      ...FIRST_COLUMNS,
      ...goals.flatMap((goal, index) => [describeGoal(goal), `goal ${index + 1} value`]),
      ...questions.map(({ question }) => question),
    ];
    const rows = marks.map((mark) => [
      mark.file,
      mark.name,
      verdictOf(mark),
      goalsMet(mark),
      goals.length,
      reasonOf(mark),
      ...goals.flatMap((_, index) => {
        const result = mark.results[index];
        return result
          ? [result.isMet ? 'met' : 'missed', result.value && Number(result.value.toPrecision(6))]
          : ['', ''];
      }),
      ...questions.map(({ id }) => getOwn(mark.answers, id)),
    ]);
    return [header, ...rows];
  }

  private async timeLimit(pool: StudyPool, signal: AbortSignal | undefined): Promise<number> {
    const began = performance.now();
    // The task may be to mend a graph that does not run.
    const attempt = (start: GraphDocument): Promise<void> =>
      pool.run((tasks) => tasks.tryGoals(start, this.goals)).then(ignore, ignore);
    await pool.forEach([this.start], attempt, signal);
    return Math.max(LEAST_SECONDS, Math.ceil((TIME_FACTOR * (performance.now() - began)) / 1000));
  }
}

function ignore(): void {}

export function goalsMet({ results }: Pick<Mark, 'results'>): number {
  return results.filter(({ isMet }) => isMet).length;
}

export function verdictOf(mark: Mark): 'passed' | 'failed' | 'broken' {
  return mark.fault !== undefined ? 'broken' : goalsMet(mark) === mark.results.length ? 'passed' : 'failed';
}

export function describeIgnored(ignored: readonly string[]): string {
  const more = ignored.length > MOST_NOTES ? `; and ${ignored.length - MOST_NOTES} more` : '';
  return ignored.length > 0 ? `Not counted: ${ignored.slice(0, MOST_NOTES).join('; ')}${more}.` : '';
}

/** Why it could not be marked, and what was put back first. */
export function reasonOf({ fault, results, ignored, otherTitle }: Mark): string {
  const faults = new Set([fault, ...results.map((result) => result.fault)]);
  const other = otherTitle && `It may be for another lesson: ${quote(otherTitle)}.`;
  return [...faults, other, describeIgnored(ignored)].filter(Boolean).join(' ');
}
