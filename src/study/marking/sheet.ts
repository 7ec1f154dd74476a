import { groupBy } from '../../document/group-by';
import { cleanName } from '../../document/text';
import { getOwn } from '../../document/types';
import type { Cell } from '../../formats/csv';
import { describeGoal, shownValue } from '../goal-text';
import { goalsMet, reasonOf, verdictOf, type Mark, type MarkScheme } from '../marking';
import { SKIPPED, type Skipped } from './pile';
import { describeVersion } from './versions';

const FIRST_COLUMNS = ['file', 'name', 'result', 'goals met', 'goals', 'reason'];
const LAST_COLUMNS = ['notes', 'answered', 'hand-ins', 'platform name', 'lesson'];
const MOST_NAMED = 3;

export const LESSON_IN_DOUBT =
  'Most hand-ins carry other goals or rules than these. Is this the lesson that you gave out?';

export interface Row {
  readonly mark: Mark;
  /** The name that the student typed, or else the platform's. */
  readonly name: string;
  readonly answered: number;
  /** How many rows this student has. */
  readonly handIns: number;
  /** What the lecturer should know before trusting the result. */
  readonly notes: readonly string[];
}

function nameKey({ name, sender }: Mark): string {
  return cleanName(name || (sender?.name ?? '')).replace(/\s+/g, ' ');
}

function sharing(marks: readonly Mark[], keyOf: (mark: Mark) => string | undefined): (mark: Mark) => Mark[] {
  const groups = groupBy(marks.filter(keyOf), keyOf);
  return (mark) => groups.get(keyOf(mark)) ?? [];
}

/** A platform's folders only repeat the student's name. */
export function shortPath({ file, sender }: Mark): string {
  return sender ? file.split(/[/\\]/).at(-1)! : file;
}

function filesOf(marks: readonly Mark[], pathOf = ({ file }: Mark): string => file): string {
  const files = marks.slice(0, MOST_NAMED).map(pathOf);
  return files.join(', ') + (marks.length > MOST_NAMED ? ` and ${marks.length - MOST_NAMED} more` : '');
}

/** A class's marks, with what shows only when they are seen together. */
export class MarkSheet {
  readonly rows: readonly Row[];
  readonly skipped: readonly Skipped[];

  /** A lesson's own file is no student's, unless a platform says so or `isEveryFileMarked`. */
  constructor(
    private readonly scheme: MarkScheme,
    all: readonly Mark[],
    isEveryFileMarked = false,
  ) {
    const isLesson = ({ isUntouched, sender }: Mark): boolean => isUntouched === true && !sender && !isEveryFileMarked;
    const marks = all.filter((mark) => !isLesson(mark));
    this.skipped = all.filter(isLesson).map(({ file }) => ({ file, why: SKIPPED.lesson }));
    const ofName = sharing(marks, nameKey);
    const ofSender = sharing(marks, ({ sender }) => sender?.id);
    this.rows = marks.map((mark) => {
      const others = [...new Set([...ofSender(mark), ...ofName(mark)])].filter((other) => other !== mark);
      const isNamesake = ({ sender }: Mark): boolean => Boolean(sender && mark.sender && sender.id !== mark.sender.id);
      const again = others.filter((other) => !isNamesake(other));
      const namesakes = others.filter(isNamesake);
      const answered = scheme.questions.filter(({ id }) => getOwn(mark.answers, id)?.trim()).length;
      const notes = [
        again.length > 0 && `The same student also handed in ${filesOf(again, shortPath)}.`,
        namesakes.length > 0 && `Another student’s file has the same name in it: ${filesOf(namesakes)}.`,
        ...this.notesOn(mark, answered),
      ].filter((note) => note !== false);
      return { mark, name: mark.name || (mark.sender?.name ?? ''), answered, handIns: again.length + 1, notes };
    });
  }

  /** Whether most of the hand-ins that carry goals carry others. The fault is then likely to be in the lesson's file. */
  get isLessonInDoubt(): boolean {
    const count = (isSame: boolean): number => this.rows.filter(({ mark }) => mark.hasSameGoals === isSame).length;
    return count(false) > count(true);
  }

  /** Such as "5 of 7 passed, 2 of them with notes". */
  get summary(): string {
    const passed = this.rows.filter(({ mark }) => verdictOf(mark) === 'passed');
    const noted = passed.filter(({ notes }) => notes.length > 0).length;
    const repeats = this.rows.filter(({ handIns }) => handIns > 1).length;
    const counts = `${passed.length} of ${this.rows.length} passed${noted > 0 ? `, ${noted} of them with notes` : ''}.`;
    const toReview = this.rows.filter(({ mark }) => verdictOf(mark) === 'review').length;
    const ofOthers = this.rows.filter(({ mark }) => mark.differences).length;
    return [
      counts,
      toReview > 0 && `${toReview} to review.`,
      ofOthers > 0 && `${ofOthers} started from another version.`,
      repeats > 0 && `${repeats} rows are of students who handed in more than once.`,
    ]
      .filter(Boolean)
      .join(' ');
  }

  /** A header, and a line for each row. */
  table(): Cell[][] {
    const { goals, questions, start } = this.scheme;
    const header = [
      ...FIRST_COLUMNS,
      ...goals.flatMap((goal, index) => [describeGoal(goal, start), `goal ${index + 1} value`]),
      ...questions.map(({ question }) => question),
      ...LAST_COLUMNS,
    ];
    const lines = this.rows.map(({ mark, name, notes, answered, handIns }) => [
      mark.file,
      name,
      verdictOf(mark),
      goalsMet(mark),
      goals.length,
      reasonOf(mark),
      ...goals.flatMap((goal, index) => {
        const result = mark.results[index];
        return result ? [result.isMet ? 'met' : 'missed', result.value && shownValue(goal, result.value, 6)] : ['', ''];
      }),
      ...questions.map(({ id }) => getOwn(mark.answers, id)),
      notes.join(' '),
      answered,
      handIns,
      mark.sender?.name,
      start.title,
    ]);
    return [header, ...lines];
  }

  private notesOn(mark: Mark, answered: number): (string | false)[] {
    const { name, sender, fault, otherTitle, hasSameGoals, isUntouched, differences, remarks = [] } = mark;
    const version = differences !== undefined && describeVersion(differences);
    if (fault !== undefined) return [version];
    const asked = this.scheme.questions.length;
    const isSaid = verdictOf(mark) === 'incomplete';
    return [
      version,
      otherTitle !== undefined && 'It was not saved from this lesson.',
      otherTitle === undefined &&
        hasSameGoals === false &&
        'The goals or rules in it were edited, or are of another version. Yours were used.',
      isUntouched === true && 'It is the lesson as it was given, with no work in it.',
      ...remarks,
      !name && (sender ? 'No name was typed, so the name is the platform’s.' : !isSaid && 'It holds no name.'),
      answered < asked && !isSaid && `It answers ${answered} of ${asked} question${asked === 1 ? '' : 's'}.`,
    ];
  }
}
