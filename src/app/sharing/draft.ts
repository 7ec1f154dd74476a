import * as v from 'valibot';

/** A record of another version is neither listed nor overwritten. */
export const DRAFT_VERSION = 1;

const FINITE = v.pipe(v.number(), v.finite());
export const DRAFT = v.object({
  version: v.literal(DRAFT_VERSION),
  id: v.string(),
  /** New each time that a tab opens a document. */
  writer: v.string(),
  /** Milliseconds since 1970. */
  savedAt: FINITE,
  title: v.string(),
  nodes: FINITE,
  /** The graph file. */
  text: v.string(),
});

/** An autosaved document, as it is stored. */
export type Draft = Readonly<v.InferOutput<typeof DRAFT>>;

/** The state of a draft that a tab started from. */
export type Revision = Pick<Draft, 'writer' | 'savedAt'>;

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

export function isDraft(value: unknown): value is Draft {
  return v.is(DRAFT, value);
}

/** False where what is stored holds changes that this writer has not seen. */
export function mayReplace(stored: unknown, next: Draft, base: Revision | undefined): boolean {
  if (stored === undefined) return true;
  if (!isDraft(stored)) return false;
  return stored.writer === next.writer || (stored.writer === base?.writer && stored.savedAt === base.savedAt);
}
