import { goalsOf, readLesson, startOf, type Goal, type Lesson, type Step } from '../document/lesson';
import { fail, messageOf, quote, type Problem } from '../document/problems';
import type { GraphDocument } from '../document/types';
import type { GoalResult } from './goal-text';
import { hasAnswers, type HandIn } from './hand-in';
import type { HandInFile } from './marking/pile';
import type { Sender } from './marking/platforms';
import type { Review } from './marking/taught';
import { LessonRules } from './rules';
import type { StudyPool } from './tasks';
import { timeLimitOf } from './time-limit';

const MOST_NOTES = 8;

export interface Mark extends Omit<HandIn, 'document'>, Partial<Review> {
  readonly file: string;
  readonly sender?: Sender;
  /** Whether the lesson has questions. */
  readonly isAsked?: boolean;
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

  /** Throws a `GraphError` unless the document holds a sound lesson. `shared` is its start before any override. */
  constructor(
    document: GraphDocument,
    private readonly shared?: GraphDocument,
  ) {
    this.start = startOf(document);
    this.lesson = readLesson(this.start) ?? fail('format', 'This graph is not a lesson: it has no "lesson" key.');
    this.rules = new LessonRules(this.start, this.lesson);
    this.goals = goalsOf(this.lesson);
    this.questions = this.lesson.steps.filter(({ question }) => question);
  }

  /** In the order of the files. After an abort, only those that were finished. */
  async mark(files: readonly Omit<HandInFile, 'id'>[], pool: StudyPool, options: MarkingOptions = {}): Promise<Mark[]> {
    const { signal, onMark } = options;
    const seconds = options.seconds ?? (await this.timeLimit(pool, signal));
    const marks: Mark[] = [];
    const markOne = async ([index, file]: [number, Omit<HandInFile, 'id'>]): Promise<void> => {
      const { name, sender, content: bytes } = file;
      let mark: Mark = {
        file: name,
        sender,
        isAsked: this.questions.length > 0,
        name: '',
        answers: {},
        ignored: [],
        results: [],
      };
      try {
        if (typeof bytes === 'string') fail('format', bytes);
        const { document, ...found } = await pool.run(
          (tasks) => tasks.readHandIn(this.start, bytes, this.shared),
          seconds,
        );
        mark = { ...mark, ...found };
        const { results, warnings, advice } = await pool.run((tasks) => tasks.runGoals(document, this.goals), seconds);
        mark = { ...mark, results, warnings: [...advice, ...warnings] };
        const review = await pool
          .run((tasks) => tasks.reviewWork(this.start, document, results), seconds)
          .catch((error: unknown) => ({
            remarks: [`Its rules could not be looked into. ${messageOf(error).split('\n')[0]}`],
          }));
        signal?.throwIfAborted();
        mark = { ...mark, ...review };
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

  private async timeLimit(pool: StudyPool, signal: AbortSignal | undefined): Promise<number> {
    let seconds = 0;
    await pool.forEach([this], async (task) => void (seconds = await timeLimitOf(task, pool)), signal);
    return seconds;
  }
}

export function goalsMet({ results }: Pick<Mark, 'results'>): number {
  return results.filter(({ isMet }) => isMet).length;
}

export type Verdict = 'passed' | 'review' | 'incomplete' | 'failed' | 'broken';

export function verdictOf(mark: Mark): Verdict {
  if (mark.fault !== undefined) return 'broken';
  if (goalsMet(mark) < mark.results.length) return 'failed';
  if (isNobodys(mark)) return 'incomplete';
  return mark.shortcut === undefined ? 'passed' : 'review';
}

/** Such a file may be a model answer, or anybody's graph. */
function isNobodys({ name, answers, sender, isAsked }: Mark): boolean {
  return !name && !hasAnswers(answers) && (isAsked === true || !sender);
}

export function describeIgnored(ignored: readonly string[]): string {
  const more = ignored.length > MOST_NOTES ? `; and ${ignored.length - MOST_NOTES} more` : '';
  return ignored.length > 0 ? `Not counted: ${ignored.slice(0, MOST_NOTES).join('; ')}${more}.` : '';
}

/** Why it could not be marked or cannot pass, and what was put back first. */
export function reasonOf(mark: Mark): string {
  const { fault, results, otherTitle, inherited = [] } = mark;
  const ignored = mark.ignored.filter((note) => !inherited.includes(note));
  const lack = verdictOf(mark) === 'incomplete' && 'It holds no name and no answer.';
  const faults = new Set([fault, ...results.map((result) => result.fault)]);
  const other = otherTitle && `It may be for another lesson: ${quote(otherTitle)}.`;
  const seeds = results.map(
    ({ isMet, seed }, at) => !isMet && seed !== undefined && `Goal ${at + 1} is missed on seed ${seed}.`,
  );
  return [...faults, ...seeds, lack, mark.shortcut, other, describeIgnored(ignored)].filter(Boolean).join(' ');
}
