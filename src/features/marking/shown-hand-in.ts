import { isRecord, type GraphDocument } from '../../document/types';

/** What the table said of a hand-in that was opened from it. It travels in the document, and so outlasts a reload. */
export function shownHandIn({ progress }: GraphDocument): string | undefined {
  return isRecord(progress) && typeof progress.shownAs === 'string' ? progress.shownAs : undefined;
}
