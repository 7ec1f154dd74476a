import { readLesson, readProgress, withoutLesson, type Progress } from '../document/lesson';
import { parseDocument } from '../document/parse';
import { fail } from '../document/problems';
import { decodeText } from '../document/text';
import type { GraphDocument } from '../document/types';
import { graphInPage } from '../formats/page';
import { LessonRules, type Judged } from './rules';

export interface HandIn extends Judged, Pick<Progress, 'name' | 'answers'> {
  /** The title that it has, where that is not the lesson's. */
  readonly otherTitle?: string;
}

/** A graph file, or a page that was exported from one. */
export function parseHandIn(bytes: Uint8Array): GraphDocument {
  const text = decodeText(bytes);
  const start = text.trimStart().slice(0, 20);
  if (/^(PK|%PDF|\{\\rtf)/.test(start)) fail('format', 'This is an archive or a document, not a graph file.');
  if (!start.startsWith('<')) return parseDocument(text);
  return parseDocument(graphInPage(text) ?? fail('format', 'This web page has no graph in it.'));
}

/** Of the student's file, only the name, the answers and what the lesson leaves open are taken. */
export function readHandIn(start: GraphDocument, bytes: Uint8Array): HandIn {
  const work = parseHandIn(bytes);
  const { name, answers } = readProgress(work);
  const judged = new LessonRules(start, readLesson(start)!).judge(withoutLesson(work));
  return { ...judged, name, answers, otherTitle: work.lesson && work.title !== start.title ? work.title : undefined };
}
