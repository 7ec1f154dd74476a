import { goalsOf, readLesson, readProgress, withoutLesson, type Progress } from '../document/lesson';
import { orElse } from '../document/problems';
import { serialiseDocument } from '../document/serialise';
import { cleanName } from '../document/text';
import { emptyDocument, isRecord, type GraphDocument } from '../document/types';
import { parseGraphFile } from '../formats/page';
import { LessonRules, type Judged } from './rules';

export interface HandIn extends Judged, Pick<Progress, 'name' | 'answers'> {
  /** The title that it has, where that is not the lesson's. */
  readonly otherTitle?: string;
  /** Whether the goals that it carries are the lecturer's. It may carry none. */
  readonly hasSameGoals?: boolean;
  /** It is a lesson that nobody has worked on: this one, or another. */
  readonly isUntouched?: boolean;
}

/** Of the student's file, only the name, the answers and what the lesson leaves open are taken. */
export function readHandIn(start: GraphDocument, bytes: Uint8Array): HandIn {
  const work = parseGraphFile(bytes);
  const { name, answers, start: given } = readProgress(work);
  const judged = new LessonRules(start, readLesson(start)!).judge(withoutLesson(work));
  if (work.lesson === undefined) return { ...judged, name, answers };
  // A student may have given their graph a title of their own.
  const titles = [isRecord(given) ? given.title : work.title, work.title].map((title) =>
    typeof title === 'string' ? title : '',
  );
  const isOther = titles.every((title) => cleanName(title) !== cleanName(start.title ?? ''));
  const isAsGiven =
    work.progress === undefined
      ? isOther || textOfGraph(work) === textOfGraph(start)
      : textOfGraph(work) === textOfGraph({ ...emptyDocument(), ...(isRecord(given) && given) });
  return {
    ...judged,
    name,
    answers,
    otherTitle: isOther ? titles[0] || 'Untitled' : undefined,
    hasSameGoals: textOfGoals(work) === textOfGoals(start),
    isUntouched: isAsGiven && !name && !hasAnswers(answers),
  };
}

export function hasAnswers(answers: Progress['answers']): boolean {
  return Object.values(answers).some((answer) => answer.trim() !== '');
}

/** Without the places of its nodes, which a file gets when it is first opened. */
function textOfGraph(document: GraphDocument): string {
  const nodes = Object.entries(isRecord(document.nodes) ? document.nodes : {}).map(([id, node]) => [
    id,
    { ...node, position: undefined, folded: undefined },
  ]);
  return serialiseDocument({ ...emptyDocument(), nodes: Object.fromEntries(nodes), groups: document.groups });
}

/** With what the lesson lets a student change, which decides as much. */
function textOfGoals(document: GraphDocument): string {
  const write = (): string => {
    const lesson = readLesson(document)!;
    const goals = goalsOf(lesson).map((goal) => ({ ...goal, text: undefined }));
    return serialiseDocument({ ...emptyDocument(), lesson: { ...lesson, steps: goals, next: undefined } });
  };
  return orElse(write, () => '');
}
