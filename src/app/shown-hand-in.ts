import { isRecord, type GraphDocument } from '../document/types';

/** What the table said of a hand-in that was opened from it. It travels in the document, and so outlasts a reload. */
export function shownHandIn({ progress }: GraphDocument): string | undefined {
  return isRecord(progress) && typeof progress.shownAs === 'string' ? progress.shownAs : undefined;
}

/** The reason and the notes of its row. */
export function shownNotes({ progress }: GraphDocument): string[] {
  const notes = isRecord(progress) ? progress.shownNotes : undefined;
  return Array.isArray(notes) ? notes.filter((note) => typeof note === 'string') : [];
}
