import { createStore, delMany, setMany, values } from 'idb-keyval';
import * as v from 'valibot';

const database = createStore('flockwright-marking', 'kept');
const PATIENCE_MS = 10_000;

const LESSON = v.object({
  kind: v.literal('lesson'),
  table: v.string(),
  /** The lesson's file, from its start. */
  text: v.string(),
  /** Where it came from, in words. */
  from: v.string(),
  usedAt: v.number(),
});

const HAND_IN = v.object({
  kind: v.literal('hand-in'),
  /** The lesson's, or `null` while there is no lesson to mark it against. */
  table: v.nullable(v.string()),
  id: v.string(),
  name: v.string(),
  sender: v.optional(v.object({ id: v.string(), name: v.string() })),
  content: v.union([v.string(), v.instance(Uint8Array)]),
  addedAt: v.number(),
});

export type KeptLesson = Readonly<v.InferOutput<typeof LESSON>>;
export type KeptHandIn = Readonly<Omit<v.InferOutput<typeof HAND_IN>, 'content'> & { content: Uint8Array | string }>;
/** Each is stored by itself, so that two tabs add to each other's tables. Marks are not: they are made again. */
export type Kept = KeptLesson | KeptHandIn;

export function keyOf(kept: Kept): string {
  return JSON.stringify([kept.table, kept.kind === 'hand-in' ? kept.id : null]);
}

/** Some browsers never answer instead of refusing. */
function patiently<T>(work: Promise<T>): Promise<T> {
  return Promise.race([work, new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS))]);
}

export async function readKept(): Promise<Kept[]> {
  const stored = await patiently(values<unknown>(database));
  return stored.filter((each) => v.is(v.variant('kind', [LESSON, HAND_IN]), each));
}

export async function changeKept(added: readonly Kept[], removed: readonly Kept[]): Promise<void> {
  await patiently(
    setMany(
      added.map((kept) => [keyOf(kept), kept]),
      database,
    ),
  );
  await patiently(delMany(removed.map(keyOf), database));
}
