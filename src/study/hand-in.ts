import { readLesson, readProgress, withoutLesson, type Progress } from '../document/lesson';
import { cleanName } from '../document/text';
import type { GraphDocument } from '../document/types';
import { parseGraphFile } from '../formats/page';
import { LessonRules, type Judged } from './rules';

export interface HandIn extends Judged, Pick<Progress, 'name' | 'answers'> {
  /** The title that it has, where that is not the lesson's. */
  readonly otherTitle?: string;
}

/** Of the student's file, only the name, the answers and what the lesson leaves open are taken. */
export function readHandIn(start: GraphDocument, bytes: Uint8Array): HandIn {
  const work = parseGraphFile(bytes);
  const { name, answers } = readProgress(work);
  const judged = new LessonRules(start, readLesson(start)!).judge(withoutLesson(work));
  const isOther = work.lesson !== undefined && cleanName(work.title ?? '') !== cleanName(start.title ?? '');
  return { ...judged, name, answers, otherTitle: isOther ? work.title : undefined };
}
