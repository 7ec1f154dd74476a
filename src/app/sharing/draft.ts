import { isRecord } from '../../document/types';

export const DRAFT_VERSION = 1;

/** An autosaved document, as it is stored. */
export interface Draft {
  readonly version: typeof DRAFT_VERSION;
  readonly id: string;
  /** New each time that a tab opens a document. */
  readonly writer: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  readonly title: string;
  readonly nodes: number;
  /** The graph file. */
  readonly text: string;
}

/** The state of a draft that a tab started from. */
export type Revision = Pick<Draft, 'writer' | 'savedAt'>;

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

export function isDraft(value: unknown): value is Draft {
  return (
    isRecord(value) &&
    value.version === DRAFT_VERSION &&
    [value.id, value.writer, value.title, value.text].every((field) => typeof field === 'string') &&
    [value.savedAt, value.nodes].every(Number.isFinite)
  );
}

/** False where what is stored holds changes that this writer has not seen. */
export function mayReplace(stored: unknown, next: Draft, base: Revision | undefined): boolean {
  if (stored === undefined) return true;
  if (!isDraft(stored)) return false;
  return stored.writer === next.writer || (stored.writer === base?.writer && stored.savedAt === base.savedAt);
}
