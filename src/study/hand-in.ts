import { goalsOf, readLesson, readProgress, startOf, withoutLesson, type Progress } from '../document/lesson';
import { orElse, quote } from '../document/problems';
import { serialiseDocument } from '../document/serialise';
import { cleanName } from '../document/text';
import { emptyDocument, isRecord, type GraphDocument } from '../document/types';
import { parseGraphFile } from '../formats/page';
import { differencesOf } from './marking/versions';
import { LessonRules, type Judged } from './rules';

export interface HandIn extends Judged, Pick<Progress, 'name' | 'answers'> {
  /** The title that it has, where that is not the lesson's. */
  readonly otherTitle?: string;
  /** Whether the goals that it carries are the lecturer's. It may carry none. */
  readonly hasSameGoals?: boolean;
  /** It is a lesson that nobody has worked on: this one, or another. */
  readonly isUntouched?: boolean;
  /** How the starting graph that it carries differs from the lecturer's. A student can edit that, so it earns no mark. */
  readonly differences?: readonly string[];
  /** Those of `ignored` that came with that starting graph. */
  readonly inherited?: readonly string[];
}

export function readHandIn(start: GraphDocument, bytes: Uint8Array, shared = start): HandIn {
  return handInOf(start, parseGraphFile(bytes), shared);
}

/**
 * Of the student's file, only the name, the answers and what the lesson leaves open are taken. `shared` is the start
 * as students got it, where marking changes its seed or a value.
 */
export function handInOf(start: GraphDocument, work: GraphDocument, shared = start): HandIn {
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
  const version = (): Partial<HandIn> => versionOf(work, start, shared, judged.ignored);
  return {
    ...judged,
    ...(!isOther && given !== undefined && orElse(version, () => ({}))),
    name,
    answers,
    otherTitle: isOther ? titles[0] || 'Untitled' : undefined,
    hasSameGoals: textOfGoals(work) === textOfGoals(start),
    isUntouched: isAsGiven && !name && !hasAnswers(answers),
  };
}

/** What came with another version of the lesson is put back all the same, but is not called the student's change. */
function versionOf(
  work: GraphDocument,
  start: GraphDocument,
  shared: GraphDocument,
  ignored: readonly string[],
): Partial<HandIn> {
  const theirs = withoutLesson(startOf(work));
  const fromShared = differencesOf(theirs, shared);
  const differences = [...differencesOf(theirs, start)].flatMap(([what, text]) => (fromShared.has(what) ? text : []));
  if (differences.length === 0) return {};
  const lesson = readLesson(start)!;
  const given = new LessonRules(start, lesson).judge(theirs).ignored;
  // The lesson may name a node that the other version lacks.
  const own = orElse(
    () => new LessonRules(theirs, lesson).judge(withoutLesson(work)).ignored,
    (): readonly string[] => [],
  );
  return { differences, inherited: ignored.filter((note) => given.includes(note) && !own.includes(note)) };
}

/** The warning for a file whose goals are about to be trusted, if it is someone's work. */
export function doubtAbout(document: GraphDocument): string | undefined {
  const { name, answers } = readProgress(document);
  if (document.lesson === undefined || (!name && !hasAnswers(answers))) return undefined;
  return `This is ${name ? `a hand-in by ${quote(name)}` : 'a student’s work'}, who could have changed its goals.`;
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
